import { type Text, textColumn } from "../formats/column";
import { folderOf, nameOf, stemOf } from "../formats/file-kinds";
import { quote, Refusal } from "../formats/refusal";
import type { Table } from "../formats/table";
import { checkWords, findColumn, reworded, textOf } from "./columns";
import { MANIFEST_FILE, type Manifest } from "./manifest";
import { matchTemplate, parseTemplate } from "./template";

type Rule = NonNullable<Manifest["derive"]>[number];

function sourceOf(table: Table, from: string, runFolder: string): Text | undefined {
  if (from === "$file") return reworded(table.files, stemOf);
  if (from === "$folder") return reworded(table.files, (path) => nameOf(folderOf(path)) || runFolder);
  const name = findColumn(table, from);
  return name === undefined ? undefined : textOf(table, name);
}

/** The columns that a rule makes; none for a table that it does not fit at all, such as an episode table's name. */
export function derived(table: Table, { from, pattern }: Rule, runFolder = ""): Map<string, Text> {
  const template = parseTemplate(pattern);
  const source = sourceOf(table, from, runFolder);
  const matches = new Map(source?.words.map((word) => [word, matchTemplate(template, word)]));
  if (!source || ![...matches.values()].some(Boolean)) return new Map();
  const remedy = 'Correct the pattern under "derive" in run.json, or the name.';
  const fault = (word: string): [string, string] | null =>
    matches.get(word) ? null : [`${quote(word)} does not fit the pattern ${quote(pattern)}.`, remedy];
  checkWords(table, from, source, fault).refuse();
  return new Map(template.names.map((name, i) => [name, reworded(source, (word) => matches.get(word)?.[i])]));
}

/** Adds the columns of `derive` to the tables. One of the same name as a logged column takes its place. */
export function addDerived(tables: Table[], { derive = [] }: Manifest, runFolder: string): void {
  for (const rule of derive) {
    const made = tables.map((table) => derived(table, rule, runFolder));
    for (const [i, columns] of made.entries())
      for (const [name, text] of columns) tables[i].columns.set(name, textColumn(text));
    if (made.some((columns) => columns.size > 0)) continue;
    const example = tables
      .map((table) => sourceOf(table, rule.from, runFolder)?.words[0])
      .find((word) => word !== undefined);
    throw new Refusal({
      file: MANIFEST_FILE,
      place: "at derive",
      message:
        example === undefined
          ? `No file has the column ${quote(rule.from)}.`
          : `The pattern ${quote(rule.pattern)} fits nothing in ${quote(rule.from)}, such as ${quote(example)}.`,
      remedy: "Correct the rule, or remove it.",
    });
  }
}
