import { baseName } from "../../formats/plan";
import { quote, Refusal } from "../../formats/refusal";
import type { Spans } from "../../formats/spans";
import { findColumn, isNumeric, numbersIn, numbersOf, textOf } from "../columns";
import { isIndex } from "../guesses/monitors";
import { keysOf, positions } from "../keys";
import type { Manifest } from "../manifest";
import type { Question } from "../reading";
import { answer, Doubt } from "../refused";
import { fileOf, isGuessed, type Sheet, withdraw } from "../sheet";
import { type Arrangement, byEpisode, byTime, inOrder, rowAt } from "./arrange";

/** A sheet's rows by episode and, where they are samples, in time order. */
export interface Timeline extends Arrangement {
  sheet: Sheet;
  /** By place. All NaN in a table of episodes. */
  time: Float64Array;
  /** Where each episode's samples stop: before any rows with no time and, later, before its padding. */
  kept: Int32Array;
}

/** Whether some episode has two neighbouring places for which the test holds. */
export function anyStep(
  rows: Arrangement,
  values: Float64Array,
  test: (value: number, before: number) => boolean,
): boolean {
  const { start, stop } = rows;
  if (values.length === 0) return false;
  for (let e = 0; e < start.length; e++) {
    let before = Number.NaN;
    for (let place = start[e]; place < stop[e]; place++) {
      const value = values[rowAt(rows, place)];
      if (Number.isNaN(value)) continue;
      if (!Number.isNaN(before) && test(value, before)) return true;
      before = value;
    }
  }
  return false;
}

export const varies = (rows: Arrangement, values: Float64Array): boolean =>
  anyStep(rows, values, (value, before) => value !== before);

export function timelineOf(sheet: Sheet, grouped: Arrangement, times: Float64Array): Timeline {
  const infinite = Math.max(times.indexOf(Number.POSITIVE_INFINITY), times.indexOf(Number.NEGATIVE_INFINITY));
  if (infinite >= 0) {
    const problem = {
      column: sheet.roles.time[0],
      message: "The time is infinite.",
      remedy: "Correct or remove the row.",
    };
    throw new Refusal({ ...sheet.table.locate(infinite), ...problem });
  }
  const rows = byTime(grouped, times);
  const time = inOrder(rows, times);
  const kept = rows.stop.map((stop, e) => {
    let end = stop;
    while (end > rows.start[e] && Number.isNaN(time[end - 1])) end--;
    return end;
  });
  return { ...rows, sheet, time, kept };
}

function askForTime(sheet: Sheet, likely: string[], message: string, answers: Question["answers"] = []): never {
  const remedy = `Name it in run.json, as in "columns": { "time": ${quote(likely[0])} }${answers.length > 0 ? ", or null to count rows" : ""}.`;
  throw new Doubt({ file: fileOf(sheet), message, remedy }, { role: "time", likely, answers });
}

/** Counting rows would be wrong if they are unevenly spaced, and the real time would pass for a perfect monitor. */
function refuseUnnamedTime(sheet: Sheet, rows: Arrangement, manifest: Manifest): void {
  const declared = (manifest.monitors ?? []).map(({ name, column = name }) => findColumn(sheet.table, column));
  const rising = [...sheet.table.columns]
    .filter(([name]) => !isIndex(name) && baseName(name) !== "score" && !declared.includes(name))
    .filter(
      ([, column]) => column.numbers && column.faults.length === 0 && isNumeric(column) && varies(rows, column.numbers),
    )
    .filter(([, { numbers }]) => !anyStep(rows, numbers as Float64Array, (value, before) => value <= before))
    .map(([name]) => name);
  if (rising.length === 0) return;
  const message = `No column is known as the time, but ${quote(rising[0])} rises with every row and may be it.`;
  askForTime(sheet, rising, message, [
    answer("There is no time: count the rows", manifest, { columns: { time: null } }),
  ]);
}

function byPosition(sheet: Sheet, episodeOf: Spans, grouped: Arrangement, manifest: Manifest): Timeline {
  const { table, roles, spread } = sheet;
  if (manifest.columns?.time) {
    const message = `It holds samples, but not the time column ${quote(manifest.columns.time)}.`;
    throw new Refusal({
      file: fileOf(sheet),
      message,
      remedy: "Give every table of samples that column, or leave the file out.",
    });
  }
  // Each list and each file counts from its own start, so that an episode that is told twice is not taken for a longer one.
  const byList = spread && roles.episode.every((name) => spread.perRecord.has(name));
  const within = byList
    ? [spread.records]
    : [episodeOf, table.files, ...roles.monitor.map((name) => textOf(table, name))];
  const keys = keysOf(within, table.rows);
  if (isGuessed(manifest, "time")) refuseUnnamedTime(sheet, byEpisode(keys, keys.firstRows.length), manifest);
  const times = positions(keys);
  for (const row of spread?.hollowRows ?? []) times[row] = Number.NaN;
  return timelineOf(sheet, grouped, times);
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
function isOtherList({ table, spread }: Sheet, first: string, other: string): boolean {
  if (!spread || baseName(first) !== baseName(other)) return false;
  const times = numbersIn(table, first);
  return numbersIn(table, other).some((time, row) => !Number.isNaN(time) && time !== times[row]);
}

/** Settles the time of a sheet's samples, or asks. */
export function arrangeSheet(
  sheet: Sheet,
  episodeOf: Spans,
  episodes: number,
  manifest: Manifest,
  hasGuessedOnset: boolean,
): Timeline {
  const { table, roles } = sheet;
  const grouped = byEpisode(episodeOf, episodes);
  if (sheet.holds === "episodes")
    return { ...grouped, sheet, time: new Float64Array(table.rows).fill(Number.NaN), kept: grouped.start };
  if (roles.time.length > 1) {
    const moves = (name: string): boolean => varies(grouped, numbersIn(table, name));
    if (roles.time.some(moves))
      withdraw(
        sheet,
        "time",
        roles.time.filter((name) => !moves(name)),
        "no number that moves within an episode",
      );
  }
  const [first, ...others] = roles.time;
  if (first === undefined) return byPosition(sheet, episodeOf, grouped, manifest);
  const timeline = timelineOf(sheet, grouped, numbersOf(table, first));
  const rival = others.find(
    (name) => ordersOtherwise(timeline, numbersOf(table, name)) || isOtherList(sheet, first, name),
  );
  if (rival !== undefined) {
    const steady = roles.time.filter(
      (name) => !anyStep(grouped, numbersOf(table, name), (value, before) => value < before),
    );
    const message = `Both ${quote(first)} and ${quote(rival)} may be the time, and they order the samples differently.`;
    askForTime(sheet, [...new Set([...steady, ...roles.time])], message);
  }
  if (others.length > 0 && hasGuessedOnset) {
    askForTime(
      sheet,
      roles.time,
      `Both ${quote(first)} and ${quote(others[0])} may be the time, so the onset's unit is unknown.`,
    );
  }
  withdraw(sheet, "time", others, `${first} is the time`);
  return timeline;
}
