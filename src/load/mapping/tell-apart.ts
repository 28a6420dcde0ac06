import { capitalised } from "../../basics/capitalised";
import { asText, type Column, type Text, wordAt } from "../../formats/column";
import { counted } from "../../formats/counts";
import type { Manifest } from "../../run/manifest";
import { numbersIn, textOf } from "../columns";
import type { Proposal } from "../doubt";
import { countKeys, type Keys, splitKeys } from "../keys";
import { byTime, rowAt } from "../rows";
import { pathColumnNames, triedPathColumn } from "./file-names";
import { spoken } from "./likely";
import { columnsWithRoles, type KeyedTable } from "./mapped-table";
import { declaredColumns, isIndex, isScore } from "./monitors";
import { seriesRows } from "./movement";
import { type Cut, findStretches } from "./stretches";

const LOOKED_AT_ROWS = 3000;
const LOOKED_AT_CUTS = 200;
const TRIED_COLUMNS = 6;
const PROPOSED_COLUMNS = 2;

export const WHAT_TELLS_APART = "Some episodes share an id. What tells them apart?";
export const TELL_THEM_APART =
  'Add the column that tells them apart to "episode" or "task", or name it as "stream", under "columns" in run.json. Training seeds, methods and checkpoints are runs of a study: see timertrap table.';

export const NAMES_TASK = /task|scen|env.?name|instruction|prompt|skill/i;
export const NAMES_CONDITION = new RegExp(
  `${NAMES_TASK.source}|polic|model|method|agent|checkpoint|ckpt|cond|suite|level|difficult|object|variant|mode`,
  "i",
);
const NAMES_STREAM = /seed|robot|day|date|session|run/i;
const NAMES_MONITOR = /metric|signal|detector|scorer|^(?:name|key|tag|variable)$/i;

/** Names that differ in more than their numbers, unlike seed0 and seed1. */
export const areWords = (words: string[]): boolean =>
  new Set(words.map((word) => word.replace(/[\d.]+/g, ""))).size > 1;

/** A number that is new in most rows is a measurement. */
function isMeasurement({ numbers }: Column): boolean {
  const head = numbers?.subarray(0, LOOKED_AT_ROWS) ?? [];
  return head.length > 8 && new Set(head).size * 2 > head.length;
}

/** Columns with no role that may name a seed, a scene or a file. */
function idColumns(log: KeyedTable, manifest: Manifest): [string, Text][] {
  const { table, holds } = log;
  const roles = columnsWithRoles(log).filter((name) => !log.roles.cluster.includes(name));
  const taken = [...roles, ...declaredColumns(log, manifest)];
  const own = [...table.columns]
    .filter(([name]) => !taken.includes(name) && !isScore(name) && !isIndex(name))
    .filter(([, column]) => holds === "episodes" || !isMeasurement(column))
    .flatMap(([name, column]): [string, Text][] => {
      const text = asText(column, table.rows, table.rows);
      return text && text.words.length > 1 ? [[name, text]] : [];
    });
  const ofPaths = pathColumnNames(table.files.words)
    .filter((name) => !taken.includes(name))
    .map((name): [string, Text] => [name, triedPathColumn(table, name)]);
  return [...own, ...ofPaths.filter(([, { words }]) => words.length > 1)];
}

/** How many rows have the time of another row of their id. */
export function countRepeats(log: KeyedTable, keys: Keys = log.keys): number {
  const times = log.roles.time.length > 0 ? numbersIn(log.table, log.roles.time[0]) : [];
  if (!(times instanceof Float64Array) || times.length === 0) return 0;
  const rows = seriesRows(log, keys);
  const sorted = byTime(rows, times);
  let repeats = 0;
  for (let key = 0; key < rows.start.length; key++) {
    for (let place = rows.start[key] + 1; place < rows.stop[key]; place++) {
      if (times[rowAt(sorted, place)] === times[rowAt(sorted, place - 1)]) repeats++;
    }
  }
  return repeats;
}

function countFaults(log: KeyedTable, keys: Keys): number {
  const { breaks, hints } = findStretches(log, keys);
  return breaks.length + hints.length + countRepeats(log, keys);
}

export interface Separator {
  name: string;
  text: Text;
  /** With this column as part of the id. */
  keys: Keys;
  /** The share of the faults that it leaves. */
  left: number;
}

/** A length or a tally tells most episodes apart by chance, so a column that leaves faults needs a name that fits. */
export const mayBePartOfId = (name: string): boolean =>
  name.startsWith("$") ||
  [NAMES_CONDITION, NAMES_STREAM, /env|worker|rank|traj|attempt|(?<![a-z])ep/i].some((names) => names.test(name));

