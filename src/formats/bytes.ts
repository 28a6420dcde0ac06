import { checkLimit } from "./limits";
import { Refusal } from "./refusal";
import { isUnreadable } from "./unreadable";

export type Bytes = Uint8Array<ArrayBuffer>;

async function* drain(stream: ReadableStream<Bytes>): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export interface Cutting {
  /** About how many bytes make a piece. */
  size: number;
  /** Where the last whole row of some bytes ends; 0 if none does. */
  lastEnd(bytes: Bytes): number;
  /** Told of the file's own bytes, packed or not, as they are used up. */
  onRead(bytes: number): void;
}

/** By slices, since a blob's own stream hides why a read failed. A small file is spared even that. */
async function bytesOf(blob: Blob, at: number, length: number): Promise<Bytes> {
  return new Uint8Array(await (at === 0 && length >= blob.size ? blob : blob.slice(at, at + length)).arrayBuffer());
}

/** Small sips, because whatever one sip unpacks to is held at once. */
const SIP_BYTES = 2 ** 16;

async function* gunzipped(blob: Blob, head: Bytes, onRead: Cutting["onRead"]): AsyncGenerator<Bytes> {
  let [rest, at] = [head, head.length];
  const packed = new ReadableStream<Bytes>({
    async pull(controller) {
      if (rest.length === 0) {
        if (at >= blob.size) return controller.close();
        rest = await bytesOf(blob, at, 16 * SIP_BYTES);
        at += 16 * SIP_BYTES;
      }
      onRead(Math.min(rest.length, SIP_BYTES));
      controller.enqueue(rest.subarray(0, SIP_BYTES));
      rest = rest.subarray(SIP_BYTES);
    },
  });
  try {
    yield* drain(packed.pipeThrough(new DecompressionStream("gzip")));
  } catch (error) {
    if (isUnreadable(error)) throw error;
    const remedy = "Write or download it again; if it was appended to, unpack it first.";
    throw new Refusal({ message: "The gzip is damaged or cut off.", remedy });
  }
}

function join(chunks: Bytes[], length: number): Bytes {
  if (chunks.length === 1 && chunks[0].buffer.byteLength === length) return chunks[0];
  const joined = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

async function* regrouped(source: AsyncIterable<Bytes>, { size, lastEnd }: Cutting): AsyncGenerator<Bytes> {
  let chunks: Bytes[] = [];
  let length = 0;
  let wanted = size;
  for await (const chunk of source) {
    chunks.push(chunk);
    length += chunk.length;
    checkLimit("rowBytes", length);
    if (length < wanted) continue;
    const bytes = join(chunks, length);
    const end = lastEnd(bytes);
    chunks = [end === 0 ? bytes : bytes.slice(end)];
    length -= end;
    // Growing fast keeps a row of any length from being copied over and over.
    wanted = Math.max(size, length * 4);
    if (end > 0) yield bytes.subarray(0, end);
  }
  if (length > 0) yield join(chunks, length);
}

/** Gzip is known by its first bytes, since a web server may have unpacked a .gz already. */
export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;

/**
 * A file's bytes, unpacked, in pieces of whole rows that each own their buffer. A plain file is read again from each
 * cut, so that no byte is copied.
 */
export async function* piecesOf(blob: Blob, cutting: Cutting): AsyncGenerator<Bytes> {
  const { size, lastEnd, onRead } = cutting;
  for (let at = 0, wanted = size; at < blob.size; ) {
    checkLimit("rowBytes", Math.min(wanted, blob.size - at));
    const bytes = await bytesOf(blob, at, wanted);
    if (at === 0 && isGzip(bytes)) return yield* regrouped(gunzipped(blob, bytes, onRead), cutting);
    const end = at + wanted >= blob.size ? bytes.length : lastEnd(bytes);
    wanted = end > 0 ? size : wanted * 8;
    if (end === 0) continue;
    at += end;
    onRead(end);
    yield bytes.subarray(0, end);
  }
}
