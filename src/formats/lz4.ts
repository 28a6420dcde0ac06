import { decompressBlock } from "lz4js";

const MAGIC = 0x184d2204;
const [HAS_BLOCK_SUMS, HAS_SIZE] = [0x10, 0x08];
const LARGEST_BLOCK = 2 ** 22;

/** An LZ4 frame of a known size. The library's own loop over blocks trusts their lengths, and runs for minutes on a damaged one. */
export function unpackLz4Frame(frame: Uint8Array, size: number): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  if (view.getUint32(0, true) !== MAGIC) throw new Error("a buffer is no LZ4 frame");
  const flags = frame[4];
  const unpacked = new Uint8Array(size);
  let written = 0;
  for (let at = flags & HAS_SIZE ? 15 : 7; written < size; ) {
    const header = view.getInt32(at, true);
    const length = header & 0x7fffffff;
    const block = frame.subarray(at + 4, at + 4 + length);
    if (length === 0 || length > LARGEST_BLOCK || block.length < length) break;
    // The highest bit marks a block that is not packed.
    if (header < 0) unpacked.set(block, written);
    written = header < 0 ? written + length : decompressBlock(block, unpacked, 0, length, written);
    at += 4 + length + (flags & HAS_BLOCK_SUMS ? 4 : 0);
  }
  if (written !== size) throw new Error("a buffer does not unpack to its stated size");
  return unpacked;
}
