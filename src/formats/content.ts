import { type Bytes, joinBytes } from "./bytes";
import type { ExpansionMeter } from "./expansion";
import { checkLimit } from "./limits";
import { RandomAccess } from "./random-access";
import { Refusal } from "./refusal";
import { isUnreadable } from "./unreadable";

/** Where the last whole row of some bytes ends; 0 if none does. */
export type LastRowEnd = (bytes: Bytes) => number;

/** Gzip is known by its first bytes, since a web server may have unpacked a .gz already. */
export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** Packed bytes are fed in small steps, because whatever one step unpacks to is held at once. */
const GZIP_STEP = 2 ** 14;
const GZIP_READ = 2 ** 20;

/** Small enough to keep every core busy to the end, and large enough that sending it costs little. */
export const chunkBytesFor = (bytes: number, { chunks = 64, most = 2 ** 22 } = {}): number =>
  Math.min(most, Math.max(2 ** 19, Math.ceil(bytes / chunks)));

async function* regrouped(source: AsyncIterable<Bytes>, size: number, lastEnd: LastRowEnd): AsyncGenerator<Bytes> {
  let parts: Bytes[] = [];
  let length = 0;
  let wanted = size;
  for await (const part of source) {
    parts.push(part);
    length += part.length;
    checkLimit("rowBytes", length);
    if (length < wanted) continue;
    const bytes = joinBytes(parts);
    const end = lastEnd(bytes);
    parts = [end === 0 ? bytes : bytes.slice(end)];
    length -= end;
    // Growing fast keeps a row of any length from being copied over and over.
    wanted = Math.max(size, length * 4);
    if (end > 0) yield bytes.subarray(0, end);
  }
  if (length > 0) yield joinBytes(parts.splice(0));
}

export interface ContentOptions {
  meter: ExpansionMeter;
  chunkBytes?: number;
  /** All of the blob, if it has been read already. */
  held?: Bytes | null;
  /** What the user knows the packing as. */
  packing?: "gzip" | "zip";
  /** Told of the file's own bytes, packed or not, as they are used up. */
  onRead?(bytes: number): void;
}

/** A file's bytes, unpacked if it is gzipped. */
export class Content {
  readonly meter: ExpansionMeter;
  /** How much of the file has been read from its start, from 0 to 1. */
  shareRead = 0;
  private readonly packing: string;
  private readonly chunkBytes: number;
  private readonly onRead: (bytes: number) => void;
  /** The first stored bytes, so that a small file is fetched only once. */
  private start: Promise<Bytes> | undefined;

  constructor(
    private readonly blob: Blob,
    { meter, chunkBytes = chunkBytesFor(blob.size), held, packing = "gzip", onRead = () => {} }: ContentOptions,
  ) {
    this.meter = meter;
    this.packing = packing;
    this.chunkBytes = chunkBytes;
    this.onRead = onRead;
    if (held && held.length <= chunkBytes) this.start = Promise.resolve(held);
  }

  /** Up to so many of the first bytes. */
  async head(length: number): Promise<Bytes> {
    const start = await this.storedStart();
    if (!isGzip(start))
      return length <= start.length || start.length === this.blob.size
        ? start.subarray(0, length)
        : this.stored(0, length);
    const parts: Bytes[] = [];
    let size = 0;
    for await (const part of this.gunzipped(() => {})) {
      size += part.length;
      parts.push(part);
      if (size >= length) break;
    }
    return joinBytes(parts).subarray(0, length);
  }

  /** Chunks of whole rows that each own their buffer. A plain file is read again from each cut, so that no byte is copied. */
  async *chunks(lastEnd: LastRowEnd): AsyncGenerator<Bytes> {
    const { blob, chunkBytes } = this;
    const start = await this.storedStart();
    if (isGzip(start)) return yield* regrouped(this.metered(), chunkBytes, lastEnd);
    for (let at = 0, wanted = chunkBytes; at < blob.size; ) {
      checkLimit("rowBytes", Math.min(wanted, blob.size - at));
      const bytes = at === 0 && wanted === chunkBytes ? start : await this.stored(at, wanted);
      const end = at + wanted >= blob.size ? bytes.length : lastEnd(bytes);
      wanted = end > 0 ? chunkBytes : wanted * 8;
      if (end === 0) continue;
      at += end;
      this.advance(end);
      yield bytes.subarray(0, end);
    }
  }

  /** For formats that are not read from start to end. */
  async randomAccess(): Promise<RandomAccess> {
    const start = await this.storedStart();
    this.meter.earn(this.blob.size);
    if (!isGzip(start)) return new RandomAccess(this.blob, this.onRead, start.length === this.blob.size ? start : null);
    const parts: Bytes[] = [];
    let unpacked = 0;
    for await (const part of this.gunzipped((bytes) => this.advance(bytes))) {
      unpacked += part.length;
      this.meter.spendHeld(part);
      checkLimit("bytes", unpacked);
      parts.push(part);
    }
    return new RandomAccess(new Blob(parts.splice(0)), () => {});
  }

  private advance(bytes: number): void {
    this.shareRead += bytes / this.blob.size;
    this.onRead(bytes);
  }

  private pass(bytes: number): void {
    this.meter.earnInPassing(bytes);
    this.advance(bytes);
  }

  private storedStart(): Promise<Bytes> {
    this.start ??= this.stored(0, this.chunkBytes);
    return this.start;
  }

  /** By slices, since a blob's own stream hides why a read failed. */
  private async stored(at: number, length: number): Promise<Bytes> {
    const { blob } = this;
    return new Uint8Array(await (at === 0 && length >= blob.size ? blob : blob.slice(at, at + length)).arrayBuffer());
  }

  private async *metered(): AsyncGenerator<Bytes> {
    for await (const part of this.gunzipped((bytes) => this.pass(bytes))) {
      this.meter.spendText(part);
      yield part;
    }
  }

  private async *gunzipped(onStored: (bytes: number) => void): AsyncGenerator<Bytes> {
    const { readable, writable } = new DecompressionStream("gzip");
    const writer = writable.getWriter();
    // Each write is awaited, since Node would otherwise take in the whole file before it gives any out.
    const feed = async (): Promise<void> => {
      for (let at = 0; at < this.blob.size; ) {
        const bytes = await (at === 0 ? this.storedStart() : this.stored(at, GZIP_READ));
        at += bytes.length;
        for (let from = 0; from < bytes.length; from += GZIP_STEP) {
          const step = bytes.subarray(from, from + GZIP_STEP);
          onStored(step.length);
          await writer.write(step);
        }
      }
      await writer.close();
    };
    let readError: unknown;
    // A reader that has seen enough cancels, and a browser then fails the next write with no error at all.
    feed().catch((error) => {
      if (isUnreadable(error)) readError = error;
      writer.abort(error).catch(() => {});
    });
    const reader = readable.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } catch {
      const remedy = "Write or download it again; if it was appended to, unpack it first.";
      throw readError ?? new Refusal({ message: `The ${this.packing} is damaged or cut off.`, remedy });
    } finally {
      reader.cancel().catch(() => {});
    }
  }
}
