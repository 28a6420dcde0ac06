import { LISTED_PROBLEMS } from "./refusal";
import { NONE, SpanBuilder, type Spans, valueAt } from "./spans";

/** Each row's word, as its index in `words`, or NONE. */
export interface Text extends Spans {
  words: string[];
}

/** How many cells were read as what. Booleans and dates are held as numbers; "unclear" ones count as texts too. */
export type Tally = Record<"numbers" | "booleans" | "dates" | "texts" | "unclear" | "lists" | "vectors", number>;

export interface Column {
  /** NaN where a cell is missing or no number; null if none is one. */
  numbers: Float64Array | null;
  /** The cells that are not held as numbers; null if there are none, or the column was given up. */
  text: Text | null;
  /** Row r holds `lengths[r]` of the items, which follow one another. */
  lists: { lengths: Int32Array; items: Column } | null;
  tally: Tally;
  /** The first cells that should have been numbers. */
  faults: { row: number; text: string }[];
  /** A union of `MARKS`. */
  marks: number;
  /** Its text was not needed and too varied to keep. */
  givenUp: boolean;
}

/** How many distinct values a column that nothing asks for may have, and still be kept for hints. */
export const SPARE_WORDS = 256;

export const emptyTally = (): Tally => ({
  numbers: 0,
  booleans: 0,
  dates: 0,
  texts: 0,
  unclear: 0,
  lists: 0,
  vectors: 0,
});

export const emptyColumn = (): Column => ({
  numbers: null,
  text: null,
  lists: null,
  tally: emptyTally(),
  faults: [],
  marks: 0,
  givenUp: false,
});

export const textColumn = (text: Text): Column => ({ ...emptyColumn(), text });

export class Words {
  readonly list: string[] = [];
  private codes = new Map<string, number>();

  codeOf(word: string): number {
    let code = this.codes.get(word);
    if (code === undefined) {
      code = this.list.push(word) - 1;
      this.codes.set(word, code);
    }
    return code;
  }
}

export const wordAt = (text: Text, row: number): string | undefined => text.words[valueAt(text, row)];

/** The column as words, numbers too; null if it has more than `most` of them. */
export function asText({ numbers, text, givenUp }: Column, rows: number, most = SPARE_WORDS): Text | null {
  if (givenUp) return null;
  if (!numbers) return text;
  const words = new Words();
  const spans = new SpanBuilder();
  let code = NONE;
  for (let row = 0; row < rows; row++) {
    if (numbers[row] !== numbers[row - 1]) {
      const word = Number.isNaN(numbers[row]) ? text && wordAt(text, row) : String(numbers[row]);
      code = word ? words.codeOf(word) : NONE;
      if (code >= most) return null;
    }
    spans.add(row, code);
  }
  return { ...spans.finish(rows), words: words.list };
}

/** Rows of a column; one that a piece lacks is missing there. */
export interface ColumnPart {
  column: Column | undefined;
  rows: number;
}

export function concatColumns(parts: ColumnPart[]): Column {
  if (parts.length === 1 && parts[0].column) return parts[0].column;
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  const has = (key: keyof Column): boolean => parts.some((part) => part.column?.[key]);
  const whole = { ...emptyColumn(), givenUp: has("givenUp") };
  const numbers = has("numbers") ? new Float64Array(rows) : null;
  const lengths = has("lists") ? new Int32Array(rows) : null;
  const items: ColumnPart[] = [];
  const words = new Words();
  const spans = new SpanBuilder();
  let offset = 0;
  for (const { column = emptyColumn(), rows: count } of parts) {
    if (column.numbers) numbers?.set(column.numbers, offset);
    else numbers?.fill(Number.NaN, offset, offset + count);
    if (column.text && !whole.givenUp) {
      const codes = column.text.words.map((word) => words.codeOf(word));
      spans.append(offset, column.text, (code) => (code === NONE ? NONE : codes[code]));
    }
    if (column.lists) {
      lengths?.set(column.lists.lengths, offset);
      items.push({ column: column.lists.items, rows: column.lists.lengths.reduce((a, b) => a + b, 0) });
    }
    for (const key of Object.keys(whole.tally) as (keyof Tally)[]) whole.tally[key] += column.tally[key];
    for (const { row, text } of column.faults) {
      if (whole.faults.length < LISTED_PROBLEMS) whole.faults.push({ row: row + offset, text });
    }
    whole.marks |= column.marks;
    offset += count;
  }
  const text = words.list.length > 0 ? { ...spans.finish(rows), words: words.list } : null;
  return { ...whole, numbers, text, lists: lengths && { lengths, items: concatColumns(items) } };
}
