import { isText, type Mode } from "./plan";
import { LISTED_PROBLEMS } from "./refusal";
import { NONE, SpanBuilder, type Spans, valueAt } from "./spans";

/** Each row's word, as its index in `words`, or NONE. */
export interface Text extends Spans {
  words: string[];
}

/**
 * How many cells were read as what. Booleans and dates are held as numbers. "unclear" cells count as texts too, and
 * "unwrapped" ones, which were lists of one item, as what that item is.
 */
export type Tally = Record<
  "numbers" | "booleans" | "dates" | "texts" | "unclear" | "lists" | "vectors" | "unwrapped",
  number
>;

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
  readAs: Mode;
  /** A union of `SPELLINGS`: how the cells were written, so that their text can be had without the file. */
  spellings: number;
  /** Its header names another column alike, so nobody can tell which of them is meant. */
  repeated?: true;
}

/** How many distinct values make a short list, such as a run's conditions or tags. */
export const SPARE_WORDS = 256;

export const MOST_WORDS = 4096;

/** Whether text that nothing asks for is free text or a counter, by its distinct words in its first rows. */
export const isTooVaried = (words: number, rows: number): boolean => words > MOST_WORDS && words * 4 > rows;

export const emptyTally = (): Tally => ({
  numbers: 0,
  booleans: 0,
  dates: 0,
  texts: 0,
  unclear: 0,
  lists: 0,
  vectors: 0,
  unwrapped: 0,
});

export const emptyColumn = (): Column => ({
  numbers: null,
  text: null,
  lists: null,
  tally: emptyTally(),
  faults: [],
  marks: 0,
  givenUp: false,
  readAs: "number",
  spellings: 0,
});

export const textColumn = (text: Text): Column => ({ ...emptyColumn(), text, readAs: "id" });

export const givenUpColumn = (): Column => ({ ...emptyColumn(), givenUp: true, readAs: "spare" });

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

export const holdsWordLists = ({ lists, numbers }: Column): boolean =>
  Boolean(lists?.items.text && !lists.items.numbers && !numbers && lists.items.tally.unclear === 0);

export const wordAt = (text: Text, row: number): string | undefined => text.words[valueAt(text, row)];

/** Gives up, with null, as soon as `isEnough` says so of the distinct words and the rows up to a new word. */
export function toText(
  { numbers, text, givenUp }: Column,
  rows: number,
  isEnough: (words: number, rows: number) => boolean,
): Text | null {
  if (givenUp) return null;
  if (!numbers) return text;
  const words = new Words();
  const codes = new Map<number, number>();
  const spans = new SpanBuilder();
  for (let from = 0, to = 1; from < rows; from = to++) {
    const value = numbers[from];
    while (to < rows && numbers[to] === value) to++;
    let code = codes.get(value);
    if (code === undefined) {
      const word = Number.isNaN(value) ? text && wordAt(text, from) : String(value);
      code = word ? words.codeOf(word) : NONE;
      if (!Number.isNaN(value)) codes.set(value, code);
      if (isEnough(words.list.length, from + 1)) return null;
    }
    spans.add(from, code, to - from);
  }
  return { ...spans.finish(rows), words: words.list };
}

/** The column as words, numbers too; null if its numbers make more than `most` of them. */
export const asText = (column: Column, rows: number, most = SPARE_WORDS): Text | null =>
  toText(column, rows, (words) => words > most);

/** Rows of a column; one that a batch lacks is missing there. */
export interface ColumnPart {
  column: Column | undefined;
  rows: number;
}

export function concatColumns(parts: ColumnPart[]): Column {
  if (parts.length === 1 && parts[0].column) return parts[0].column;
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  const has = (key: keyof Column): boolean => parts.some((part) => part.column?.[key]);
  const modes = parts.flatMap(({ column }) => column?.readAs ?? []);
  const readAs = modes.includes("spare") ? "spare" : (modes[0] ?? "number");
  const whole: Column = { ...emptyColumn(), readAs, givenUp: has("givenUp") };
  if (has("repeated")) whole.repeated = true;
  if (whole.givenUp && readAs === "spare") return whole;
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
      whole.givenUp = !isText(readAs) && isTooVaried(words.list.length, offset + count);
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
    whole.spellings |= column.spellings;
    offset += count;
  }
  const text = words.list.length > 0 && !whole.givenUp ? { ...spans.finish(rows), words: words.list } : null;
  return { ...whole, numbers, text, lists: lengths && { lengths, items: concatColumns(items) } };
}
