import { eachOverlap, valueAt } from "../../formats/spans";
import { columnOf, reworded, textOf } from "../columns";
import { slotsOf } from "../identify";
import { keysOf } from "../keys";
import { answer, Doubt, offering } from "../refused";
import { type Context, fileOf, isGuessed, type Sheet } from "../sheet";
import { tasksOfPaths } from "./file-names";

/** An episode as one file tells it. */
interface Telling {
  rows: number;
  first: number;
  last: number;
  outcomes: Set<number>;
}

/** For each id, what each file says of it. */
function tellings({ table, identity, roles }: Sheet): Map<number, Telling>[] {
  const columns = [...identity.values(), ...roles.monitor.map((name) => textOf(table, name))];
  const keys = keysOf(columns, table.rows);
  const [lengthColumn] = [...roles.time, ...roles.duration];
  const times = lengthColumn === undefined ? null : columnOf(table, lengthColumn).numbers;
  const byId = keys.firstRows.map(() => new Map<number, Telling>());
  eachOverlap(keys, table.files, (key, file, from, to) => {
    const told = byId[key].get(file) ?? {
      rows: 0,
      first: Number.POSITIVE_INFINITY,
      last: Number.NEGATIVE_INFINITY,
      outcomes: new Set<number>(),
    };
    for (let row = from; times && row < to; row++) {
      told.first = Math.min(told.first, times[row]);
      told.last = Math.max(told.last, times[row]);
    }
    told.rows += to - from;
    byId[key].set(file, told);
  });
  const [outcomeColumn] = [...roles.success, ...roles.failed];
  if (outcomeColumn === undefined) return byId;
  const withFile = keysOf([keys, table.files], table.rows);
  const outcomes = textOf(table, outcomeColumn);
  eachOverlap(withFile, outcomes, (both, word) => {
    const row = withFile.firstRows[both];
    const told = byId[valueAt(keys, row)].get(valueAt(table.files, row)) as Telling;
    told.outcomes.add(word);
  });
  return byId;
}

/** A log that was cut into parts may have an episode across each cut: it goes on in the next part. */
function goesOn(files: Map<number, Telling>): boolean {
  const parts = [...files.values()].sort((a, b) => a.first - b.first);
  return parts.every((part, i) => i === 0 || (Number.isFinite(part.first) && part.first > parts[i - 1].last));
}

const tellAlike = (files: Map<number, Telling>): boolean =>
  new Set(
    [...files.values()].map(
      ({ rows, last, outcomes }) => `${Number.isFinite(last) ? last : rows} ${[...outcomes].sort()}`,
    ),
  ).size === 1;

/** With no task column, files with the same columns whose ids repeat are tasks, unless they could be monitors. */
export function guessTasksFromFiles(sheets: Sheet[], { manifest, notices }: Context, bySplit: boolean): void {
  if (!isGuessed(manifest, "task") || sheets.some(({ identity }) => slotsOf(identity, "task").length > 0)) return;
  for (const sheet of sheets) {
    if (sheet.files.length < 2 || sheet.roles.episode.length === 0) continue;
    const all = tellings(sheet);
    const repeated = all.filter((files) => files.size > 1);
    if (
      repeated.length === 0 ||
      (repeated.length < sheet.files.length && repeated.length * 2 < all.length && repeated.every(goesOn))
    )
      continue;
    if (repeated.length === all.length && repeated.every(tellAlike)) {
      const as = (role: string) =>
        answer(`Each file is a ${role}`, manifest, { derive: [{ from: "$file", pattern: `{${role}}` }] });
      const message = "The files have the same columns, episodes, outcomes and ends: each may be a task or a monitor.";
      const remedy = 'Say which in run.json: "derive": [{ "from": "$file", "pattern": "{task}" }], or "{monitor}".';
      throw new Doubt({ file: fileOf(sheet), message, remedy }, offering(as("monitor"), as("task")));
    }
    const names = tasksOfPaths(sheet.table.files.words, bySplit);
    sheet.identity.set(
      "task:0",
      reworded(sheet.table.files, (_, file) => names[file]),
    );
    const message = "No column names the task, and episode ids repeat across files, so each file is taken for a task.";
    if (!notices.some((notice) => notice.message === message))
      notices.push({ code: "task-from-file", level: "note", message });
  }
}
