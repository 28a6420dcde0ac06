import { Words, wordAt } from "../../formats/column";
import { eachOverlap, NONE, SpanBuilder } from "../../formats/spans";
import type { Table } from "../../formats/table";
import { findColumn, textOf } from "../columns";
import type { FileGroup } from "../files/tables";
import { withColumns } from "./derive";

const TASKS_FILE = /(?<=^|\/)meta\/tasks\.(?:jsonl|parquet)$/;
const EPISODES_FILE = /(?<=^|\/)meta\/episodes\.jsonl$/;

/** Each data set's task names, by its folder and the task's index. */
function namesByDataSet(tables: Table[]): Map<string, Map<string, string>> {
  const dataSets = new Map<string, Map<string, string>>();
  for (const table of tables) {
    // Version 3 keeps the name as the index of a pandas frame.
    const [index, name] = [
      findColumn(table, "task_index"),
      findColumn(table, "task") ?? findColumn(table, "__index_level_0__"),
    ];
    if (index === undefined || name === undefined) continue;
    const [indices, names] = [textOf(table, index), textOf(table, name)];
    for (let row = 0; row < table.rows; row++) {
      const folder = (wordAt(table.files, row) as string).replace(TASKS_FILE, "");
      const known = dataSets.get(folder) ?? new Map<string, string>();
      dataSets.set(folder, known.set(wordAt(indices, row) ?? "", wordAt(names, row) ?? ""));
    }
  }
  return dataSets;
}

function withNames(group: FileGroup, dataSets: Map<string, Map<string, string>>): FileGroup {
  const { table } = group;
  const column = findColumn(table, "task_index");
  if (column === undefined || ["task", "task_name"].some((name) => findColumn(table, name))) return group;
  const folders = [...dataSets.keys()].sort((a, b) => b.length - a.length);
  const namesOfFile = table.files.words.map((path) =>
    dataSets.get(folders.find((folder) => path.startsWith(folder)) ?? "\0"),
  );
  const indices = textOf(table, column);
  const [words, spans] = [new Words(), new SpanBuilder()];
  eachOverlap(table.files, indices, (file, code, from, to) => {
    const index = indices.words[code];
    spans.add(from, code === NONE ? NONE : words.codeOf(namesOfFile[file]?.get(index) || index), to - from);
  });
  return withColumns(group, [["task_name", { ...spans.finish(table.rows), words: words.list }]]);
}

const isAll = ({ files }: FileGroup, name: RegExp): boolean => files.every(({ path }) => name.test(path));

/** LeRobot's lists of tasks and of lengths, which are no logs. */
export const isDataSetIndex = (group: FileGroup): boolean =>
  isAll(group, TASKS_FILE) ||
  (isAll(group, EPISODES_FILE) && group.header.every((name) => /^(?:episode_index|tasks|length)$/.test(name)));

/**
 * With the names that LeRobot keeps apart from its data, as `task_name`. `cited` are the tasks that a protocol or a
 * claim names: where those are indices, the tasks go on being known by them.
 */
export function withTaskNames(groups: FileGroup[], cited: string[]): FileGroup[] {
  const dataSets = namesByDataSet(groups.filter((group) => isAll(group, TASKS_FILE)).map(({ table }) => table));
  const citesIndices = [...dataSets.values()].some((names) => cited.some((task) => names.has(task)));
  if (dataSets.size === 0 || citesIndices) return groups;
  return groups.map((group) => (isDataSetIndex(group) ? group : withNames(group, dataSets)));
}
