// A printed figure as things to paint, in points from the top left corner. PDF and SVG are written from the same scene.

import type { Point } from "../../charts/geometry";

/** Colours are named as in a chart: var(--ink). */
export interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  /** The lengths of a dash and of a gap. */
  dash?: [number, number];
  opacity?: number;
}

export interface Text extends Point {
  kind: "text";
  text: string;
  size: number;
  color: string;
  /** Which part of its baseline lies at the point. */
  anchor: "start" | "middle" | "end";
  /** It reads from the bottom up. */
  upright?: boolean;
}

export type Item =
  | ({ kind: "lines"; lines: Point[][]; closed?: boolean } & Paint)
  | ({ kind: "circle"; radius: number } & Point & Paint)
  | ({ kind: "image"; jpeg: string; width: number; height: number } & Point)
  | Text;

export interface Scene {
  width: number;
  height: number;
  /** The last is on top. */
  items: Item[];
}

/** How a format sets text. */
export interface Face {
  /** The text as it is printed. */
  set(text: string): string;
  /** Of the printed text, in ems. */
  width(text: string): number;
}

/** Sizes of type. Venues ask that a figure's be near its caption's, which is 8 or 9 points. */
export const TYPE = { label: 8, small: 7 };
export const LEADING = 9;

export const INK = "var(--ink)";
export const MUTED = "var(--muted)";

export const line = (from: Point, to: Point, paint: Paint): Item => ({ kind: "lines", lines: [[from, to]], ...paint });

export function box(from: Point, to: Point, paint: Paint): Item {
  const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
  return { kind: "lines", lines: [corners], closed: true, ...paint };
}

export function text(content: string, x: number, y: number, style: Partial<Text> = {}): Text {
  return { kind: "text", text: content, x, y, size: TYPE.small, color: INK, anchor: "start", ...style };
}

export const rulerOf =
  (face: Face, size: number) =>
  (content: string): number =>
    size * face.width(content);
