import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isUrl } from "../formats/download";
import { kindOf } from "../formats/file-kinds";
import { type Problem, quote, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { oneRunOf } from "../library/one-run";
import type { ReadingOptions } from "../load/files/read-all";
import type { LoadRequest } from "../load/interpret";
import { ONSET_EDITS_FILE } from "../run/episodes";
import { EXCLUSIONS_FILE } from "../run/exclusions";
import { MANIFEST_FILE, PROTOCOL_FILE } from "../run/manifest";
import type { Run } from "../run/run";
import { STUDY_FILE } from "../run/study-file";
import { fetchRun } from "../sources/fetch-run";
import { diskBlob } from "./disk-blob";
import { withThreads } from "./threads";

/** Up to this size a file is read at once, which is far quicker than through a blob on disk. */
const SMALL_FILE = 2 ** 16;

const RUN_FILES = [MANIFEST_FILE, PROTOCOL_FILE, ONSET_EDITS_FILE, EXCLUSIONS_FILE];

async function fileAt(path: string, stats: Stats): Promise<SourceFile> {
  const blob = stats.size <= SMALL_FILE && kindOf(path) ? new Blob([readFileSync(path)]) : await diskBlob(path, stats);
  return { path: path.split(sep).join("/").replace(/^\//, ""), blob };
}

/** A name with no ending may be a folder of logs, as on a disk that is not mounted. */
const couldBeLog = (name: string): boolean =>
  ![undefined, "pickle"].includes(kindOf(name)) || /^[^.]*$|\.(?:txt|log|dat)(?:\.gz)?$/i.test(name);

export const isWithin = (path: string, folder: string): boolean =>
  join(resolve(path), sep).startsWith(join(resolve(folder), sep));

function whyUnreadable(path: string, { code }: NodeJS.ErrnoException): Problem {
  if ((code === "ENOENT" || code === "ELOOP") && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    const message = `It is a link to ${quote(readlinkSync(path))}, which is not there.`;
    return { file: path, message, remedy: "Restore what it points to, or remove the link." };
  }
  if (code === "ENOENT" || code === "ENOTDIR") {
    return { file: path, message: "There is no such file or folder.", remedy: "Check the path." };
  }
  return { file: path, message: `It cannot be read (${code}).`, remedy: "Check its permissions, or move it away." };
}

/** Gathers each file once, under its own name rather than a link's where it has both. */
class Walk {
  readonly files: SourceFile[] = [];
  readonly unreadable: Problem[] = [];
  private readonly seen = new Set<string>();
  /** Each with the folders by which it was reached: the path that was given, and then their real paths. */
  private readonly links: { path: string; parents: string[] }[] = [];
  /** What the outermost run.json says. Whether it is valid is for the loader to find. */
  private manifestText: string | undefined;

  async add(path: string, parents: string[] = [], real?: string): Promise<void> {
    const name = basename(path);
    try {
      const own = real ?? realpathSync(path);
      const stats = statSync(path);
      // A link to a folder that the walk is inside of would bring in whatever lies beside the run.
      if (parents.some((parent) => isWithin(parent, own))) return;
      if (this.seen.has(own) && !(stats.isFile() && !real && parents.length > 0 && this.needsName(name, own))) return;
      this.seen.add(own);
      if (stats.isDirectory()) await this.addFolder(path, parents.length === 0 ? [path, own] : [...parents, own]);
      else if (stats.isFile()) {
        if (stats.size > SMALL_FILE || !kindOf(path)) accessSync(path, constants.R_OK);
        this.files.push(await fileAt(path, stats));
      } else if (parents.length === 0 || kindOf(name)) {
        this.unreadable.push({
          file: path,
          message: "It is a pipe or a device, not a file.",
          remedy: "Save it as a file.",
        });
      }
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code) throw error;
      if (parents.length === 0 || this.isMissed(name))
        this.unreadable.push(whyUnreadable(path, error as NodeJS.ErrnoException));
    }
  }

  /** Links come last, and may bring more of them. */
  async followLinks(): Promise<void> {
    for (const { path, parents } of this.links) await this.add(path, parents);
  }

  private async addFolder(path: string, parents: string[]): Promise<void> {
    const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
    const manifest = join(path, MANIFEST_FILE);
    if (parents.length === 2 && statSync(manifest, { throwIfNoEntry: false })?.isFile()) {
      this.manifestText ??= readFileSync(manifest, "utf8");
    }
    for (const entry of entries) {
      if (entry.isSymbolicLink()) this.links.push({ path: join(path, entry.name), parents });
      else await this.add(join(path, entry.name), parents, join(parents[parents.length - 1], entry.name));
    }
  }

  /**
   * Whether a second way to a file is a file of its own: where its name gives it a part in the run, or where its target
   * is named by a hash, as in a Hugging Face cache, which keeps equal files once.
   */
  private needsName(name: string, target: string): boolean {
    return RUN_FILES.includes(name) || Boolean(this.manifestText?.includes(name)) || !kindOf(target);
  }

  /** Where run.json lists the logs, the loader refuses any of them that is absent. */
  private isMissed(name: string): boolean {
    return RUN_FILES.includes(name) || (couldBeLog(name) && !/"files"\s*:/.test(this.manifestText ?? ""));
  }
}

/** The files of folders, loose files and URLs. A run.json on its own stands for its folder. */
export async function readPaths(paths: string[]): Promise<SourceFile[]> {
  const walk = new Walk();
  for (const path of new Set(paths.map((path) => (isUrl(path) ? path : resolve(path))))) {
    if (isUrl(path)) for (const file of await fetchRun(path)) walk.files.push(file);
    else
      await walk.add(paths.length === 1 && basename(path) === MANIFEST_FILE && existsSync(path) ? dirname(path) : path);
  }
  await walk.followLinks();
  if (walk.unreadable.length > 0) throw new Refusal(walk.unreadable);
  return walk.files;
}

/** A study.json on its own stands for its folder. */
export const studyPaths = (paths: string[]): string[] =>
  paths.length === 1 && basename(paths[0]) === STUDY_FILE && existsSync(paths[0]) ? [dirname(paths[0])] : paths;

/** Gives `work` a pool, where the files are worth one. */
export function withReading<T>(files: SourceFile[], work: (options: ReadingOptions) => Promise<T>): Promise<T> {
  const sized = files.map(({ path, blob }) => ({ path, size: blob.size }));
  return withThreads(sized, (pool) => work({ pool }));
}

export async function loadPaths(paths: string[], request: LoadRequest = {}): Promise<Run> {
  const files = await readPaths(paths);
  return withReading(files, (options) => oneRunOf(files, { ...options, ...request }));
}
