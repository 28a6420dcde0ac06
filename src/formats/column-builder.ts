import { type Column, emptyTally, givenUpColumn, isTooVaried, MOST_WORDS, Words } from "./column";
import { parseDateTime } from "./dates";
import { BYTES_PER_CELL, refuseExpansion } from "./expansion";
import {
  BOOLEAN_WORDS,
  isBoolean,
  isDecimal,
  isMissing,
  markOf,
  onlyItem,
  parseNumber,
  resemblesNumber,
  SPELLINGS,
  shortDecimal,
  spellingOf,
  splitList,
  withoutWrappers,
} from "./numbers";
import { isText, type Mode } from "./plan";
import { LISTED_PROBLEMS } from "./refusal";
import { NONE, SpanBuilder } from "./spans";
import { areMeasurements, SAMPLED_ROWS } from "./spare";

export interface CellRules {
  decimalComma: boolean;
  /** The decimal marks that may occur. Once a column has shown them all, its numbers need no closer look. */
  marks: number;
  /** How many more characters may be looked at. A dictionary lets a small file repeat a long text without end. */
  textRoom: number;
  /** In a row with its own time, a list of one is its item, and a longer one is a vector: counted, not kept. */
  hasOwnTime(): boolean;
}

export function spendText(rules: CellRules, characters: number): void {
  rules.textRoom -= characters;
  if (!(rules.textRoom >= 0)) refuseExpansion();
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
const BOOLEAN_SPELLINGS = new Map([...BOOLEAN_WORDS].flatMap(([spelling, words]) => words.map((w) => [w, spelling])));

/** Turns cells into a column as they come, in rising rows. */
export class ColumnBuilder {
  /** Set where typed numbers are moments, in seconds since 1970. */
  holdsDates = false;
  private readonly holdsText: boolean;
  private readonly tally = emptyTally();
  private readonly faults: Column["faults"] = [];
  private readonly words = new Words();
  private readonly spans = new SpanBuilder();
  private numbers = NO_NUMBERS;
  private marks = 0;
  private spellings = 0;
  private textGivenUp = false;
  /** A spare column that turned out to be measurements or lists takes no more cells. */
  private closed = false;
  /** The row at which to ask whether it is. */
  private nextLook: number;
  private lastCell: unknown;
  private lastCode = NONE;
  private lastIsUnclear = false;
  private lengths: number[] = [];
  private itemBuilder: ColumnBuilder | undefined;
  private itemCount = 0;

  constructor(
    private readonly mode: Mode,
    private readonly rules: CellRules,
    private readonly capacity = 16,
  ) {
    this.holdsText = isText(mode);
    this.nextLook = mode === "spare" ? SAMPLED_ROWS : -1;
  }

  addString(row: number, cell: string): void {
    if (this.holdsText) {
      if (cell === this.lastCell) this.spans.add(row, this.lastCode);
      else this.addLabel(row, cell);
    } else if (!this.closed) {
      const value = shortDecimal(cell, this.rules.decimalComma);
      if (!Number.isNaN(value)) this.addWritten(row, value, cell);
      else if (cell !== this.lastCell && isDecimal(cell)) {
        this.spellings |= SPELLINGS.other;
        this.addWritten(row, Number(cell), cell);
      } else this.addUnusual(row, cell);
    }
  }

  /** The same text in `count` rows. */
  addRepeated(first: number, count: number, cell: string): void {
    const { tally } = this;
    const before = { ...tally };
    this.addString(first, cell);
    const kind = (["numbers", "booleans", "dates"] as const).find((key) => tally[key] > before[key]);
    if (kind) {
      this.makeRoom(first + count - 1);
      this.numbers.fill(this.numbers[first], first, first + count);
      tally[kind] += count - 1;
    } else if (tally.texts > before.texts) for (let i = 1; i < count; i++) this.addString(first + i, cell);
  }

  /** A value that its format has already typed. */
  add(row: number, cell: unknown): void {
    if (cell === null || cell === undefined || this.closed) return;
    if (typeof cell === "string") this.addString(row, cell);
    else if (typeof cell === "object") this.addList(row, cell as ArrayLike<unknown>);
    else if (this.holdsText) {
      if (cell === this.lastCell) this.spans.add(row, this.lastCode);
      else this.addWord(row, cell, String(cell));
    } else if (typeof cell === "boolean") this.addBoolean(row, cell, SPELLINGS.lower);
    else if (Number.isNaN(cell)) this.spellings |= SPELLINGS.other;
    else {
      const value = Number(cell);
      this.setNumber(row, value);
      this.tally.numbers++;
      this.spellings |= typeof cell === "bigint" && !Number.isSafeInteger(value) ? SPELLINGS.other : SPELLINGS.whole;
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
    this.itemBuilder ??= new ColumnBuilder(this.mode, { ...this.rules, hasOwnTime: () => true });
    return this.itemBuilder;
  }

  finish(rows: number): Column {
    if (this.closed) return givenUpColumn();
    const words = this.words.list;
    if (this.numbers.length > 0 && this.numbers.length < rows) this.grow(rows);
    const lengths = this.lengths.length > 0 ? new Int32Array(rows) : null;
    lengths?.set(this.lengths);
    const wasteful = this.numbers.length > rows * 1.1;
    return {
      numbers: this.numbers.length === 0 ? null : this.numbers[wasteful ? "slice" : "subarray"](0, rows),
      text: words.length === 0 || this.textGivenUp ? null : { ...this.spans.finish(rows), words },
      lists: lengths && { lengths, items: this.items.finish(this.itemCount) },
      tally: this.holdsDates ? { ...this.tally, numbers: 0, dates: this.tally.numbers } : this.tally,
      faults: this.faults,
      marks: this.marks,
      givenUp: this.textGivenUp,
      readAs: this.mode === "spare" ? "number" : this.mode,
      spellings: this.holdsDates ? SPELLINGS.other : this.spellings,
    };
  }

  private addWords(first: number, cells: ArrayLike<unknown>): void {
    for (let from = 0, to = 1; from < cells.length; from = to++) {
      const cell = cells[from];
      this.add(first + from, cell);
      if (cell !== this.lastCell) continue;
      while (to < cells.length && cells[to] === cell) to++;
      this.spans.add(first + from + 1, this.lastCode, to - from - 1);
    }
  }

  private addFloats(first: number, cells: Float64Array | Float32Array): void {
    if (cells.length === 0) return;
    this.makeRoom(first + cells.length - 1);
    this.numbers.set(cells, first);
    let count = 0;
    for (let i = 0; i < cells.length; i++) if (!Number.isNaN(cells[i])) count++;
    this.tally.numbers += count;
    this.spellings |= count < cells.length ? SPELLINGS.other : SPELLINGS.whole;
  }

  private grow(capacity: number): void {
    const grown = new Float64Array(capacity).fill(Number.NaN, this.numbers.length);
    grown.set(this.numbers);
    this.numbers = grown;
  }

  private makeRoom(row: number): void {
    if (row >= this.numbers.length) this.grow(row < this.capacity ? this.capacity : row * 2);
  }

  private setNumber(row: number, value: number): void {
    this.makeRoom(row);
    this.numbers[row] = value;
    if (row === this.nextLook) this.lookAgain(row);
  }

  /** Stops parsing a spare column that is sure to be given up. */
  private lookAgain(rows: number): void {
    this.closed = areMeasurements(this.numbers, rows);
    this.nextLook = rows === SAMPLED_ROWS ? 2 * MOST_WORDS : -1;
  }

  private addWritten(row: number, value: number, cell: string): void {
    this.setNumber(row, value);
    this.tally.numbers++;
    if (this.spellings < SPELLINGS.other) this.spellings |= spellingOf(cell, value);
    if (this.rules.marks & ~this.marks) this.marks |= markOf(cell);
  }

  private addBoolean(row: number, value: boolean, spelling: number): void {
    this.setNumber(row, Number(value));
    this.tally.booleans++;
    this.spellings |= spelling;
  }

  private addWord(row: number, cell: unknown, text: string): void {
    const word = asSeen(text);
    this.lastCell = cell;
    this.lastCode = word === "" ? NONE : this.words.codeOf(word);
    this.spans.add(row, this.lastCode);
  }

  /** An id or a flag. */
  private addLabel(row: number, cell: string): void {
    spendText(this.rules, cell.length);
    const text = withoutWrappers(cell);
    if (text[0] !== "[") this.addWord(row, cell, text);
    else if (this.mode === "id") {
      // The word no longer tells that the cell was a list.
      this.spellings |= SPELLINGS.other;
      this.addWord(row, cell, onlyItem(text) || text);
    } else if (!this.addListText(row, text)) this.addWord(row, cell, text);
  }

  /** A cell of a numeric column that is no plain decimal. */
  private addUnusual(row: number, cell: string): void {
    if (cell === "") return;
    const spelling = cell.length <= "false".length && BOOLEAN_SPELLINGS.get(cell);
    if (cell === this.lastCell) this.addFault(row, cell);
    else if (spelling) this.addBoolean(row, cell.length === "true".length, spelling);
    else {
      spendText(this.rules, cell.length);
      const text = withoutWrappers(cell.trim());
      if (text === cell) this.addParsed(row, text);
      else this.addString(row, text);
    }
  }

  private addParsed(row: number, text: string): void {
    const value = parseNumber(text, this.rules.decimalComma);
    const date = Number.isNaN(value) && this.mode === "time" ? parseDateTime(text) : Number.NaN;
    if (!Number.isNaN(value)) {
      this.spellings |= SPELLINGS.other;
      this.addWritten(row, value, text);
    } else if (!Number.isNaN(date)) {
      this.spellings |= SPELLINGS.other;
      this.setNumber(row, date);
      this.tally.dates++;
    } else if (isBoolean(text)) this.addBoolean(row, text.length === "true".length, SPELLINGS.other);
    else if (isMissing(text)) this.spellings |= SPELLINGS.other;
    else if (!this.addListText(row, text)) {
      this.lastIsUnclear = resemblesNumber(text);
      this.addFault(row, text);
    }
  }

  private addFault(row: number, cell: string): void {
    this.tally.texts++;
    if (this.lastIsUnclear) this.tally.unclear++;
    this.noteFault(row, cell);
    if (this.textGivenUp) return;
    if (cell === this.lastCell) this.spans.add(row, this.lastCode);
    else this.addWord(row, cell, cell);
    this.textGivenUp = isTooVaried(this.words.list.length, row + 1);
    this.closed = this.textGivenUp && this.mode === "spare";
  }

  private noteFault(row: number, text: string): void {
    if (this.faults.length < LISTED_PROBLEMS) this.faults.push({ row, text });
  }

  private addListText(row: number, text: string): boolean {
    if (text[0] === "[" && this.rules.hasOwnTime()) {
      const item = onlyItem(text);
      if (item === null) this.addVector(row, text);
      else this.addOnlyItem(row, item);
      return true;
    }
    const items = splitList(text, this.rules.decimalComma);
    spendText(this.rules, (items?.length ?? 0) * BYTES_PER_CELL);
    if (items) this.addList(row, items, text);
    return items !== null;
  }

  private addList(row: number, cells: ArrayLike<unknown>, written = "a list"): void {
    if (!this.rules.hasOwnTime()) {
      const first = this.openList(row, cells.length);
      this.items.addAll(first, cells);
    } else if (cells.length === 1) this.addOnlyItem(row, cells[0]);
    else if (cells.length !== 0) this.addVector(row, written);
  }

  private addOnlyItem(row: number, item: unknown): void {
    if (item === "") this.spellings |= SPELLINGS.other;
    this.tally.unwrapped++;
    this.add(row, item);
  }

  private addVector(row: number, written: string): void {
    this.tally.vectors++;
    this.noteFault(row, written);
    this.closed = this.mode === "spare";
  }
}
