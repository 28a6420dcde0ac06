import { unique } from "../../basics/arrays";
import { parseDateTime } from "../../formats/dates";
import { baseName } from "../../formats/plan";
import { quote, Refusal } from "../../formats/refusal";
import { type Spans, valueAt } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import { ROLE_QUESTIONS } from "../../run/roles";
import { columnOf, isFilled, isNumeric, numbersIn, numbersOf, textOf } from "../columns";
import { Doubt, type Proposal } from "../doubt";
import { positions, splitKeys } from "../keys";
import { type Arrangement, anyStep, byEpisode, byTime, inOrder, rowAt, varies } from "../rows";
import { naming, ROLE_HINTS } from "./likely";
import { columnsWithRoles, fileOf, isGuessed, type KeyedTable, type MappedTable, withdrawn } from "./mapped-table";
import { declaredColumns, isIndex, isScore } from "./monitors";

/** A table's rows by episode and, where they are samples, in time order. */
export interface Timeline extends Arrangement {
  log: KeyedTable;
  /** Each row's episode, numbered as `start` and `stop` are: by the table's own keys, or once joined by the run's. */
  episodeOf: Spans;
  /** By place. All NaN in a table of episodes. */
  time: Float64Array;
  /** Where each episode's samples stop: before any rows with no time, and before its padding once that is known. */
  kept: Int32Array;
}

export function timelineOf(log: KeyedTable, times: Float64Array): Timeline {
  const rows = byTime(log.rows, times);
  const time = inOrder(rows, times);
  const { start, stop } = rows;
  const kept = new Int32Array(stop.length);
  for (let e = 0; e < stop.length; e++) {
    let end = stop[e];
    while (end > start[e] && Number.isNaN(time[end - 1])) end--;
    kept[e] = end;
    const outermost = Number.isFinite(time[start[e]]) ? end - 1 : start[e];
    if (end === start[e] || Number.isFinite(time[outermost])) continue;
    const problem = {
      column: log.roles.time[0],
      message: "The time is infinite.",
      remedy: "Correct or remove the row.",
    };
    throw new Refusal({ ...log.table.locate(rowAt(rows, outermost)), ...problem });
  }
  return { ...rows, log, episodeOf: log.keys, time, kept };
}

export const COUNT_THE_ROWS: Proposal = { label: "There is none: count the rows", change: { columns: { time: null } } };

function askForTime(log: MappedTable, likely: string[], message: string, others: Proposal[] = []): never {
  const remedy = `Name it in run.json, as in "columns": { "time": ${quote(likely[0])} }${others.length > 0 ? ", or null to count rows" : ""}.`;
  const proposals = [...likely.map((name) => naming("time", name, log.table)), ...others];
  throw new Doubt({ file: fileOf(log), message, remedy }, { text: ROLE_QUESTIONS.time, role: "time", proposals });
}

/** The columns with no role that rise with every row of every episode: those named like a time, and those that restart, first. */
export function risingColumns(log: MappedTable, rows: Arrangement, manifest: Manifest): string[] {
  const taken = [...columnsWithRoles(log), ...declaredColumns(log, manifest)];
  const restarts = (name: string): boolean => {
    const numbers = numbersIn(log.table, name);
    return new Set(Array.from(rows.start.subarray(0, 100), (place) => numbers[rowAt(rows, place)])).size < 2;
  };
  const unlikeliness = (name: string): number => (ROLE_HINTS.time?.test(name) ? 0 : 2) + (restarts(name) ? 0 : 1);
  return [...log.table.columns]
    .filter(([name]) => !isIndex(name) && !isScore(name) && !taken.includes(name))
    .filter(([, column]) => column.numbers && column.faults.length === 0 && isNumeric(column))
    .map(([name]) => name)
    .filter((name) => varies(rows, numbersIn(log.table, name)))
    .filter((name) => !anyStep(rows, numbersIn(log.table, name), (value, before) => value <= before))
    .sort((a, b) => unlikeliness(a) - unlikeliness(b));
}

/** The columns with no role whose dates rise within an episode. Of dates as text, only the first few cells are kept. */
function risingDates(log: KeyedTable, rows: Arrangement): string[] {
  const taken = columnsWithRoles(log);
  return [...log.table.columns].flatMap(([name, { tally, numbers, faults }]) => {
    const rises =
      tally.dates > 0 && numbers
        ? anyStep(rows, numbers, (value, before) => value > before)
        : faults.slice(1).some(({ row, text }, i) => {
            const isSameEpisode = valueAt(log.keys, row) === valueAt(log.keys, faults[i].row);
            return isSameEpisode && parseDateTime(text) > parseDateTime(faults[i].text);
          });
    return rises && !taken.includes(name) ? [name] : [];
  });
}

