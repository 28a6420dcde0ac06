import { groupBy } from "../../basics/arrays";
import type { Text } from "../../formats/column";
import { folderOf, nameOf, stemOf, withoutEndings } from "../../formats/file-kinds";
import type { Table } from "../../formats/table";
import type { Split } from "../../run/episodes";
import { splitOf } from "../../run/words";
import { reworded } from "../columns";

const WORDS = /val[_-]?(?:un)?seen|\p{L}+/giu;

/** "eval" is in many a name that has nothing to do with splits, so any other word goes before it. */
function splitWordIn(name: string): { split: Split; word: string } | undefined {
  const found = (name.match(WORDS) ?? []).flatMap((word) => {
    const split = splitOf(word);
    return split ? [{ split, word }] : [];
  });
  const telling = found.filter(({ word }) => word.toLowerCase() !== "eval");
  return new Set(telling.map(({ split }) => split)).size > 1 ? undefined : (telling[0] ?? found[0]);
}

export function splitOfPath(path: string): Split | undefined {
  const [file, folder] = [splitWordIn(stemOf(path)), splitWordIn(nameOf(folderOf(path)))];
  return (file?.word.toLowerCase() === "eval" ? (folder ?? file) : (file ?? folder))?.split;
}

function withoutSplit(name: string): string {
  const word = splitWordIn(name)?.word;
  const rest = word ? name.replace(new RegExp(`[\\s._-]*(?<!\\p{L})${word}(?!\\p{L})`, "u"), "") : name;
  return rest.replace(/^[\s._-]+/, "");
}

/** Two names of different splits differ in nothing else but numbers. A test tube and a toy train do. */
export function namesTellSplits(paths: string[]): boolean {
  const rest = (path: string): string => {
    const name = splitWordIn(nameOf(folderOf(path))) ? nameOf(folderOf(path)) : stemOf(path);
    return withoutSplit(name).replace(/\d+/g, "0");
  };
  const alike = groupBy(paths.filter(splitOfPath), rest);
  return [...alike.values()].some((group) => new Set(group.map(splitOfPath)).size > 1);
}

/** Names for the tasks that these files hold: their own names, less a split's word; paths where names repeat. */
export function tasksOfPaths(paths: string[], bySplit: boolean): string[] {
  const bare = (name: string): string => (bySplit ? withoutSplit(name) : name.replace(/^[\s._-]+/, ""));
  const names = paths.map((path) => bare(stemOf(path)));
  const distinct = new Set(paths.map((path, i) => `${bySplit && splitOfPath(path)}/${names[i]}`));
  if (distinct.size === paths.length && !names.includes("")) return names;
  const parts = paths.map((path) => withoutEndings(path).split("/").map(bare));
  const shared = new Set(parts[0].filter((part) => parts.every((others) => others.includes(part))));
  return parts.map((own) => own.filter((part) => part !== "" && !shared.has(part)).join("/") || "all");
}

/** An episode that is a file is known by its path; by its folder, where each has one that holds the same names. */
export function episodesOfPaths(paths: string[]): string[] {
  const perFolder =
    paths.length > 1 && paths.every((path) => nameOf(path) === nameOf(paths[0]) && folderOf(path) !== "");
  return paths.map(perFolder ? folderOf : withoutEndings);
}

/** The split that a path names, and the part of the path that tells a table's files apart. */
export const SPLIT_COLUMN = "$split";
export const SOURCE_COLUMN = "$source";

/** What the columns that come from paths depend on, beside the paths. */
export interface PathContext {
  /** The name of the run's own folder. */
  folder: string;
  bySplit: boolean;
}

const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);
const partsOf = (path: string): string[] => stemOf(path).split(/[\s_-]+/);

function pathReader(name: string, paths: string[], context: PathContext) {
  const [, kind, place] = /^\$(folder|part)([1-9]\d?)$/.exec(name) ?? [];
  if (kind) return (path: string) => (kind === "folder" ? foldersOf : partsOf)(path)[Number(place) - 1];
  if (name === "$file") return stemOf;
  if (name === "$path") return withoutEndings;
  if (name === "$folder") return (path: string) => nameOf(folderOf(path)) || context.folder;
  if (name === SPLIT_COLUMN) return paths.some(splitOfPath) ? (path: string) => splitOfPath(path) ?? "test" : undefined;
  if (name !== SOURCE_COLUMN) return undefined;
  const tasks = tasksOfPaths(paths, context.bySplit);
  return (_: string, file: number) => tasks[file];
}

/** A column such as $file, $folder2 or $part1, which every table has by its files' paths. */
export function pathColumn({ files }: Table, name: string, context: PathContext): Text | undefined {
  const read = pathReader(name, files.words, context);
  return read && reworded(files, read);
}

const MOST_PARTS = 8;

/** Every way in which these paths sort files into groups. The coarse ones come first. */
export function pathColumnNames(paths: string[]): string[] {
  if (paths.length < 2) return [];
  const numbered = (kind: string, split: (path: string) => string[]): string[] => {
    const length = paths.reduce((least, path) => Math.min(least, split(path).length), MOST_PARTS);
    return Array.from({ length }, (_, i) => `$${kind}${i + 1}`);
  };
  const folders = paths.some((path) => path.includes("/")) ? ["$folder", ...numbered("folder", foldersOf)] : [];
  return [...folders, "$file", ...numbered("part", partsOf), ...(folders.length > 0 ? ["$path"] : [])];
}

/** One of those, to try it out. */
export const triedPathColumn = (table: Table, name: string): Text =>
  pathColumn(table, name, { folder: ".", bySplit: false }) as Text;

/** How a column is spoken of in a question. */
export function describePathColumn(name: string): string | undefined {
  const [, kind, place] = /^\$(folder|part|file|path|source)(\d*)$/.exec(name) ?? [];
  if (!kind) return undefined;
  if (kind === "part") return `part ${place} of the file's name`;
  return kind === "folder" ? "the folder" : "the file";
}
