import type { PaperFigure } from "./figure";

/** In inches: a column of the usual two, and the narrowest of the usual pages with one. */
export const COLUMN = 3.25;
export const TEXT_WIDTH = 5.5;
/** Under the first, type of a readable size leaves no room for the plot. The second is the widest usual page. */
export const WIDTHS: [number, number] = [2.5, 7.5];

/** A grid of tasks and a row of frames need a whole page's width. */
export function widthOf({ chart }: PaperFigure, inches: number): number {
  return "panels" in chart || chart.strip ? Math.max(inches, TEXT_WIDTH) : inches;
}
