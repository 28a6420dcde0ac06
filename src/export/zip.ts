import { zipSync } from "fflate";

/** Bytes by path. */
export type Files = Map<string, Uint8Array>;

/** Deflating takes about a second for every 15 MB, far longer than reading them. Larger archives are only stored. */
const MOST_DEFLATED = 8 * 2 ** 20;

/** Zip keeps local time. A fixed one gives the same bytes everywhere, and tells no reader the author's zone. */
const MODIFIED = new Date(2000, 0, 1);

export function zip(files: Files): Uint8Array<ArrayBuffer> {
  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  const level = size > MOST_DEFLATED ? 0 : 4;
  return zipSync(Object.fromEntries(files), { level, mtime: MODIFIED }) as Uint8Array<ArrayBuffer>;
}
