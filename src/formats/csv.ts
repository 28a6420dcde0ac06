import Papa from "papaparse";
import { type Batch, BatchBuilder, countOf, PREVIEW_ROWS } from "./batch";
import { type Dialect, findsSameHeader, sniffDialect } from "./csv-dialect";
import type { Decoder, Task } from "./decoder";
import { MARKS } from "./numbers";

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

function read({ bytes, detail: dialect, batch: index, plan }: Task<Dialect>): Batch {
  const { delimiter, newline, header, names, numeric, repeated } = dialect;
  const width = names.length;
  const batch = new BatchBuilder(plan, names);
  let timed: boolean | undefined;
  batch.rules.decimalComma = delimiter !== ",";
  batch.rules.hasOwnTime = () => {
    timed ??= numeric.some((name) => batch.probe.is("time", name));
    return timed;
  };
  const text = batch.decode(bytes);
  const lines = countOf(newline, text);
  batch.capacity = lines + 1;
  if (delimiter !== ",")
    batch.rules.marks = (text.includes(".") ? MARKS.point : 0) | (text.includes(",") ? MARKS.comma : 0);
  const columns = names.map((name) => batch.column(name));
  const [quoted, windows] = [text.includes('"'), newline === "\n" && text.includes("\r")];
  let toSkip = index === 0 ? dialect.titleRows + 1 : 0;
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
      batch.refuse(line, `The row has ${cells.length} cells, and the header has ${width}.`, remedy);
      return;
    }
    const row = batch.addRow(line);
    for (let c = 0; c < width; c++) columns[c].addString(row, cells[c]);
    if (row < PREVIEW_ROWS) for (const [c, name] of names.entries()) batch.show(name, row, cells[c]);
  }

  // Row by row, and without the `split` of fast mode, PapaParse takes less than half its usual time.
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    fastMode: false,
    step({ data, errors, meta }) {
      if (errors.length > 0) {
        const remedy = 'Close the quote, and write a quote inside a quoted cell twice ("").';
        batch.refuse(line, "A quote is opened and not closed where its cell ends.", remedy);
      } else if (toSkip > 0) toSkip--;
      else addRow(data);
      line += quoted ? countOf(newline, text.slice(cursor, meta.cursor)) : 1;
      cursor = meta.cursor;
    },
  });
  return batch.finish(lines, repeated);
}

export const csv: Decoder<Dialect> = {
  async *cut(content, plan) {
    let dialect: Dialect | undefined;
    const dialectOf = (head: Uint8Array): Dialect => {
      dialect ??= sniffDialect(head, plan);
      return dialect;
    };
    let batch = 0;
    for await (const bytes of content.chunks((text) => lastRowEnd(text, dialectOf(text)))) {
      yield { batch: batch++, bytes, cost: bytes.length, detail: dialectOf(bytes) };
    }
  },
  read,
  cutsAlike: findsSameHeader,
};
