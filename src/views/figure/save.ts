// Loaded with the first figure that is saved, since it brings the PDF library and the font.

import { zip } from "../../export/zip";
import type { PaperFigure } from "../../figures/figure";
import { type Ending, FIGURE_FILES, figureFiles, lettersSpelledOut, withDistinctNames } from "../../figures/files";
import { Refusal } from "../../formats/refusal";
import { download } from "../shared/download";

export type SavedAs = Ending | "png";

/** An SVG's pixel is a 96th of an inch, so this gives 576 dots to the inch. */
const PNG_SCALE = 6;

async function pngOf(svg: string): Promise<Uint8Array> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob({ type: "image/png" })).arrayBuffer());
}

async function bytesOf(figure: PaperFigure, ending: SavedAs, inches: number): Promise<Uint8Array> {
  if (ending === "png") return pngOf(FIGURE_FILES.svg(figure, inches));
  const content = FIGURE_FILES[ending](figure, inches);
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

function requireSome(figures: PaperFigure[]): void {
  if (figures.length > 0) return;
  throw new Refusal({ message: "There is nothing to draw.", remedy: "Choose other settings, or widen the filters." });
}

/** A chart that takes several sheets is saved as a zip of them. Gives what the reader should know of the file, if anything. */
export async function saveFigure(sheets: PaperFigure[], ending: SavedAs, inches: number): Promise<string | null> {
  requireSome(sheets);
  const files = new Map<string, Uint8Array>();
  for (const sheet of sheets) files.set(`${sheet.name}.${ending}`, await bytesOf(sheet, ending, inches));
  const [[name, bytes]] = files;
  if (files.size > 1) download(`${name}.zip`, zip(files));
  else download(name, bytes);
  return ending === "pdf" ? lettersSpelledOut(sheets, inches) : null;
}

/** What `timertrap figures` writes. Printing them all takes seconds, so the page gets a turn before each. */
export async function saveFigures(
  name: string,
  figures: PaperFigure[],
  inches: number,
  onProgress: (done: number) => void,
): Promise<string | null> {
  requireSome(figures);
  const files = new Map<string, Uint8Array>();
  for (const [done, figure] of withDistinctNames(figures).entries()) {
    onProgress(done);
    await new Promise((resolve) => setTimeout(resolve));
    for (const [path, bytes] of figureFiles([figure], inches)) files.set(path, bytes);
  }
  download(name, zip(files));
  return lettersSpelledOut(figures, inches);
}
