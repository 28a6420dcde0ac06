import { Refusal } from "./refusal";

/**
 * Work is counted in cells, and so many bytes of text cost as much as one. Real logs pack at most about twenty
 * cells into a byte, since every row has a score or a time that cannot be foreseen.
 */
export const BYTES_PER_CELL = 5;
const CELLS_PER_STORED_BYTE = 32;
const FREE_CELLS = 2 ** 23;
const MOST_SAVED = 2 * FREE_CELLS;

/** Typed values need no parsing, so they are cheap, up to as many as any writer puts in one piece. */
export const cellsOfTyped = (values: number): number => Math.max(values / 4, values - 2 ** 22);

export function refuseExpansion(): never {
  throw new Refusal({
    message: "It unpacks to far more than a log of its size could hold.",
    remedy: "If it is a log after all, unpack it or save it as plain CSV, and open that.",
  });
}

/** Bytes that start a row, a cell or a JSON value. */
const STARTS_CELL = new Uint8Array(256);
for (const character of "\n\r\t,;:[{") STARTS_CELL[character.charCodeAt(0)] = 1;

function cellsIn(text: Uint8Array): number {
  let cells = 0;
  for (let i = 0; i < text.length; i++) cells += STARTS_CELL[text[i]];
  return cells;
}

/** Keeps the work that packed files cause in proportion to their own size, so that no small file can stall the reading. */
export class ExpansionMeter {
  private room = FREE_CELLS;

  /** The cells that may still be unpacked. */
  get left(): number {
    return this.room;
  }

  earn(storedBytes: number): void {
    this.room += storedBytes * CELLS_PER_STORED_BYTE;
  }

  /** A stream pays as it goes and can save little. Else some megabytes of noise would pay for any bomb behind them. */
  earnInPassing(storedBytes: number): void {
    this.room = Math.min(this.room + storedBytes * CELLS_PER_STORED_BYTE, Math.max(this.room, MOST_SAVED));
  }

  spend(cells: number, bytes: number): void {
    this.room -= cells + bytes / BYTES_PER_CELL;
    if (!(this.room >= 0 && cells >= 0 && bytes >= 0)) refuseExpansion();
  }

  /** Bytes that stay in memory cost more than those that stream past. */
  spendHeld(bytes: Uint8Array): void {
    this.spend(bytes.length / 2, 0);
  }

  /** While there is ample room, every byte is taken for a cell, which saves ordinary files the counting. */
  spendText(text: Uint8Array): void {
    this.spend(this.room > FREE_CELLS + 2 * text.length ? text.length : cellsIn(text), text.length);
  }
}