function byPosition(log: KeyedTable, manifest: Manifest): Timeline {
  const { table, roles, spread } = log;
  if (manifest.columns?.time) {
    const message = `It holds samples, but not the time column ${quote(manifest.columns.time)}.`;
    const remedy = "Give every table of samples that column, or leave the file out.";
    throw new Refusal({ file: fileOf(log), message, remedy });
  }
  // Each list and each file counts from its own start, so that an episode that is told twice is not taken for a longer one.
  const byList = spread && roles.episode.every((name) => spread.perRecord.has(name));
  const within = byList ? [spread.records] : [table.files, ...roles.monitor.map((name) => textOf(table, name))];
  const keys = splitKeys(log.keys, within);
  // Counting rows would be wrong if they are unevenly spaced, and the real time would pass for a perfect monitor.
  const rows = byEpisode(keys, keys.firstRows.length);
  const rising = isGuessed(manifest, "time")
    ? unique([...risingColumns(log, rows, manifest), ...risingDates(log, rows)])
    : [];
  if (rising.length > 0) {
    const message = `No column is known as the time, but ${quote(rising[0])} rises with every row and may be it.`;
    askForTime(log, rising, message, [COUNT_THE_ROWS]);
  }
  const times = positions(keys);
  for (const row of spread?.hollowRows ?? []) times[row] = Number.NaN;
  return timelineOf(log, times);
}

/** Whether a value is below one of an earlier time. Rows of one time have no order. */
function ordersOtherwise(timeline: Timeline, values: Float64Array): boolean {
  const { start, kept, time } = timeline;
  for (let e = 0; e < start.length; e++) {
    let [earlier, highest] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let place = start[e]; place < kept[e]; place++) {
      const value = values[rowAt(timeline, place)];
      if (time[place] !== time[place - 1]) earlier = highest;
      if (value < earlier) return true;
      if (value > highest) highest = value;
    }
  }
  return false;
}

/** A record's second list of steps, with times of its own, cannot be laid beside the first. */
function isOtherList({ table, spread }: MappedTable, first: string, other: string): boolean {
  if (!spread || baseName(first) !== baseName(other)) return false;
  const times = numbersIn(table, first);
  return numbersIn(table, other).some((time, row) => !Number.isNaN(time) && time !== times[row]);
}

/** Of several candidates, those that stand still are facts about the episode. */
function withMovingTimes(log: KeyedTable): KeyedTable {
  if (log.roles.time.length < 2) return log;
  const still = log.roles.time.filter((name) => !varies(log.rows, numbersIn(log.table, name)));
  if (still.length === log.roles.time.length) return log;
  return withdrawn(log, "time", still, "no number that moves within an episode");
}

function inTimeOrder(log: KeyedTable, manifest: Manifest, hasGuessedOnset: boolean): Timeline {
  const { table, roles, rows } = log;
  const [first, ...others] = roles.time;
  if (first === undefined) return byPosition(log, manifest);
  const timeline = timelineOf(withdrawn(log, "time", others, `${first} is the time`), numbersOf(table, first));
  const rival = others.find(
    (name) => ordersOtherwise(timeline, numbersOf(table, name)) || isOtherList(log, first, name),
  );
  if (rival !== undefined) {
    const steady = roles.time.filter(
      (name) => !anyStep(rows, numbersOf(table, name), (value, before) => value < before),
    );
    const message = `Both ${quote(first)} and ${quote(rival)} may be the time, and they order the samples differently.`;
    askForTime(log, [...new Set([...steady, ...roles.time])], message);
  }
  if (others.length > 0 && hasGuessedOnset) {
    const message = `Both ${quote(first)} and ${quote(others[0])} may be the time, so the onset's unit is unknown.`;
    askForTime(log, roles.time, message);
  }
  return timeline;
}

/** Settles the time of each table's samples, or asks. */
export function timelinesOf(logs: KeyedTable[], manifest: Manifest): Timeline[] {
  const statesOnsets = ({ table, roles }: KeyedTable): boolean =>
    roles.onset.some((name) => isFilled(columnOf(table, name)));
  const hasGuessedOnset = isGuessed(manifest, "onset") && logs.some(statesOnsets);
  return logs.map((log) => {
    if (log.holds === "samples") return inTimeOrder(withMovingTimes(log), manifest, hasGuessedOnset);
    const time = new Float64Array(log.table.rows).fill(Number.NaN);
    return { ...log.rows, log, episodeOf: log.keys, time, kept: log.rows.start };
  });
}
