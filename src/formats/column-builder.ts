import { type Column, emptyColumn, emptyTally, Words } from "./column";
import { BYTES_PER_CELL, refuseExpansion } from "./expansion";
import { isValue, onlyItem, SPELLINGS, splitList, withoutWrappers } from "./numbers";
import type { Mode } from "./plan";
import { LISTED_PROBLEMS } from "./refusal";
import { NONE, SpanBuilder } from "./spans";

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

export const TAG_SEPARATOR = ", ";

const isWord = (item: unknown): boolean => typeof item === "string" && !isValue(item, false);

/** Turns cells into a column as they come, in rising rows. This much is the same for labels and numbers: words, and lists. */
export abstract class ColumnBuilder {
  /** Set where typed numbers are moments, in seconds since 1970. */
  holdsDates = false;
  protected readonly tally = emptyTally();
  protected readonly words = new Words();
  protected readonly spans = new SpanBuilder();
  protected spellings = 0;
  /** A spare column that turned out to be measurements or lists takes no more cells. */
  protected closed = false;
  protected lastCell: unknown;
  protected lastCode = NONE;
  private readonly faults: Column["faults"] = [];
  private lengths: number[] = [];
  private itemBuilder: ColumnBuilder | undefined;
  private itemCount = 0;

  constructor(
    protected readonly mode: Mode,
    protected readonly rules: CellRules,
  ) {}

  abstract addString(row: number, cell: string): void;

  /** Typed values for the rows from `first` on. */
  abstract addAll(first: number, cells: ArrayLike<unknown>): void;

  /** A number, a bigint or a boolean. */
  protected abstract addTyped(row: number, cell: unknown): void;

  protected abstract builderWith(rules: CellRules): ColumnBuilder;

  /** A value that its format has already typed. */
  add(row: number, cell: unknown): void {
    if (cell === null || cell === undefined || this.closed) return;
    if (typeof cell === "string") this.addString(row, cell);
    else if (typeof cell === "object") this.addList(row, cell as ArrayLike<unknown>);
    else this.addTyped(row, cell);
  }

  /** Each row from `first` on holds the value that its code names, or with NONE nothing. */
  addCoded(first: number, codes: Int32Array, values: ArrayLike<unknown>): void {
    for (let from = 0, to = 1; from < codes.length && !this.closed; from = to++) {
      const code = codes[from];
      while (to < codes.length && codes[to] === code) to++;
      if (code !== NONE) this.addStretch(first + from, to - from, values[code]);
    }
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
    this.itemBuilder ??= this.builderWith({ ...this.rules, hasOwnTime: () => true });
    return this.itemBuilder;
  }

  finish(rows: number): Column {
    const words = this.words.list;
    const lengths = this.lengths.length > 0 ? new Int32Array(rows) : null;
    lengths?.set(this.lengths);
    return {
      ...emptyColumn(),
      text: words.length === 0 ? null : { ...this.spans.finish(rows), words },
      lists: lengths && { lengths, items: this.items.finish(this.itemCount) },
      tally: this.holdsDates ? { ...this.tally, numbers: 0, dates: this.tally.numbers } : this.tally,
      faults: this.faults,
      readAs: this.mode === "spare" ? "number" : this.mode,
      spellings: this.holdsDates ? SPELLINGS.other : this.spellings,
    };
  }

  protected addStretch(first: number, count: number, cell: unknown): void {
    for (let row = first; row < first + count; row++) this.add(row, cell);
  }

  protected addWord(row: number, cell: unknown, text: string): void {
    const word = asSeen(text);
    this.lastCell = cell;
    this.lastCode = word === "" ? NONE : this.words.codeOf(word);
    this.spans.add(row, this.lastCode);
  }

  protected noteFault(row: number, text: string): void {
    if (this.faults.length < LISTED_PROBLEMS) this.faults.push({ row, text });
  }

  protected addListText(row: number, text: string): boolean {
    if (text[0] === "[" && this.rules.hasOwnTime()) {
      const item = onlyItem(text);
      if (item === null && this.areTags([/^\[\s*['"]([^'"]*)/.exec(text)?.[1]])) return false;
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
    else if (this.areTags(cells)) this.addString(row, Array.from(cells).join(TAG_SEPARATOR));
    else if (cells.length !== 0) this.addVector(row, written);
  }

  /** Beside a time, a list of words is no vector. It is kept as one text, since it may name a condition. */
  private areTags(items: ArrayLike<unknown>): boolean {
    return this.mode !== "time" && this.mode !== "flag" && isWord(items[0]);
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

/** Doubles have a loop of their own, since one that meets every kind of array is several times slower. */
function endOfStretch(cells: ArrayLike<unknown>, from: number): number {
  let to = from + 1;
  if (cells instanceof Float64Array) while (to < cells.length && cells[to] === cells[from]) to++;
  else while (to < cells.length && cells[to] === cells[from]) to++;
  return to;
}

/** Ids and flags, which stay text. */
export class LabelBuilder extends ColumnBuilder {
  addString(row: number, cell: string): void {
    if (cell === this.lastCell) this.spans.add(row, this.lastCode);
    else this.addLabel(row, cell);
  }

  addAll(first: number, cells: ArrayLike<unknown>): void {
    for (let from = 0, to = 1; from < cells.length; from = to) {
      to = endOfStretch(cells, from);
      this.addStretch(first + from, to - from, cells[from]);
    }
  }

  /** A stretch of one id goes in at once. */
  protected override addStretch(first: number, count: number, cell: unknown): void {
    this.add(first, cell);
    if (cell === this.lastCell) this.spans.add(first + 1, this.lastCode, count - 1);
    else super.addStretch(first + 1, count - 1, cell);
  }

  protected addTyped(row: number, cell: unknown): void {
    if (cell === this.lastCell) this.spans.add(row, this.lastCode);
    else this.addWord(row, cell, String(cell));
  }

  protected builderWith(rules: CellRules): ColumnBuilder {
    return new LabelBuilder(this.mode, rules);
  }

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
}
