import Papa from "papaparse";
import { type Batch, BatchBuilder, countOf, PREVIEW_ROWS } from "./batch";
import type { ColumnBuilder } from "./column-builder";
import { type Dialect, findsSameHeader, sniffDialect } from "./csv-dialect";
import type { Decoder, Task } from "./decoder";
import { MARKS } from "./numbers";

const QUOTE = 34;

/** Four bytes at a time: `includes` alone would keep the one thread that cuts the text busy for a tenth of the load. */
function hasQuote(bytes: Uint8Array): boolean {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const whole = bytes.length & ~3;
  let borrows = bytes.includes(QUOTE, whole) ? 0x80 : 0;
  for (let at = 0; at < whole; at += 4) {
    const differs = words.getInt32(at, true) ^ 0x22222222;
    borrows |= (differs - 0x01010101) & ~differs;
  }
  return (borrows & 0x80808080) !== 0;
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

const isBlank = (cell: string): boolean => cell === "" || (cell.charCodeAt(0) <= 32 && cell.trim() === "");

/** Takes a chunk's rows from the parser. A class, since closures would be compiled anew for the second chunk. */
class Rows {
  private readonly columns: ColumnBuilder[];
  private readonly quoted: boolean;
  private readonly windows: boolean;
  private line = 0;
  private cursor = 0;

  constructor(
    private readonly batch: BatchBuilder,
    private readonly dialect: Dialect,
    private readonly text: string,
    private toSkip: number,
  ) {
    this.columns = dialect.names.map((name) => batch.column(name));
    this.quoted = text.includes('"');
    this.windows = dialect.newline === "\n" && text.includes("\r");
  }

  /** Once all rows are taken. Without quotes each has counted as a line, also the last, which has no end. */
  get lineEnds(): number {
    return this.quoted ? this.line : Math.max(0, this.line - 1);
  }

  take({ data, errors, meta }: Papa.ParseStepResult<string[][]>): void {
    if (errors.length > 0) {
      const remedy = 'Close the quote, and write a quote inside a quoted cell twice ("").';
      this.batch.refuse(this.line, "A quote is opened and not closed where its cell ends.", remedy);
    } else if (this.toSkip > 0) this.toSkip--;
    else this.add(data[0]);
    this.line += this.quoted ? countOf(this.dialect.newline, this.text.slice(this.cursor, meta.cursor)) : 1;
    this.cursor = meta.cursor;
  }

  private add(cells: string[]): void {
    const { batch, columns } = this;
    const { header, names } = this.dialect;
    const width = columns.length;
    const last = cells.length - 1;
    if (this.windows && cells[last].endsWith("\r")) cells[last] = cells[last].slice(0, -1);
    if (isBlank(cells[0]) && cells.every(isBlank)) return;
    // Files joined end to end repeat their header.
    if (cells[0] === header[0] && cells.every((cell, c) => cell === header[c])) return;
    if (cells.length !== width && !(cells.length > width && cells.slice(width).every(isBlank))) {
      const remedy = "Complete or remove the row; put a cell that holds the separator in quotes.";
      batch.refuse(this.line, `The row has ${cells.length} cells, and the header has ${width}.`, remedy);
      return;
    }
    const row = batch.addRow(this.line);
    for (let c = 0; c < width; c++) columns[c].addString(row, cells[c]);
    if (row < PREVIEW_ROWS) for (const [c, name] of names.entries()) batch.show(name, row, cells[c]);
  }
}

const SAMPLED_TEXT = 2 ** 14;

/** By the first lines, since counting all is a pass of its own. No row is shorter than its separators. */
function likelyRows(text: string, { newline, names }: Dialect): number {
  const sample = text.slice(0, SAMPLED_TEXT);
  const lines = ((countOf(newline, sample) + 1) * text.length) / Math.max(1, sample.length);
  return Math.ceil(Math.min(1.05 * lines, text.length / Math.max(1, names.length))) + 1;
}

function read({ pieces: [bytes], detail: dialect, batch: index, plan }: Task<Dialect>): Batch {
  const { delimiter, newline, names, numeric, repeated } = dialect;
  const batch = new BatchBuilder(plan, names);
  let timed: boolean | undefined;
  batch.rules.decimalComma = delimiter !== ",";
  batch.rules.hasOwnTime = () => {
    timed ??= numeric.some((name) => batch.probe.is("time", name));
    return timed;
  };
  const text = batch.decode(bytes);
  batch.capacity = likelyRows(text, dialect);
  if (delimiter !== ",")
    batch.rules.marks = (text.includes(".") ? MARKS.point : 0) | (text.includes(",") ? MARKS.comma : 0);
  const rows = new Rows(batch, dialect, text, index === 0 ? dialect.titleRows + 1 : 0);
  // Row by row, and without the `split` of fast mode, PapaParse takes less than half its usual time.
  new Papa.Parser({ delimiter, newline, fastMode: false, step: (row) => rows.take(row) }).parse(text, 0, false);
  return batch.finish(rows.lineEnds, repeated);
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
      yield { batch: batch++, pieces: [bytes], cost: bytes.length, detail: dialectOf(bytes) };
    }
  },
  read,
  cutsAlike: findsSameHeader,
};
