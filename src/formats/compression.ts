import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import type { Compressors } from "hyparquet";
import { readVarInt } from "hyparquet/src/thrift.js";

// WebAssembly unpacks four to seven times as fast. Where it is forbidden, as in an exported page, plain code does.

type Unpack = (packed: Uint8Array, size: number) => Uint8Array;

const WRONG_SIZE = "a part does not unpack to its stated size";

/** WebAssembly never gives memory back. */
const MOST_IN_WASM = 2 ** 27;

const plainZstd: Unpack = (packed, size) => decompress(packed, new Uint8Array(size));

async function loadZstd(): Promise<Unpack> {
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  await decoder.init();
  return (packed, size) => {
    // Given a size of 0, it would go by the one that the bytes claim.
    const bytes = size > 0 && size < MOST_IN_WASM ? decoder.decode(packed, size) : plainZstd(packed, size);
    if (bytes.length !== size) throw new Error(WRONG_SIZE);
    return bytes;
  };
}

async function loadSnappy(): Promise<Unpack> {
  const unpack = (await import("hysnappy")).snappyUncompressor();
  return (packed, size) => {
    // It goes by the size that the bytes start with, and would give what an earlier page left behind it.
    const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
    if (readVarInt({ view, offset: 0 }) !== size) throw new Error(WRONG_SIZE);
    return unpack(packed, size);
  };
}

let zstd: Promise<Unpack> | undefined;
let snappy: Promise<Unpack | undefined> | undefined;

export function zstdUnpacker(): Promise<Unpack> {
  zstd ??= loadZstd().catch(() => plainZstd);
  return zstd;
}

/** For those of Parquet's codecs. hyparquet has a plain snappy of its own. */
export async function compressorsFor(codecs: (string | undefined)[]): Promise<Compressors> {
  if (codecs.includes("SNAPPY")) snappy ??= loadSnappy().catch(() => undefined);
  return {
    SNAPPY: await snappy,
    ZSTD: codecs.includes("ZSTD") ? await zstdUnpacker() : undefined,
    GZIP: (packed, size) => gunzipSync(packed, { out: new Uint8Array(size) }),
  };
}
