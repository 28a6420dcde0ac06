import { textColumn } from "../../formats/column";
import { folderOf, nameOf, stemOf, withoutEndings } from "../../formats/file-kinds";
import type { Table } from "../../formats/table";
import { derived } from "../derive";
import type { Split } from "../episodes";
import { splitOf } from "../words";

const SAFE_PATTERN = "task{task}--ep{episode}--succ{success}";

/** SAFE names each episode's file task3--ep7--succ0. What the table itself says is kept. */
export function addFactsFromSafeNames(table: Table): void {
  if (!table.files.words.some((path) => /^task.+--ep.+--succ[01]$/.test(stemOf(path)))) return;
  for (const [name, text] of derived(table, { from: "$file", pattern: SAFE_PATTERN })) {
    table.columns.set(table.columns.has(name) ? `$file/${name}` : name, textColumn(text));
  }
}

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

/** Names for the tasks that these files hold: their own names, less a split's word; paths where names repeat. */
export function tasksOfPaths(paths: string[], bySplit: boolean): string[] {
  const withoutSplit = (name: string): string => {
    const word = bySplit ? splitWordIn(name)?.word : undefined;
    const rest = word ? name.replace(new RegExp(`[\\s._-]*(?<!\\p{L})${word}(?!\\p{L})`, "u"), "") : name;
    return rest.replace(/^[\s._-]+/, "");
  };
  const names = paths.map((path) => withoutSplit(stemOf(path)));
  const distinct = new Set(paths.map((path, i) => `${bySplit && splitOfPath(path)}/${names[i]}`));
  if (distinct.size === paths.length && !names.includes("")) return names;
  const parts = paths.map((path) => withoutEndings(path).split("/").map(withoutSplit));
  const shared = (part: string): boolean => parts.every((others) => others.includes(part));
  return parts.map((own) => own.filter((part) => part !== "" && !shared(part)).join("/") || "all");
}

/** An episode that is a file is known by its path; by its folder, where each has one that holds the same names. */
export function episodesOfPaths(paths: string[]): string[] {
  const perFolder =
    paths.length > 1 && paths.every((path) => nameOf(path) === nameOf(paths[0]) && folderOf(path) !== "");
  return paths.map(perFolder ? folderOf : withoutEndings);
}
