import { openAsBlob, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isUrl } from "../formats/download";
import { kindOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { loadRun } from "../run/load";
import { MANIFEST_FILE } from "../run/manifest";
import type { Run } from "../run/run";
import { fetchRun } from "../sources/fetch-run";

/** Up to this size a file is read at once, which is far quicker than through a blob on disk. */
const SMALL_FILE = 2 ** 16;
/** Below this many bytes in all, threads cost more to start than they save. */
const WORTH_THREADS = 6e6;

async function fileAt(path: string, { size }: Stats): Promise<SourceFile> {
  const blob = size <= SMALL_FILE && kindOf(path) ? new Blob([readFileSync(path)]) : await openAsBlob(path);
  return { path: path.split(sep).join("/").replace(/^\//, ""), blob };
}

/** `visited` keeps a link that leads back up from being followed for ever. */
async function collect(path: string, files: SourceFile[], visited: Set<string>): Promise<void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) files.push(await fileAt(path, stats));
  if (!stats?.isDirectory() || visited.has(realpathSync(path))) return;
  visited.add(realpathSync(path));
  for (const name of readdirSync(path)) if (!name.startsWith(".")) await collect(join(path, name), files, visited);
}

/** The files of folders, loose files and URLs. A run.json on its own stands for its folder. */
export async function readPaths(paths: string[]): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  const visited = new Set<string>();
  for (const path of new Set(paths.map((path) => (isUrl(path) ? path : resolve(path))))) {
    if (isUrl(path)) {
      for (const file of await fetchRun(path)) files.push(file);
      continue;
    }
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() && !stats?.isDirectory()) {
      throw new Refusal({ file: path, message: "There is no such file or folder.", remedy: "Check the path." });
    }
    await collect(paths.length === 1 && basename(path) === MANIFEST_FILE ? dirname(path) : path, files, visited);
  }
  return files;
}

export async function loadPaths(paths: string[]): Promise<Run> {
  const files = await readPaths(paths);
  const weight = ({ path, blob }: SourceFile): number =>
    kindOf(path) ? blob.size * (/\.(?:gz|zip)$/i.test(path) ? 4 : 1) : 0;
  if (files.reduce((sum, file) => sum + weight(file), 0) < WORTH_THREADS) return loadRun(files);
  const { withPool } = await import("./pool");
  return withPool((pool) => loadRun(files, { pool }));
}
