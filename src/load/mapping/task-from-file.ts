import { stemOf } from "../../formats/file-kinds";
import { eachOverlap, valueAt } from "../../formats/spans";
import { columnOf, textOf } from "../columns";
import { Doubt } from "../doubt";
import { keysOf } from "../keys";
import { fileOf, type KeyedTable } from "./mapped-table";

/** An episode as one file holds it. */
interface Part {
  rows: number;
  first: number;
  last: number;
  outcomes: Set<number>;
}

/** For each id, its part in each file. */
function partsById({ table, identity, roles }: KeyedTable): Map<number, Part>[] {
  const columns = [...identity.values(), ...roles.monitor.map((name) => textOf(table, name))];
  const keys = keysOf(columns, table.rows);
  const [lengthColumn] = [...roles.time, ...roles.duration];
  const times = lengthColumn === undefined ? null : columnOf(table, lengthColumn).numbers;
  const byId = keys.firstRows.map(() => new Map<number, Part>());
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
    const told = byId[valueAt(keys, row)].get(valueAt(table.files, row)) as Part;
    told.outcomes.add(word);
  });
  return byId;
}

/** A log that was cut into parts may have an episode across each cut: it goes on in the next part. */
function goesOn(files: Map<number, Part>): boolean {
  const parts = [...files.values()].sort((a, b) => a.first - b.first);
  return parts.every((part, i) => i === 0 || (Number.isFinite(part.first) && part.first > parts[i - 1].last));
}

const areAlike = (files: Map<number, Part>): boolean =>
  new Set(
    [...files.values()].map(
      ({ rows, last, outcomes }) => `${Number.isFinite(last) ? last : rows} ${[...outcomes].sort()}`,
    ),
  ).size === 1;

/** In a run with no task column, files with the same columns whose ids repeat are tasks, unless they could be monitors. */
export function filesAreTasks(log: KeyedTable): boolean {
  if (log.files.length < 2 || log.roles.episode.length === 0) return false;
  const all = partsById(log);
  const repeated = all.filter((files) => files.size > 1);
  const isCutUp = repeated.length < log.files.length && repeated.length * 2 < all.length && repeated.every(goesOn);
  if (repeated.length === 0 || isCutUp) return false;
  if (repeated.length < all.length || !repeated.every(areAlike)) return true;
  const message = "The files have the same columns, episodes, outcomes and ends: each may be a task or a monitor.";
  const remedy = 'Say which in run.json: "derive": [{ "from": "$file", "pattern": "{task}" }], or "{monitor}".';
  const from = new Set(log.files.map(({ path }) => stemOf(path))).size === log.files.length ? "$file" : "$source";
  const proposals = ["monitor", "task"].map((role) => ({
    label: `Each file is a ${role}`,
    change: { derive: [{ from, pattern: `{${role}}` }] },
  }));
  throw new Doubt({ file: fileOf(log), message, remedy }, { text: "What does each file hold?", proposals });
}
