import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readPlain } from "hyparquet/src/plain.js";
import { snappyUncompress } from "hyparquet/src/snappy.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { asDoubles, type Cells } from "./columnar";
import { NONE } from "./spans";

// hyparquet's own reading of a page makes an array of every row's value, and takes several times as long as this.

type Reader = Parameters<typeof readPage>[0];
type Header = Parameters<typeof readPage>[1];
type ColumnDecoder = Parameters<typeof readPage>[2];
type Decoded = Parameters<typeof convert>[0];

const readerOf = ({ buffer, byteOffset, length }: Uint8Array): Reader => ({
  view: new DataView(buffer, byteOffset, length),
  offset: 0,
});

/** Integers of `width` bits each, from where the reader stands. Gives the largest. */
function unpackBits({ view, offset }: Reader, width: number, into: Int32Array, from: number, to: number): number {
  const mask = -1 >>> (32 - Math.min(width, 31));
  // A wider one may reach into a fifth byte.
  const lastWord = width <= 25 ? view.byteLength - 4 : -1;
  let largest = 0;
  for (let i = from, at = offset, shift = 0; i < to; i++) {
    let value = 0;
    if (at <= lastWord) value = view.getInt32(at, true) >> shift;
    else for (let bit = -shift, next = at; bit < width; bit += 8) value |= (view.getUint8(next++) * 2 ** bit) | 0;
    value &= mask;
    into[i] = value;
    if (value > largest) largest = value;
    at += (shift + width) >> 3;
    shift = (shift + width) & 7;
  }
  return largest;
}

/** Parquet's mix of repeated and bit-packed integers, each below `limit`. */
function readRuns(bytes: Uint8Array, width: number, limit: number, into: Int32Array): void {
  if (!(width <= 32)) throw new Error("a page has no valid width");
  if (width === 0 && limit > 0) return void into.fill(0);
  const reader = readerOf(bytes);
  for (let seen = 0; seen < into.length; ) {
    const header = readVarInt(reader);
    const isPacked = header & 1;
    const count = (header >>> 1) * (isPacked ? 8 : 1);
    const end = Math.min(seen + count, into.length);
    let largest = 0;
    if (isPacked) {
      largest = unpackBits(reader, width, into, seen, end);
      reader.offset += (count / 8) * width;
      if (reader.offset > bytes.length) throw new Error("a page ends too soon");
    } else {
      for (let shift = 0; shift < width; shift += 8) largest |= reader.view.getUint8(reader.offset++) << shift;
      into.fill(largest, seen, end);
    }
    if (end > seen && largest >>> 0 >= limit) throw new Error("a page names a value that is not in its dictionary");
    seen = end;
  }
}

const MOST_REUSED = 2 ** 22;

/** Gives the same memory each time, since new memory takes longer than filling it. */
function reused<Room extends Int32Array | Uint8Array>(Kind: new (length: number) => Room): (length: number) => Room {
  let room = new Kind(0);
  return (length) => {
    if (length > MOST_REUSED) return new Kind(length);
    if (room.length < length) room = new Kind(2 * length);
    return room.subarray(0, length) as Room;
  };
}

const [roomForPage, roomForPresence, roomForCodes] = [reused(Uint8Array), reused(Int32Array), reused(Int32Array)];

/** Into memory that is reused, this is faster than WebAssembly, which copies each page in and out. */
function unpackSnappy(packed: Uint8Array, size: number): Uint8Array {
  const page = roomForPage(size);
  snappyUncompress(packed, page);
  return page;
}

/** Which rows have a value. Null if all do, which writers say in one run. */
function presenceOf(levels: Uint8Array | null, rows: number): Int32Array | null {
  if (!levels || rows === 0) return null;
  const reader = readerOf(levels);
  if (readVarInt(reader) === 2 * rows && levels[reader.offset] === 1) return null;
  const present = roomForPresence(rows);
  readRuns(levels, 1, 2, present);
  return present;
}

function countPresent(present: Int32Array): number {
  let count = 0;
  for (let row = 0; row < present.length; row++) count += present[row];
  return count;
}

/** Turns presence into each row's code. Without `codes`, the values come one after another. */
function spread(present: Int32Array, codes: Int32Array | undefined): Int32Array {
  for (let row = 0, next = 0; row < present.length; row++)
    present[row] = present[row] === 0 ? NONE : codes ? codes[next++] : next++;
  return present;
}

/** The two versions of a page differ in where its levels stand, and in whether they are packed along. */
function unpackPage(stored: Uint8Array, header: Header, { element, codec, compressors }: ColumnDecoder) {
  const { data_page_header_v2: second, uncompressed_page_size: size } = header;
  const isOptional = element.repetition_type !== "REQUIRED";
  const unpack = (packed: Uint8Array, length: number): Uint8Array =>
    codec === "SNAPPY" ? unpackSnappy(packed, length) : decompressPage(packed, length, codec, compressors);
  if (second) {
    const start = second.repetition_levels_byte_length + second.definition_levels_byte_length;
    const isPacked = second.is_compressed !== false && size > start;
    return {
      levels: isOptional ? stored.subarray(second.repetition_levels_byte_length, start) : null,
      data: isPacked ? unpack(stored.subarray(start), size - start) : stored.subarray(start),
    };
  }
  const page = unpack(stored, size);
  const start = isOptional ? 4 + readerOf(page).view.getUint32(0, true) : 0;
  return { levels: isOptional ? page.subarray(4, start) : null, data: page.subarray(start) };
}

function plainValues(data: Uint8Array, count: number, decoder: ColumnDecoder): ArrayLike<unknown> {
  // The levels or the header before them have been read. Moving over those spares the copy that would align them.
  const start = data.byteOffset - (data.byteOffset % 8);
  const aligned = new Uint8Array(data.buffer, start, data.length);
  aligned.set(data);
  const reader = readerOf(aligned);
  const values = readPlain(reader, decoder.type, count, decoder.element.type_length);
  if (reader.offset > data.length) throw new Error("a page ends too soon");
  return asDoubles(convert(values, decoder));
}

/** The pages of a column that is in no list or struct. Each is valid only until the next is asked for. */
export function* pagesOf(chunk: Uint8Array, decoder: ColumnDecoder): Generator<Cells> {
  const reader = readerOf(chunk);
  let dictionary: ArrayLike<unknown> = [];
  while (reader.offset < chunk.length - 1) {
    const header = parquetHeader(reader);
    const page = header.data_page_header ?? header.data_page_header_v2;
    const isCoded = page?.encoding.endsWith("_DICTIONARY");
    if (!page || !(isCoded || page.encoding === "PLAIN")) {
      const { data } = readPage(reader, header, decoder, undefined, 0) as { data: Decoded };
      if (page) yield { values: asDoubles(data) };
      else dictionary = asDoubles(convert(data, decoder));
      continue;
    }
    const stored = chunk.subarray(reader.offset, reader.offset + header.compressed_page_size);
    reader.offset += header.compressed_page_size;
    const { levels, data } = unpackPage(stored, header, decoder);
    const present = presenceOf(levels, page.num_values);
    const count = present ? countPresent(present) : page.num_values;
    const codes = isCoded ? roomForCodes(count) : undefined;
    if (codes && count > 0) readRuns(data.subarray(1), data[0], dictionary.length, codes);
    yield {
      values: isCoded ? dictionary : plainValues(data, count, decoder),
      codes: present ? spread(present, codes) : codes,
    };
  }
}
