// A figure's files. This is all that loads the PDF library and the font.

import { strToU8 } from "fflate";
import { listSome } from "../basics/arrays";
import { numberedApart } from "../basics/numbered-apart";
import { type Row, spreadsheetCsv } from "../export/table-csv";
import type { PaperFigure } from "./figure";
import { latexFigure } from "./latex";
import { chartScene } from "./print/chart-scene";
import { PDF_FACE, SVG_FACE } from "./print/font";
import { gridScene } from "./print/grid-scene";
import { pdfOf } from "./print/pdf";
import type { Face, Scene } from "./print/scene";
import { svgOf } from "./print/svg";
import { widthOf } from "./widths";

const POINTS_PER_INCH = 72;

export function sceneOf(figure: PaperFigure, inches: number, face: Face): Scene {
  const { chart, simulated } = figure;
  const width = POINTS_PER_INCH * widthOf(figure, inches);
  const scene =
    "panels" in chart ? gridScene(chart, simulated, width, face) : chartScene(chart, simulated, width, face);
  return { ...scene, items: scene.items.filter((item) => item.kind !== "text" || item.text !== "") };
}

const cellOf = (cell: Row[string]): Row[string] => (Number.isNaN(cell) ? null : cell);

/** By the ending of their names. */
export const FIGURE_FILES = {
  pdf: (figure, inches) => pdfOf(sceneOf(figure, inches, PDF_FACE)),
  svg: (figure, inches) => svgOf(sceneOf(figure, inches, SVG_FACE), SVG_FACE, figure.chart.title, figure.caption),
  csv: ({ data }) =>
    spreadsheetCsv([data.columns, ...data.rows.map((row) => data.columns.map((_, at) => cellOf(row[at])))]),
  txt: ({ caption }) => `${caption}\n`,
  tex: latexFigure,
} satisfies Record<string, (figure: PaperFigure, inches: number) => string | Uint8Array>;

export type Ending = keyof typeof FIGURE_FILES;

/** Names that differ only in letters that a file's name cannot hold are numbered. */
export function withDistinctNames(figures: PaperFigure[]): PaperFigure[] {
  return numberedApart(figures.map(({ name }) => name)).map((name, f) => ({ ...figures[f], name }));
}

/** Every file of every figure. */
export function figureFiles(figures: PaperFigure[], inches: number): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const figure of withDistinctNames(figures)) {
    for (const [ending, write] of Object.entries(FIGURE_FILES)) {
      const content = write(figure, inches);
      files.set(`${figure.name}.${ending}`, typeof content === "string" ? strToU8(content) : content);
    }
  }
  return files;
}

/** Tells of the letters that the PDFs give by number. Null with none. */
export function lettersSpelledOut(figures: PaperFigure[], inches: number): string | null {
  const texts = figures.flatMap((figure) =>
    sceneOf(figure, inches, SVG_FACE).items.flatMap((item) => (item.kind === "text" ? SVG_FACE.set(item.text) : [])),
  );
  const lacking = [...new Set(texts.join(""))].filter((letter) => PDF_FACE.set(letter).includes("U+"));
  if (lacking.length === 0) return null;
  return `The PDF's font lacks ${listSome(lacking, 8)}, so it gives those by number. The SVG has them.`;
}
