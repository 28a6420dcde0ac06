import { type Column, givenUpColumn, isTooVaried, MOST_WORDS } from "./column";
import { type CellRules, ColumnBuilder, spendText } from "./column-builder";
import { parseDateTime } from "./dates";
import {
  BOOLEAN_WORDS,
  isBoolean,
  isMissing,
  isPlainWhole,
  longDecimal,
  markOf,
  parseNumber,
  resemblesNumber,
  SPELLINGS,
  shortDecimal,
  spellingOf,
  withoutWrappers,
} from "./numbers";
import type { Mode } from "./plan";
import { NONE } from "./spans";
import { areMeasurements, SAMPLED_ROWS } from "./spare";

const NO_NUMBERS = new Float64Array(0);
const BOOLEAN_SPELLINGS = new Map([...BOOLEAN_WORDS].flatMap(([spelling, words]) => words.map((w) => [w, spelling])));

type Floats = Float64Array | Float32Array;

export const areFloats = (cells: unknown): cells is Floats =>
  cells instanceof Float64Array || cells instanceof Float32Array;

/** Numbers, times and spare columns. Cells that are no numbers are kept as words, and noted as faults. */
export class NumberBuilder extends ColumnBuilder {
  private numbers = NO_NUMBERS;
  /** The rows before this one hold their number or NaN. Filling the rest beforehand would write each twice. */
  private filled = 0;
  private marks = 0;
  private lastSpelled = "";
  private fractions = 0;
  private textGivenUp = false;
  private lastIsUnclear = false;
  /** The row at which to ask whether a spare column is worth going on with. */
  private nextLook = -1;

  constructor(
    mode: Mode,
    rules: CellRules,
    private readonly capacity = 16,
  ) {
    super(mode, rules);
    if (mode === "spare") this.nextLook = SAMPLED_ROWS;
  }

  addString(row: number, cell: string): void {
    if (this.closed) return;
    const value = shortDecimal(cell, this.rules.decimalComma);
    if (Number.isNaN(value)) this.addUnusual(row, cell);
    else this.addWritten(row, value, cell);
  }

  /** The same text in `count` rows. */
  addRepeated(first: number, count: number, cell: string): void {
    const { tally } = this;
    const before = { ...tally };
    this.addString(first, cell);
    const kind = (["numbers", "booleans", "dates"] as const).find((key) => tally[key] > before[key]);
    if (kind) {
      this.claim(first, first + count);
      this.numbers.fill(this.numbers[first], first, first + count);
      tally[kind] += count - 1;
    } else if (tally.texts > before.texts) for (let i = 1; i < count; i++) this.addString(first + i, cell);
  }

  /** A whole array of floats goes in at once. */
  addAll(first: number, cells: ArrayLike<unknown>): void {
    if (areFloats(cells)) this.addFloats(first, cells);
    else for (let i = 0; i < cells.length; i++) this.add(first + i, cells[i]);
  }

  override addCoded(first: number, codes: Int32Array, values: ArrayLike<unknown>): void {
    if (areFloats(values) && codes.some((code) => code !== NONE)) this.addCodedFloats(first, codes, values);
    else super.addCoded(first, codes, values);
  }

  override finish(rows: number): Column {
    if (this.closed) return givenUpColumn();
    if (this.numbers.length > 0 && this.numbers.length < rows) this.grow(rows);
    this.numbers.fill(Number.NaN, this.filled, rows);
    const wasteful = this.numbers.length > rows * 1.1;
    const column = super.finish(rows);
    return {
      ...column,
      numbers: this.numbers.length === 0 ? null : this.numbers[wasteful ? "slice" : "subarray"](0, rows),
      text: this.textGivenUp ? null : column.text,
      marks: this.marks,
      givenUp: this.textGivenUp,
    };
  }

  protected addTyped(row: number, cell: unknown): void {
    if (typeof cell === "boolean") this.addBoolean(row, cell, SPELLINGS.lower);
    else if (Number.isNaN(cell)) this.spellings |= SPELLINGS.other;
    else {
      const value = Number(cell);
      this.setNumber(row, value);
      this.tally.numbers++;
      this.spellings |= typeof cell === "bigint" && !Number.isSafeInteger(value) ? SPELLINGS.other : SPELLINGS.whole;
    }
  }

  protected builderWith(rules: CellRules): ColumnBuilder {
    return new NumberBuilder(this.mode, rules);
  }

  private addFloats(first: number, cells: Floats): void {
    if (cells.length === 0) return;
    this.claim(first, first + cells.length);
    this.numbers.set(cells, first);
    this.tallyFloats(first, first + cells.length, 0);
  }

  private addCodedFloats(first: number, codes: Int32Array, values: Floats): void {
    this.claim(first, first + codes.length);
    const { numbers } = this;
    let missing = 0;
    for (let i = 0; i < codes.length; i++) {
      const code = codes[i];
      if (code === NONE) missing++;
      numbers[first + i] = code === NONE ? Number.NaN : values[code];
    }
    this.tallyFloats(first, first + codes.length, missing);
  }

  /** A NaN that was written is a spelling of its own, unlike a cell that is `missing`. */
  private tallyFloats(from: number, to: number, missing: number): void {
    const { numbers } = this;
    let blanks = 0;
    for (let row = from; row < to; row++) if (Number.isNaN(numbers[row])) blanks++;
    this.tally.numbers += to - from - blanks;
    this.spellings |= blanks > missing ? SPELLINGS.other : SPELLINGS.whole;
  }

  private grow(capacity: number): void {
    const grown = new Float64Array(capacity);
    grown.set(this.numbers);
    this.numbers = grown;
  }

  /** Makes room for rows that are about to be written. Those that were skipped are missing. */
  private claim(from: number, to: number): void {
    if (to > this.numbers.length) this.grow(to <= this.capacity ? this.capacity : to * 2);
    if (from > this.filled) this.numbers.fill(Number.NaN, this.filled, from);
    if (to > this.filled) this.filled = to;
  }

  private setNumber(row: number, value: number): void {
    this.claim(row, row + 1);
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
    if (this.spellings < SPELLINGS.other) {
      if (isPlainWhole(cell, value)) this.spellings |= SPELLINGS.whole;
      else if (cell !== this.lastSpelled) this.noteSpelling(value, cell);
    }
    if (this.rules.marks & ~this.marks) this.marks |= markOf(cell);
  }

  /** Measurements are not followed further: nobody takes them for ids, and looking at each slows the reading. */
  private noteSpelling(value: number, cell: string): void {
    const spelling = spellingOf(cell, value);
    this.spellings |= spelling;
    this.lastSpelled = cell;
    if (spelling === SPELLINGS.fraction && ++this.fractions > SAMPLED_ROWS) this.spellings |= SPELLINGS.other;
  }

  private addBoolean(row: number, value: boolean, spelling: number): void {
    this.setNumber(row, Number(value));
    this.tally.booleans++;
    this.spellings |= spelling;
  }

  /** A cell of a numeric column that is no short decimal. */
  private addUnusual(row: number, cell: string): void {
    if (cell === "") return;
    const spelling = cell.length <= "false".length && BOOLEAN_SPELLINGS.get(cell);
    const long = longDecimal(cell);
    if (!Number.isNaN(long)) {
      this.spellings |= SPELLINGS.other;
      this.addWritten(row, long, cell);
    } else if (cell === this.lastCell) this.addFault(row, cell);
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
}
