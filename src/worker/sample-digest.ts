import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { nameOf } from "../formats/file-kinds";
import type { SourceFile } from "../formats/source-file";
import { isVideo } from "../formats/video-files";

const SAMPLED_FILES = 8;
const SAMPLE_BYTES = 2 ** 16;

/** Tells local runs apart by names, sizes and the ends of the largest files. Hashing every byte would slow each load. */
export async function sampleDigest(files: SourceFile[]): Promise<string> {
  const named = files
    .filter(({ path }) => !isVideo(path))
    .map(({ path, blob }) => ({ line: `${blob.size} ${nameOf(path)}\n`, blob }))
    .sort((a, b) => b.blob.size - a.blob.size || (a.line < b.line ? -1 : 1));
  const ends = named
    .slice(0, SAMPLED_FILES)
    .flatMap(({ blob }) => [blob.slice(0, SAMPLE_BYTES), blob.slice(Math.max(SAMPLE_BYTES, blob.size - SAMPLE_BYTES))]);
  // The loader reports a file that cannot be read, with its name.
  const bytes = await new Blob(ends).arrayBuffer().catch(() => new ArrayBuffer(0));
  const hash = sha256.create().update(utf8ToBytes(named.map(({ line }) => line).join("")));
  return `local:${bytesToHex(hash.update(new Uint8Array(bytes)).digest()).slice(0, 20)}`;
}
