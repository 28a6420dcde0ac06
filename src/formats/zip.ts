import { BlobReader, BlobWriter, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { withoutEndings } from "./file-kinds";
import { checkLimit } from "./limits";
import type { SourceFile } from "./source-file";
import { refusalOf, refuseImpostor } from "./unreadable";

/** A zip small enough to hold whole is read once, rather than twice per entry. */
const HELD_BYTES = 2 ** 26;

/** The zip as a folder of its name. Entries that are not wanted are listed, and left empty. */
export async function unzip({ path, blob }: SourceFile, wanted: (path: string) => boolean): Promise<SourceFile[]> {
  try {
    refuseImpostor(new Uint8Array(await blob.slice(0, 256).arrayBuffer()));
    const source =
      blob.size > HELD_BYTES ? new BlobReader(blob) : new Uint8ArrayReader(new Uint8Array(await blob.arrayBuffer()));
    const reader = new ZipReader(source, { useWebWorkers: false, checkCrc32: true });
    const entries = (await reader.getEntries()).filter((entry) => !entry.directory);
    const inside = ({ filename }: { filename: string }): string => filename.replaceAll("\\", "/");
    const kept = entries.filter((entry) => wanted(inside(entry)));
    checkLimit("files", kept.length);
    checkLimit(
      "bytes",
      kept.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
    );
    const files: SourceFile[] = [];
    for (const entry of entries) {
      const content = wanted(inside(entry)) ? await entry.getData(new BlobWriter()) : new Blob();
      files.push({ path: `${withoutEndings(path)}/${inside(entry)}`, blob: content });
    }
    return files;
  } catch (error) {
    throw refusalOf(error, path, "a zip");
  }
}
