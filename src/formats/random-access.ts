import { sum } from "../basics/arrays";
import type { Bytes } from "./bytes";
import { inParallel } from "./in-parallel";

export type Range = [from: number, to: number];

/** Asking for a slice takes as long as reading so many bytes. */
const BYTES_PER_REQUEST = 2 ** 19;
const MOST_HELD = 2 ** 29;
const AT_ONCE = 4;

/** A typed array must start at a multiple of its items' size. */
const aligned = (length: number): number => Math.ceil(length / 8) * 8;

/** A file that is read in stretches. Each is a copy. */
export class RandomAccess {
  readonly size: number;

  constructor(
    private readonly blob: Blob,
    private readonly onRead: (bytes: number) => void,
    private held: Bytes | null = null,
  ) {
    this.size = blob.size;
    if (held) onRead(this.size);
  }

  /** No copy, so it must stay in this thread. */
  async whole(): Promise<Bytes> {
    if (!this.held) {
      this.held = new Uint8Array(await this.blob.arrayBuffer());
      this.onRead(this.size);
    }
    return this.held;
  }

  /** Reads all of the file at once, if so many slices would take longer. */
  async expect(slices: number): Promise<void> {
    if (slices * BYTES_PER_REQUEST > this.size && this.size <= MOST_HELD) await this.whole();
  }

  async slice(from: number, to: number): Promise<Bytes> {
    this.check([from, to]);
    if (this.held) return this.held.slice(from, to);
    this.onRead(to - from);
    return new Uint8Array(await this.blob.slice(from, to).arrayBuffer());
  }

  /** Those of a file that is held share one buffer. */
  async slices(ranges: Range[]): Promise<Bytes[]> {
    const { held } = this;
    for (const range of ranges) this.check(range);
    if (sum(ranges, ([from, to]) => to - from) > this.size) throw new Error("its parts overlap");
    if (!held) return inParallel(ranges, AT_ONCE, ([from, to]) => this.slice(from, to));
    const copy = new Uint8Array(sum(ranges, ([from, to]) => aligned(to - from)));
    let at = 0;
    return ranges.map(([from, to]) => {
      const piece = copy.subarray(at, at + to - from);
      piece.set(held.subarray(from, to));
      at += aligned(to - from);
      return piece;
    });
  }

  private check([from, to]: Range): void {
    if (!(from >= 0 && from <= to && to <= this.size)) throw new Error("its metadata points outside the file");
  }
}
