import { closeSync, fstatSync, openAsBlob, openSync, readSync, type Stats } from "node:fs";
import { kindOf } from "../formats/file-kinds";
import { LazyBlob } from "../formats/lazy-blob";
import { IS_DENO } from "./runtime";

function unreadable(): never {
  throw new DOMException("The file has changed.", "NotReadableError");
}

/** Like Node's own blob, it fails once the file has changed, so that no reading mixes two versions. */
function readRange(path: string, chosen: Stats, from: number, to: number): ArrayBuffer {
  const bytes = new Uint8Array(to - from);
  let file: number;
  try {
    file = openSync(path, "r");
  } catch {
    unreadable();
  }
  try {
    for (let at = 0; at < bytes.length; ) at += readSync(file, bytes, at, bytes.length - at, from + at) || unreadable();
    const { size, mtimeMs } = fstatSync(file);
    return size === chosen.size && mtimeMs === chosen.mtimeMs ? bytes.buffer : unreadable();
  } finally {
    closeSync(file);
  }
}

/**
 * Reads nothing until it is asked. Node's `openAsBlob` copies each byte three times, so it serves only what is streamed,
 * such as a video. Deno's would read every video and checkpoint of a folder at once.
 */
export async function diskBlob(path: string, stats: Stats): Promise<Blob> {
  if (!IS_DENO && [undefined, "zip"].includes(kindOf(path))) return openAsBlob(path);
  const blob: Blob = new LazyBlob(
    stats.size,
    async (from, to) => readRange(path, stats, from, to),
    async () => blob,
  );
  return blob;
}
