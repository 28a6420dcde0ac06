import { sum } from "../basics/arrays";
import type { Bytes } from "./bytes";
import { kindOf } from "./file-kinds";
import { LazyBlob } from "./lazy-blob";
import type { SourceFile } from "./source-file";

// A browser takes twice as long for each of many small files as for a blob that is made of them.

const FEWEST_FILES = 16;
const LARGEST_BYTES = 2 ** 15;
const MOST_BYTES = 2 ** 27;

/** Stands after each file, so that one which has changed its size cannot shift the others unseen. */
const SEAM = Uint8Array.of(0xff, 0x00, 0xfe, 0x01, 0xfd, 0x02, 0xfc, 0x03);

const ahead = new WeakMap<Blob, Promise<Bytes | null>>();
let waitingBytes = 0;

async function readTogether(blobs: Blob[]): Promise<Bytes[]> {
  const all = new Uint8Array(await new Blob(blobs.flatMap((blob) => [blob, SEAM])).arrayBuffer());
  let at = 0;
  return blobs.map(({ size }) => {
    if (SEAM.some((byte, i) => all[at + size + i] !== byte)) throw new Error("A file has changed.");
    at += size + SEAM.length;
    return all.slice(at - size - SEAM.length, at - SEAM.length);
  });
}

/** Starts to read the small logs among these. If that fails, each is later read by itself, and the one at fault is named. */
export function readAhead(files: SourceFile[]): void {
  const small = files.filter(
    ({ path, blob }) => blob.size <= LARGEST_BYTES && kindOf(path) && !(blob instanceof LazyBlob),
  );
  const blobs = small.map(({ blob }) => blob).filter((blob) => !ahead.has(blob));
  const bytes = sum(blobs, ({ size }) => size);
  if (blobs.length < FEWEST_FILES || waitingBytes + bytes > MOST_BYTES) return;
  waitingBytes += bytes;
  const all = readTogether(blobs).catch(() => null);
  for (const [i, blob] of blobs.entries())
    ahead.set(
      blob,
      all.then((each) => each?.[i] ?? null),
    );
}

/** All of a blob's bytes, if they were read ahead. They are given only once, and are then the caller's own. */
export function takeAhead(blob: Blob): Promise<Bytes | null> | undefined {
  const bytes = ahead.get(blob);
  if (ahead.delete(blob)) waitingBytes -= blob.size;
  return bytes;
}