/** The columns that tell the cut rows apart: those with a fitting name first, then those that mend most, then the coarsest. */
export function findSeparators(log: KeyedTable, cuts: Cut[], manifest: Manifest): Separator[] {
  const { table, holds } = log;
  const sample = cuts.slice(0, LOOKED_AT_CUTS);
  const faults = countFaults(log, log.keys);
  // A column that leaves episodes of a row or two is a time or a measurement.
  const mostKeys = holds === "episodes" ? table.rows : Math.min(table.rows / 2, 50 + table.rows / 4);
  return idColumns(log, manifest)
    .map(([name, text]) => {
      const parted = sample.filter(([before, after]) => wordAt(text, before) !== wordAt(text, after)).length;
      return { name, text, parted };
    })
    .filter(({ parted }) => parted * 4 >= sample.length)
    .sort((a, b) => b.parted - a.parted || a.text.words.length - b.text.words.length)
    .slice(0, TRIED_COLUMNS)
    .map(({ name, text }) => ({ name, text, keys: splitKeys(log.keys, [text]) }))
    .filter(({ keys }) => keys.firstRows.length <= mostKeys)
    .map((found) => ({ ...found, left: faults > 0 ? countFaults(log, found.keys) / faults : 0 }))
    .filter(({ name, left }) => left === 0 || (left < 0.75 && mayBePartOfId(name)))
    .sort(
      (a, b) =>
        Number(mayBePartOfId(b.name)) - Number(mayBePartOfId(a.name)) ||
        a.left - b.left ||
        a.keys.firstRows.length - b.keys.firstRows.length,
    )
    .filter(({ text }, i, all) => !all.slice(0, i).some((other) => sortAlike(text, other.text, table.rows)));
}

const sortAlike = (a: Text, b: Text, rows: number): boolean =>
  a.words.length === b.words.length && countKeys([a, b], rows) === a.words.length;

/** Every id has the same outcome and length under each value, as when several monitors score the same rollouts. */
function holdsSameRollouts(log: KeyedTable, { text, keys }: Separator): boolean {
  const { table, roles, holds } = log;
  const ids = log.keys.firstRows.length;
  if (holds !== "samples" || roles.monitor.length > 0 || keys.firstRows.length !== ids * text.words.length)
    return false;
  const outcomes = [...roles.success, ...roles.failed].slice(0, 1).map((name) => textOf(table, name));
  const { start, stop } = seriesRows(log, keys);
  const lengths = { ...keys, values: keys.values.map((key) => stop[key] - start[key]) };
  const told = countKeys([log.keys, lengths, ...outcomes], table.rows);
  return told * text.words.length === countKeys([keys, ...outcomes], table.rows);
}

/** The columns that make a role so far, as run.json would name them. */
export function columnsOfRole(logs: KeyedTable[], role: "task" | "episode", manifest: Manifest): string[] {
  return [manifest.columns?.[role] ?? logs.flatMap(({ roles }) => roles[role]).slice(0, 1)].flat();
}

function proposalsFor(log: KeyedTable, separator: Separator, manifest: Manifest): Proposal[] {
  const { name, text, keys } = separator;
  const [tasks, ids] = (["task", "episode"] as const).map((role) => columnsOfRole([log], role, manifest));
  const as = (what: string, columns: Manifest["columns"]): Proposal => ({
    label: `${capitalised(spoken(name))} ${what}`,
    examples: text.words.slice(0, 4),
    change: { columns },
  });
  // A task that never changes, such as the index 0 of a data set for each task, names nothing.
  const hasTasks =
    tasks.length > 0 &&
    countKeys(
      log.roles.task.map((task) => textOf(log.table, task)),
      log.table.rows,
    ) > 1;
  const task = hasTasks
    ? as("is a condition to rank within", { task: [...tasks, name] })
    : as("is the task", { task: name });
  const id =
    ids.length > 0
      ? as("only tells episodes apart", { episode: [...ids, name] })
      : as("is the episode", { episode: name });
  const isId = ids.length === 0 && !NAMES_CONDITION.test(name) && !NAMES_STREAM.test(name);
  if (isId || (text.words.length * 2 > keys.firstRows.length && text.words.length > 2)) return [id];
  const stream =
    log.roles.stream.length === 0 ? [as("is the robot, day or seed of the rollouts", { stream: name })] : [];
  const hints = name.startsWith("$") ? text.words[0] : name;
  const ordered = NAMES_STREAM.test(hints)
    ? [...stream, id, task]
    : NAMES_CONDITION.test(hints) || (areWords(text.words) && !hasTasks)
      ? [task, ...stream, id]
      : [id, ...stream, task];
  if (!holdsSameRollouts(log, separator)) return ordered;
  const monitor = as(`names the monitor: ${counted(text.words.length, "monitor")}`, { monitor: name });
  // Where all episodes are as long and there is no outcome here, any column seems to hold the same rollouts.
  const isTelling = log.roles.success.length + log.roles.failed.length > 0 || NAMES_MONITOR.test(hints);
  return isTelling && !NAMES_STREAM.test(hints) ? [monitor, ...ordered] : [...ordered, monitor];
}

/** What a column that tells episodes apart may be, the likeliest first. */
export const waysToTellApart = (log: KeyedTable, separators: Separator[], manifest: Manifest): Proposal[] =>
  separators
    .slice(0, PROPOSED_COLUMNS)
    .flatMap((separator, i) => proposalsFor(log, separator, manifest).slice(0, i === 0 ? undefined : 1));
