import { byText } from "../../basics/arrays";
import { isUrl } from "../../formats/download";
import { kindOf, nameOf, pathFrom, sharedFolderOf } from "../../formats/file-kinds";
import type { SourceFile } from "../../formats/source-file";
import { MANIFEST_FILE } from "../../run/manifest";
import { isHidden, mayBeText } from "./no-data";

export interface Folder {
  /** Of the folder that held every file; "" for loose files. */
  name: string;
  files: SourceFile[];
}

/** What has been found out about files, so that a second reading opens none of them again. */
export class Memo {
  private readonly known = new Map<Blob, Map<string, Promise<unknown>>>();

  of<T>({ blob, path }: SourceFile, question: string, find: () => Promise<T>): Promise<T> {
    const answers = this.known.get(blob) ?? new Map<string, Promise<unknown>>();
    this.known.set(blob, answers);
    const key = `${question} ${path}`;
    if (!answers.has(key)) answers.set(key, find());
    return answers.get(key) as Promise<T>;
  }
}

/**
 * Drops the folders that all files share, so that a run reads the same loose, in a folder or in a zip. `guests` have
 * no say in that, and may lie elsewhere.
 */
export function atRoot({ name, files }: Folder, guests: SourceFile[] = []): Folder & { outside: SourceFile[] } {
  const local = files.filter((file) => !isUrl(file.path) && !guests.includes(file));
  const shown = local.filter(({ path }) => !/(?:^|\/)(?:__MACOSX\/|\.[^/]*$)/.test(path));
  const root = sharedFolderOf(shown);
  const inside = (path: string): string => pathFrom(root, path);
  const outside = guests.filter(({ path }) => root !== "" && inside(path) === path);
  const within = files.filter((file) => !outside.includes(file));
  return {
    name: nameOf(root) || name,
    files: within.map(({ path, blob }) => ({ path: inside(path), blob })).sort((a, b) => byText(a.path, b.path)),
    outside,
  };
}

export const isZip = ({ path }: SourceFile): boolean => kindOf(path) === "zip" && !isHidden(path);

export const isNamed = ({ path }: SourceFile, name: string): boolean =>
  nameOf(path).toLowerCase() === name && !isHidden(path);

const isWanted = (path: string): boolean =>
  !isHidden(path) && (mayBeText(path) || ![undefined, "pickle"].includes(kindOf(path)));

/** A zip's entries, as a folder of its name. */
export const entriesOf = (zip: SourceFile, memo: Memo): Promise<SourceFile[]> =>
  memo.of(zip, "entries", async () => (await import("../../formats/zip")).unzip(zip, isWanted));

/** The names of a zip's entries, with nothing unpacked. */
export const listingOf = (zip: SourceFile, memo: Memo): Promise<SourceFile[]> =>
  memo.of(zip, "listing", async () => (await import("../../formats/zip")).unzip(zip, () => false));

/** An exported bundle, or a backup of the whole folder. */
export const isRunOfItsOwn = async (zip: SourceFile, memo: Memo): Promise<boolean> =>
  (await listingOf(zip, memo)).some((file) => isNamed(file, MANIFEST_FILE));

/** With each chosen zip's entries in its place. */
export async function withZipsOpened(files: SourceFile[], zips: SourceFile[], memo: Memo): Promise<SourceFile[]> {
  let opened = files.filter((file) => !zips.includes(file));
  for (const zip of zips) opened = opened.concat(await entriesOf(zip, memo));
  return opened;
}
