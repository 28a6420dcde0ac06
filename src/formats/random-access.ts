import { sum } from "../basics/arrays";
import type { Bytes } from "./content";
import { inParallel } from "./in-parallel";

export type Range = [from: number, to: number];

/** Asking for a slice takes as long as reading so many bytes. */
const BYTES_PER_REQUEST = 2 ** 17;
const MOST_HELD = 2 ** 29;
const AT_ONCE = 4;

/** A typed array must start at a multiple of its items' size. */
const aligned = (length: number): number => Math.ceil(length / 8) * 8;

/** A file that is read in stretches. Each is a copy, and counts as read. */
export class RandomAccess {
  readonly size: number;
  private requests = 0;

  constructor(
    private readonly blob: Blob,
    private readonly onRead: (bytes: number) => void,
    private held: Bytes | null = null,
  ) {
    this.size = blob.size;
  }

  /** No copy, so it must stay in this thread. */
  async whole(): Promise<Bytes> {
    this.held ??= new Uint8Array(await this.blob.arrayBuffer());
    return this.held;
  }

  async slice(from: number, to: number): Promise<Bytes> {
    this.check([from, to]);
    this.onRead(to - from);
    return this.held?.slice(from, to) ?? new Uint8Array(await this.blob.slice(from, to).arrayBuffer());
  }

  /** Once the requests would take longer than reading all of the file, that is done, and the slices share one buffer. */
  async slices(ranges: Range[]): Promise<Bytes[]> {
    for (const range of ranges) this.check(range);
    const length = sum(ranges, ([from, to]) => to - from);
    if (length > this.size) throw new Error("its parts overlap");
    this.requests += ranges.length;
    if (!this.held && (this.requests * BYTES_PER_REQUEST < this.size || this.size > MOST_HELD))
      return inParallel(ranges, AT_ONCE, ([from, to]) => this.slice(from, to));
    const whole = await this.whole();
    const copy = new Uint8Array(sum(ranges, ([from, to]) => aligned(to - from)));
    this.onRead(length);
    let at = 0;
    return ranges.map(([from, to]) => {
      const piece = copy.subarray(at, at + to - from);
      piece.set(whole.subarray(from, to));
      at += aligned(to - from);
      return piece;
    });
  }

  private check([from, to]: Range): void {
    if (!(from >= 0 && from <= to && to <= this.size)) throw new Error("its metadata points outside the file");
  }
}
