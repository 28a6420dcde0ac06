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

const SLICE_BYTES = 2 ** 20;

/** A blob's own stream hides why a read failed, and costs more per small file. */
async function* slices(blob: Blob, onRead: (bytes: number) => void): AsyncGenerator<Bytes> {
  const read = (at: number): Promise<ArrayBuffer> => {
    const reading = (blob.size <= SLICE_BYTES ? blob : blob.slice(at, at + SLICE_BYTES)).arrayBuffer();
    reading.catch(() => {});
    return reading;
  };
  let ahead = read(0);
  for (let at = 0; at < blob.size; at += SLICE_BYTES) {
    const bytes = new Uint8Array(await ahead);
    if (at + SLICE_BYTES < blob.size) ahead = read(at + SLICE_BYTES);
    onRead(bytes.length);
    yield bytes;
  }
}

/** A file's bytes, unpacked. Gzip is known by its first bytes, since a web server may have unpacked a .gz already. */
export async function* unpacked(blob: Blob, onRead: (bytes: number) => void): AsyncGenerator<Bytes> {
  const source = slices(blob, onRead);
  const { value: first } = await source.next();
  if (!first) return;
  if (first[0] !== 0x1f || first[1] !== 0x8b) {
    yield first;
    yield* source;
    return;
  }
  let rest = first;
  const packed = new ReadableStream<Bytes>({
    // Small sips, because whatever one sip unpacks to is held at once.
    async pull(controller) {
      if (rest.length === 0) rest = (await source.next()).value;
      if (!rest) return controller.close();
      controller.enqueue(rest.subarray(0, 2 ** 16));
      rest = rest.subarray(2 ** 16);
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

/** Regroups bytes into pieces of about `size` that end where `lastEnd` allows. Each piece owns its buffer. */
export async function* cut(
  source: AsyncIterable<Bytes>,
  size: number,
  lastEnd: (bytes: Bytes) => number,
): AsyncGenerator<Bytes> {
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
    // Doubling keeps a row of any length from being copied over and over.
    wanted = Math.max(size, length * 2);
    if (end > 0) yield bytes.subarray(0, end);
  }
  if (length > 0) yield join(chunks, length);
}
