import { openAsBlob, type Stats } from "node:fs";
import { open } from "node:fs/promises";
import { PackedBlob } from "../formats/packed-blob";
import { IS_DENO } from "./runtime";

/** Like Node's own blob, it fails once the file has changed, so that no reading mixes two versions. */
async function readRange(path: string, chosen: Stats, from: number, to: number): Promise<ArrayBuffer> {
  const unreadable = (): never => {
    throw new DOMException("The file has changed.", "NotReadableError");
  };
  const file = await open(path).catch(unreadable);
  try {
    const bytes = new Uint8Array(to - from);
    for (let at = 0; at < bytes.length; ) {
      at += (await file.read(bytes, at, bytes.length - at, from + at)).bytesRead || unreadable();
    }
    const { size, mtimeMs } = await file.stat();
    return size === chosen.size && mtimeMs === chosen.mtimeMs ? bytes.buffer : unreadable();
  } finally {
    await file.close();
  }
}

/** Reads nothing until it is asked. Deno's `openAsBlob` would read every video and checkpoint of a folder at once. */
export async function diskBlob(path: string, stats: Stats): Promise<Blob> {
  return IS_DENO ? new PackedBlob(stats.size, (from, to) => readRange(path, stats, from, to)) : openAsBlob(path);
}
