import { asText, emptyColumn, type Text, textColumn } from "../../formats/column";
import { folderOf, stemOf } from "../../formats/file-kinds";
import { quote, Refusal } from "../../formats/refusal";
import type { Table } from "../../formats/table";
import { MANIFEST_FILE, type Manifest } from "../../run/manifest";
import { matchTemplate, parseTemplate } from "../../run/template";
import { checkWords, columnOf, findColumn, reworded, textOf } from "../columns";
import type { FileGroup } from "../files/tables";
import { type PathContext, pathColumn } from "./file-names";

type Rule = NonNullable<Manifest["derive"]>[number];
type NewColumns = [name: string, text: Text][];

export function withColumns<T extends FileGroup>(group: T, added: NewColumns): T {
  if (added.length === 0) return group;
  const columns = new Map([...group.table.columns, ...added.map(([name, text]) => [name, textColumn(text)] as const)]);
  return { ...group, table: { ...group.table, columns } };
}

/** What the table itself says goes first: a fact of the same name from its path gets a prefix. */
const beside = (table: Table, prefix: string, added: NewColumns): NewColumns =>
  added.map(([name, text]) => [table.columns.has(name) ? `${prefix}/${name}` : name, text]);

/** A pattern for $path may spell out the file's ending or not. */
function sourcesOf(table: Table, from: string, context: PathContext): Text[] {
  const name = findColumn(table, from);
  const source = name === undefined ? pathColumn(table, from, context) : textOf(table, name);
  if (!source) return [];
  return from === "$path" ? [source, table.files] : [source];
}

/** The columns that a rule makes; none for a table that it does not fit at all, such as an episode table's name. */
function derived(table: Table, { from, pattern }: Rule, context: PathContext): NewColumns {
  const template = parseTemplate(pattern);
  const source = sourcesOf(table, from, context).find(({ words }) =>
    words.some((word) => matchTemplate(template, word)),
  );
  if (!source) return [];
  const matches = new Map(source.words.map((word) => [word, matchTemplate(template, word)]));
  const remedy = 'Correct the pattern under "derive" in run.json, or the name.';
  const fault = (word: string): [string, string] | null =>
    matches.get(word) ? null : [`${quote(word)} does not fit the pattern ${quote(pattern)}.`, remedy];
  checkWords(table, from, source, fault).refuse();
  return template.names.map((name, i) => [name, reworded(source, (word) => matches.get(word)?.[i])]);
}

/** SAFE names each episode's file task3--ep7--succ0. */
const isOfSafe = (path: string): boolean => /^task.+--ep.+--succ[01]$/.test(stemOf(path));

function safeColumns(table: Table, context: PathContext): NewColumns {
  if (!table.files.words.some(isOfSafe)) return [];
  const rule = { from: "$file", pattern: "task{task}--ep{episode}--succ{success}" };
  return beside(table, "$file", derived(table, rule, context));
}

/** Partitioned data sets escape their values as URLs do, and Hydra parts its settings by commas. */
function partitionsOf(path: string): Map<string, string> {
  const folders = folderOf(path).split("/");
  const pairs = folders.flatMap((folder) => folder.split(/,(?=[^,=]+=)/)).map((pair) => /^([^=]+)=(.+)$/s.exec(pair));
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  const unescaped = (text: string): string =>
    new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? text;
  return new Map(
    pairs.flatMap((pair) => (pair && pair[2] !== "__HIVE_DEFAULT_PARTITION__" ? [[pair[1], unescaped(pair[2])]] : [])),
  );
}

/** The columns that these paths give with no rule. */
export const pathFacts = (paths: string[]): string[] =>
  paths.flatMap((path) => [...partitionsOf(path).keys(), ...(isOfSafe(path) ? ["task", "episode", "success"] : [])]);

function partitionColumns(table: Table): NewColumns {
  if (!table.files.words.some((path) => path.includes("="))) return [];
  const partitions = table.files.words.map(partitionsOf);
  const names = [...new Set(partitions.flatMap((own) => [...own.keys()]))];
  const columns = names.map((name): NewColumns[number] => [
    name,
    reworded(table.files, (_, file) => partitions[file].get(name)),
  ]);
  return beside(table, "$folder", columns);
}

/** Of a list of alarm times only the first counts, so it is a fact about its episode and no list of samples. */
function firstAlarms(table: Table, { monitors = [] }: Manifest): NewColumns {
  return monitors.flatMap(({ alarmTime }): NewColumns => {
    const name = alarmTime && findColumn(table, alarmTime);
    const column = name ? columnOf(table, name) : undefined;
    if (!name || !column?.lists || column.faults.length + column.lists.items.faults.length > 0) return [];
    const { lengths, items } = column.lists;
    const firsts = column.numbers?.slice() ?? new Float64Array(table.rows).fill(Number.NaN);
    for (let row = 0, item = 0; row < table.rows; item += lengths[row++]) {
      for (const time of items.numbers?.subarray(item, item + lengths[row]) ?? []) {
        if (time >= 0 && !(firsts[row] <= time)) firsts[row] = time;
      }
    }
    return [[name, asText({ ...emptyColumn(), numbers: firsts }, table.rows, table.rows) as Text]];
  });
}

function withRule<T extends FileGroup>(groups: T[], rule: Rule, context: PathContext): T[] {
  const made = groups.map(({ table }) => derived(table, rule, context));
  if (made.some((columns) => columns.length > 0)) return groups.map((group, i) => withColumns(group, made[i]));
  const [example] = groups.flatMap(({ table }) => sourcesOf(table, rule.from, context)[0]?.words[0] ?? []);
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

/** With the columns that paths and `derive` give. A derived column takes the place of a logged one of its name. */
export function withDerived<T extends FileGroup>(groups: T[], manifest: Manifest, context: PathContext): T[] {
  const { derive = [], columns = {} } = manifest;
  const named = Object.values(columns).flatMap((names) => names ?? []);
  const fromPaths = groups.map((group) =>
    withColumns(group, [
      ...firstAlarms(group.table, manifest),
      ...partitionColumns(group.table),
      ...(derive.some(({ from }) => from === "$file") ? [] : safeColumns(group.table, context)),
      ...named.flatMap((name): NewColumns => {
        const text = pathColumn(group.table, name, context);
        return text ? [[name, text]] : [];
      }),
    ]),
  );
  return derive.reduce((earlier, rule) => withRule(earlier, rule, context), fromPaths);
}
