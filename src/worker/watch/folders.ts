// The two places that can be watched, each as a way to list its files.

import { LazyBlob } from "../../formats/lazy-blob";
import { Refusal } from "../../formats/refusal";
import type { ListedFile, Listing } from "../../formats/served";
import { isVideo, shortcutText } from "../../formats/video-files";
import { HEAD_BYTES, runFilesAmong } from "../../load/files/run-files";

/** The address at which `timertrap open --watch` lists a run, or a folder that the user chose. */
export type WatchedPlace = string | FileSystemDirectoryHandle;

export interface Entry extends Pick<ListedFile, "path" | "size" | "modified"> {
  /** Milliseconds since it was last written. */
  age: number;
  /** A copy that later writes leave alone. */
  read(): Promise<Blob>;
}

/**
 * Each read of a real blob is a call to the browser's main process, and every update reads all files again. Packed files
 * stay real, so that a fault in one is worded as ever.
 */
function copied(path: string, bytes: ArrayBuffer): Blob {
  if (/\.(?:gz|zip)$/i.test(path)) return new Blob([bytes]);
  const blob: Blob = new LazyBlob(
    bytes.byteLength,
    async (from, to) => bytes.slice(from, to),
    async () => blob,
  );
  return blob;
}

async function fetchServed(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => null);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (bytes) return bytes;
  throw new Refusal({
    message: "The command that serves this run does not answer.",
    remedy: "If it has ended, run timertrap open --watch again, and open the address that it prints.",
  });
}

async function listServed(url: string): Promise<Entry[]> {
  const listing: Listing = JSON.parse(new TextDecoder().decode(await fetchServed(url)));
  if ("problems" in listing) throw new Refusal(listing.problems);
  return listing.files.map(({ url, ...file }) => ({
    ...file,
    age: listing.now - file.modified,
    read: async () => (isVideo(file.path) ? new Blob([shortcutText(url)]) : copied(file.path, await fetchServed(url))),
  }));
}

interface ChosenFile {
  path: string;
  blob: File;
  handle: FileSystemFileHandle;
}

async function filesIn(folder: FileSystemDirectoryHandle, path: string): Promise<ChosenFile[]> {
  const found: Promise<ChosenFile[]>[] = [];
  for await (const [name, handle] of folder.entries()) {
    if (name.startsWith(".")) continue;
    const own = `${path}/${name}`;
    const files =
      handle.kind === "directory"
        ? filesIn(handle, own)
        : handle.getFile().then((blob) => [{ path: own, blob, handle }]);
    // A loop's temporary file may be gone again by now.
    found.push(files.catch((error: Error) => (error.name === "NotFoundError" ? [] : Promise.reject(error))));
  }
  return (await Promise.all(found)).flat();
}

/** A browser refuses to read a file that was written to after it was picked up. */
const ATTEMPTS = 20;

async function copyOf(handle: FileSystemFileHandle, end?: number, attempts = ATTEMPTS): Promise<Blob> {
  try {
    return copied(handle.name, await (await handle.getFile()).slice(0, end).arrayBuffer());
  } catch (error) {
    if (attempts > 1) return copyOf(handle, end, attempts - 1);
    return refuseUnreadable(handle.name, error);
  }
}

function refuseUnreadable(file: string, error: unknown): never {
  const remedy = "Check that it is still there, or watch it with timertrap open --watch.";
  throw new Refusal({ file, message: `The browser cannot read it (${(error as Error).name}).`, remedy });
}

async function listChosen(folder: FileSystemDirectoryHandle): Promise<Entry[]> {
  const all = await filesIn(folder, folder.name).catch((error) => refuseUnreadable(folder.name, error));
  const files = await runFilesAmong(all, [], ({ handle }) => copyOf(handle, HEAD_BYTES));
  return files.map(({ path, blob, handle }) => ({
    path,
    size: blob.size,
    modified: blob.lastModified,
    age: Date.now() - blob.lastModified,
    read: async () => (isVideo(path) ? blob : copyOf(handle)),
  }));
}

export const listPlace = (place: WatchedPlace): Promise<Entry[]> =>
  typeof place === "string" ? listServed(place) : listChosen(place);
