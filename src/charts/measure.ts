import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { firstPassing } from "../basics/arrays";

/** The width of the element that takes the ref; 0 until it is laid out. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (ref.current) observer.observe(ref.current);
    // Printing lays the page out anew without telling any observer.
    const print = matchMedia("print");
    const measure = (): void => flushSync(() => setWidth(ref.current?.clientWidth ?? 0));
    print.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      print.removeEventListener("change", measure);
    };
  }, []);
  return [ref, width];
}

// SVG text neither wraps nor takes an ellipsis, so names are measured and cut here.

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** No chart has room for more. */
const LONGEST = 200;
const FEWEST_LETTERS = 10;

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

/** Gives a function that shortens any of the names to about so many letters. */
export type Shortener = (names: readonly string[], letters: number) => (name: string) => string;

/** The names as long as `fits` allows, shortened where they agree. Below a few letters it gives up. */
export function fitNames(names: string[], shortener: Shortener, fits: (text: string) => boolean): string[] {
  if (names.every(fits)) return names;
  const shortened = (letters: number): string[] => names.map(shortener(names, letters));
  return shortened(firstPassing(FEWEST_LETTERS, LONGEST, (letters) => !shortened(letters + 1).every(fits)));
}
