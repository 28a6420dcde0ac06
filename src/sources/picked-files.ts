import type { SourceFile } from "../formats/source-file";

export const pickedFiles = (files: Iterable<File>): SourceFile[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, blob: file }));

async function filesIn(entry: FileSystemEntry): Promise<SourceFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.replace(/^\//, ""), blob }];
  }
  // A checkout's .git holds thousands of files and no log.
  if (entry.name.startsWith(".")) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const found: SourceFile[][] = [];
  // Each call gives only the next hundred entries.
  for (let batch = await next(); batch.length > 0; batch = await next())
    found.push(...(await Promise.all(batch.map(filesIn))));
  return found.flat();
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<SourceFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(files);
  return (await Promise.all(entries.map(filesIn))).flat();
}
