import { type Column, emptyTally, SPARE_WORDS, Words } from "./column";
import { parseDateTime } from "./dates";
import { isMissing, markOf, parseNumber, resemblesNumber, shortDecimal, splitList } from "./numbers";
import { isText, isTime, type Use } from "./plan";
import { LISTED_PROBLEMS } from "./refusal";
import { NONE, SpanBuilder } from "./spans";

export interface CellRules {
  decimalComma: boolean;
  /** The decimal marks that may occur. Once a column has shown them all, its numbers need no closer look. */
  marks: number;
  /** Where rows have their own time, a list is a vector: counted, not kept. */
  keepsLists: boolean;
}

/** Ids that look the same are the same: a no-break space or a decomposed accent must not make another task. */
function asSeen(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return text
    .normalize("NFC")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\p{Zs}/gu, " ")
    .replaceAll("\r\n", "\n")
    .trim();
}

const NO_NUMBERS = new Float64Array(0);

/** Turns cells into a column as they come, in rising rows. */
export class ColumnBuilder {
  private readonly holdsText: boolean;
  private readonly tally = emptyTally();
  private readonly faults: Column["faults"] = [];
  private readonly words = new Words();
  private readonly spans = new SpanBuilder();
  private numbers = NO_NUMBERS;
  private marks = 0;
  private givenUp = false;
  private lastCell: unknown;
  private lastCode = NONE;
  private lastIsUnclear = false;
  private lengths: number[] = [];
  private itemBuilder: ColumnBuilder | undefined;
  private itemCount = 0;

  constructor(
    readonly use: Use,
    private readonly rules: CellRules,
    private readonly capacity = 16,
  ) {
    this.holdsText = isText(use);
  }

  addString(row: number, cell: string): void {
    if (this.holdsText) {
      if (cell === this.lastCell) this.spans.add(row, this.lastCode);
      else if (!this.givenUp && !(cell[0] === "[" && this.addListText(row, cell))) this.addWord(row, cell);
      return;
    }
    const value = shortDecimal(cell, this.rules.decimalComma);
    if (Number.isNaN(value)) this.addUnusual(row, cell);
    else this.addWritten(row, value, cell);
  }

  /** A value that JSON or Parquet has already typed. */
  add(row: number, cell: unknown): void {
    if (cell === null || cell === undefined) return;
    if (typeof cell === "string") this.addString(row, cell);
    else if (typeof cell === "object") this.addList(row, cell as ArrayLike<unknown>);
    else if (this.holdsText) {
      if (cell === this.lastCell) this.spans.add(row, this.lastCode);
      else if (!this.givenUp) this.addWord(row, cell);
    } else if (!Number.isNaN(cell)) {
      this.setNumber(row, Number(cell));
      if (typeof cell === "boolean") this.tally.booleans++;
      else this.tally.numbers++;
    }
  }

  /** Typed values for the rows from `first` on. Whole arrays of floats, and stretches of one id, go in at once. */
  addAll(first: number, cells: ArrayLike<unknown>): void {
    if (this.holdsText) this.addWords(first, cells);
    else if (cells instanceof Float64Array || cells instanceof Float32Array) this.addFloats(first, cells);
    else for (let i = 0; i < cells.length; i++) this.add(first + i, cells[i]);
  }

  /** Declares the row's list, and gives the row of `items` at which it starts. */
  openList(row: number, length: number): number {
    this.tally.lists++;
    while (this.lengths.length < row) this.lengths.push(0);
    this.lengths[row] = length;
    this.itemCount += length;
    return this.itemCount - length;
  }

  get items(): ColumnBuilder {
    this.itemBuilder ??= new ColumnBuilder(this.use, { ...this.rules, keepsLists: false });
    return this.itemBuilder;
  }

