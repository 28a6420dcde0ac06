// SVG text neither wraps nor takes an ellipsis, so names are measured and cut here.

import { firstPassing } from "../basics/arrays";

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** No chart has room for more. */
const LONGEST = 200;

/** In pixels, in a chart's boldest face. */
export function textWidth(text: string): number {
  if (!ruler) {
    ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  }
  // Charts set digits at one width, which a canvas cannot.
  return ruler.measureText(text.slice(0, LONGEST).replace(/\d/g, "0")).width;
}

export function fitText(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = [...text.slice(0, LONGEST)];
  const cut = (length: number): string => `${letters.slice(0, length).join("")}…`;
  return cut(firstPassing(0, letters.length, (length) => textWidth(cut(length + 1)) > width));
}

/** Two lines, the first ending after a space or a joining sign if it can. */
export function wrapText(text: string, width: number): [string, string] {
  const fitting = fitText(text, width);
  if (fitting === text) return [text, ""];
  const first = /^.{6,}[ _/-]/su.exec(fitting)?.[0] ?? fitting.slice(0, -1);
  return [first, fitText(text.slice(first.length), width)];
}
