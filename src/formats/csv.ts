import Papa from "papaparse";
import type { Dialect } from "./csv-dialect";
import { MARKS } from "./numbers";
import { countOf, type Piece, PieceBuilder, PREVIEW_ROWS } from "./piece";
import type { Plan } from "./plan";

const QUOTE = 34;

/** Four bytes at a time: `includes` alone would keep the one thread that cuts the text busy for a tenth of the load. */
function hasQuote(bytes: Uint8Array): boolean {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    const differs = words.getInt32(at, true) ^ (QUOTE * 0x01010101);
    if ((((differs - 0x01010101) | 0) & ~differs & (0x80808080 | 0)) !== 0) return true;
  }
  return bytes.includes(QUOTE, at);
}

/** Where the last whole row ends, or 0. The bytes start at a row; a quote opens a cell only at the cell's start. */
export function lastRowEnd(bytes: Uint8Array, { delimiter, newline }: Dialect): number {
  const [separator, lineEnd] = [delimiter.charCodeAt(0), newline.charCodeAt(0)];
  if (!hasQuote(bytes)) return bytes.lastIndexOf(lineEnd) + 1;
  const first = bytes[0] === 0xef && bytes[1] === 0xbb ? 3 : 0;
  let end = 0;
  for (let i = first; i < bytes.length; i++) {
    if (bytes[i] === lineEnd) end = i + 1;
    else if (bytes[i] === QUOTE && (i === first || bytes[i - 1] === separator || bytes[i - 1] === lineEnd)) {
      for (i++; i < bytes.length; i++) if (bytes[i] === QUOTE && bytes[++i] !== QUOTE) break;
      i--;
    }
  }
  return end;
}

const isBlank = (cell: string): boolean => !(cell.charCodeAt(0) > 32) && cell.trim() === "";

export function readCsv(bytes: Uint8Array, dialect: Dialect, isFirst: boolean, plan: Plan): Piece {
  const { delimiter, newline, header, names } = dialect;
  const width = names.length;
  const piece = new PieceBuilder(plan, names, delimiter !== ",");
  piece.rules.keepsLists = !dialect.timed;
  const text = piece.decode(bytes);
  const lines = countOf(newline, text);
  piece.capacity = lines + 1;
  if (delimiter !== ",")
    piece.rules.marks = (text.includes(".") ? MARKS.point : 0) | (text.includes(",") ? MARKS.comma : 0);
  const columns = names.map((name) => piece.column(name));
  const [quoted, windows] = [text.includes('"'), newline === "\n" && text.includes("\r")];
  let toSkip = isFirst ? dialect.titleRows + 1 : 0;
  let line = 0;
  let cursor = 0;

  function addRow(cells: string[]): void {
    const last = cells.length - 1;
    if (windows && cells[last].endsWith("\r")) cells[last] = cells[last].slice(0, -1);
    if (isBlank(cells[0]) && cells.every(isBlank)) return;
    // Files joined end to end repeat their header.
    if (cells[0] === header[0] && cells.every((cell, c) => cell === header[c])) return;
    if (cells.length !== width && !(cells.length > width && cells.slice(width).every(isBlank))) {
      const remedy = "Complete or remove the row; put a cell that holds the separator in quotes.";
      piece.refuse(line, `The row has ${cells.length} cells, and the header has ${width}.`, remedy);
      return;
    }
    const row = piece.addRow(line);
    for (let c = 0; c < width; c++) columns[c].addString(row, cells[c]);
    if (row < PREVIEW_ROWS) for (const [c, name] of names.entries()) piece.show(name, row, cells[c]);
  }

  // Row by row, and without the `split` of fast mode, PapaParse takes less than half its usual time.
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    fastMode: false,
    step({ data, errors, meta }) {
      if (errors.length > 0) {
        const remedy = 'Close the quote, and write a quote inside a quoted cell twice ("").';
        piece.refuse(line, "A quote is opened and not closed where its cell ends.", remedy);
      } else if (toSkip > 0) toSkip--;
      else addRow(data);
      line += quoted ? countOf(newline, text.slice(cursor, meta.cursor)) : 1;
      cursor = meta.cursor;
    },
  });
  return piece.finish(lines);
}