  finish(rows: number): Column {
    const { tally, faults, marks, givenUp } = this;
    const words = this.words.list;
    if (this.numbers.length > 0 && this.numbers.length < rows) this.grow(rows);
    const lengths = this.lengths.length > 0 ? new Int32Array(rows) : null;
    lengths?.set(this.lengths);
    const wasteful = this.numbers.length > rows * 1.1;
    return {
      numbers: this.numbers.length === 0 ? null : this.numbers[wasteful ? "slice" : "subarray"](0, rows),
      text: words.length === 0 || givenUp ? null : { ...this.spans.finish(rows), words },
      lists: lengths && { lengths, items: this.items.finish(this.itemCount) },
      ...{ tally, faults, marks, givenUp },
    };
  }

  private addWords(first: number, cells: ArrayLike<unknown>): void {
    for (let from = 0, to = 1; from < cells.length && !this.givenUp; from = to++) {
      const cell = cells[from];
      this.add(first + from, cell);
      if (cell !== this.lastCell) continue;
      while (to < cells.length && cells[to] === cell) to++;
      this.spans.add(first + from + 1, this.lastCode, to - from - 1);
    }
  }

  private addFloats(first: number, cells: Float64Array | Float32Array): void {
    if (cells.length === 0) return;
    this.setNumber(first + cells.length - 1, Number.NaN);
    this.numbers.set(cells, first);
    let count = 0;
    for (let i = 0; i < cells.length; i++) if (!Number.isNaN(cells[i])) count++;
    this.tally.numbers += count;
  }

  private grow(capacity: number): void {
    const grown = new Float64Array(capacity).fill(Number.NaN, this.numbers.length);
    grown.set(this.numbers);
    this.numbers = grown;
  }

  private setNumber(row: number, value: number): void {
    if (row >= this.numbers.length) this.grow(row < this.capacity ? this.capacity : row * 2);
    this.numbers[row] = value;
  }

  private addWritten(row: number, value: number, cell: string): void {
    this.setNumber(row, value);
    this.tally.numbers++;
    if (this.rules.marks & ~this.marks) this.marks |= markOf(cell);
  }

  private addWord(row: number, cell: unknown): void {
    const word = asSeen(String(cell));
    this.lastCell = cell;
    this.lastCode = word === "" ? NONE : this.words.codeOf(word);
    this.spans.add(row, this.lastCode);
    if (this.lastCode >= SPARE_WORDS && (this.use === "spare" || !this.holdsText)) this.givenUp = true;
  }

  private addUnusual(row: number, cell: string): void {
    if (cell === "") return;
    if (cell === this.lastCell) {
      this.addFault(row, cell);
      return;
    }
    const text = cell.trim();
    const value = parseNumber(text, this.rules.decimalComma);
    const date = Number.isNaN(value) && (isTime(this.use) || this.use === "onset") ? parseDateTime(text) : Number.NaN;
    if (!Number.isNaN(value)) this.addWritten(row, value, text);
    else if (!Number.isNaN(date)) {
      this.setNumber(row, date);
      this.tally.dates++;
    } else if (/^(?:true|false)$/i.test(text)) this.add(row, text.length === "true".length);
    else if (!isMissing(text) && !this.addListText(row, text)) {
      this.lastIsUnclear = resemblesNumber(text);
      this.addFault(row, cell);
    }
  }

  private addFault(row: number, cell: string): void {
    this.tally.texts++;
    if (this.lastIsUnclear) this.tally.unclear++;
    this.noteFault(row, cell);
    if (cell === this.lastCell && !this.givenUp) this.spans.add(row, this.lastCode);
    else if (!this.givenUp) this.addWord(row, cell);
  }

  private noteFault(row: number, cell: string): void {
    if (this.faults.length < LISTED_PROBLEMS) this.faults.push({ row, text: cell.trim() });
  }

  private addListText(row: number, text: string): boolean {
    if (this.use === "id" || this.use === "episode") return false;
    const items = !this.rules.keepsLists && text[0] === "[" ? [] : splitList(text, this.rules.decimalComma);
    if (items) this.addList(row, items, text);
    return items !== null;
  }

  private addList(row: number, cells: ArrayLike<unknown>, written = "a list"): void {
    if (!this.rules.keepsLists) {
      this.tally.vectors++;
      this.noteFault(row, written);
      return;
    }
    const first = this.openList(row, cells.length);
    this.items.addAll(first, cells);
  }
}
