import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import type { Compressors } from "hyparquet";

type Unpack = (packed: Uint8Array, size: number) => Uint8Array;

/** WebAssembly never gives memory back. */
const MOST_IN_WASM = 2 ** 27;

const plainZstd: Unpack = (packed, size) => decompress(packed, new Uint8Array(size));

async function loadZstd(): Promise<Unpack> {
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  await decoder.init();
  return (packed, size) => {
    // Given a size of 0, it would go by the one that the bytes claim.
    const bytes = size > 0 && size < MOST_IN_WASM ? decoder.decode(packed, size) : plainZstd(packed, size);
    if (bytes.length !== size) throw new Error("a part does not unpack to its stated size");
    return bytes;
  };
}

let zstd: Promise<Unpack> | undefined;

/** WebAssembly is seven times as fast. Where it is forbidden, as in an exported page, plain code unpacks. */
export function zstdUnpacker(): Promise<Unpack> {
  zstd ??= loadZstd().catch(() => plainZstd);
  return zstd;
}

/** For those of Parquet's codecs. hyparquet has snappy itself. */
export const compressorsFor = async (codecs: (string | undefined)[]): Promise<Compressors> => ({
  ZSTD: codecs.includes("ZSTD") ? await zstdUnpacker() : undefined,
  GZIP: (packed, size) => gunzipSync(packed, { out: new Uint8Array(size) }),
});
