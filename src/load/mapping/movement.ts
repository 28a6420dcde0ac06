import { groupBy, median } from "../../basics/arrays";
import type { Manifest } from "../../run/manifest";
import { numbersIn, textOf } from "../columns";
import { type Keys, splitKeys } from "../keys";
import { type Arrangement, byEpisode, rowAt } from "../rows";
import type { KeyedTable } from "./mapped-table";
import { likeliestScores } from "./monitors";

/** So many steps show how a column moves. */
const SAMPLED_STEPS = 4000;
/** In a log that is in order, at least this share of a time's steps rise. */
const ORDERED = 0.8;

export interface Movement {
  rises: number;
  falls: number;
  stays: number;
  /** The median rise. */
  gap: number;
}

/** How a number moves from row to row within ids. */
export function movementOf(rows: Arrangement, read: (row: number) => number): Movement {
  const gaps: number[] = [];
  let [falls, stays] = [0, 0];
  for (let key = 0; key < rows.start.length && gaps.length + falls + stays < SAMPLED_STEPS; key++) {
    const stop = Math.min(rows.stop[key], rows.start[key] + SAMPLED_STEPS);
    for (let place = rows.start[key] + 1; place < stop; place++) {
      const step = read(rowAt(rows, place)) - read(rowAt(rows, place - 1));
      if (step > 0) gaps.push(step);
      else if (step < 0) falls++;
      else if (step === 0) stays++;
    }
  }
  return { rises: gaps.length, falls, stays, gap: median(new Float64Array(gaps).sort()) };
}

/** Each restart of a short episode is a fall too, so a small log gets some slack. */
export const isOrdered = ({ rises, falls }: Movement): boolean => rises > 0 && rises >= ORDERED * (rises + falls - 1);

/** The rows that should form one series: those of one id and, where rows are per monitor, of one monitor. */
export const seriesKeys = ({ roles, table, keys: own }: KeyedTable, keys: Keys = own): Keys =>
  splitKeys(
    keys,
    roles.monitor.map((name) => textOf(table, name)),
  );

export function seriesRows(log: KeyedTable, keys: Keys = log.keys): Arrangement {
  const series = seriesKeys(log, keys);
  return series === log.keys ? log.rows : byEpisode(series, series.firstRows.length);
}

export interface Clock {
  times: Float64Array;
  gap: number;
}

/** The first of the columns that rises through the log's episodes. */
export function clockAmong(log: KeyedTable, rows: Arrangement, columns: string[]): Clock | null {
  for (const name of columns) {
    const times = numbersIn(log.table, name);
    const movement = movementOf(rows, (row) => times[row]);
    if (isOrdered(movement)) return { times, gap: movement.gap };
  }
  return null;
}

/** The last rows of episodes in which the time has stopped or is a filler, as in arrays padded to one length. */
export function stalledRows(log: KeyedTable): number[] {
  const times = log.holds === "samples" && log.roles.time.length > 0 ? numbersIn(log.table, log.roles.time[0]) : [];
  if (times.length === 0) return [];
  const rows = seriesRows(log);
  const at = (place: number): number => times[rowAt(rows, place)];
  const stalled: number[] = [];
  let longest = 0;
  for (let key = 0; key < rows.start.length; key++) {
    const [start, stop] = [rows.start[key], rows.stop[key]];
    let from = stop - 1;
    while (from > start && at(from - 1) === at(stop - 1)) from--;
    // The first row of a time that has stopped is real; that of a filler is not.
    if (!(from > start && at(from) < at(from - 1))) from++;
    for (let place = from; place < stop; place++) stalled.push(rowAt(rows, place));
    longest = Math.max(longest, stop - from);
  }
  if (longest < 2) return [];
  // Where rows share their time all along, they are rows for several monitors.
  const isStalled = new Set(stalled);
  const movement = movementOf(rows, (row) => (isStalled.has(row) ? Number.NaN : times[row]));
  return isOrdered(movement) && movement.stays * 20 <= movement.rises ? stalled : [];
}

/** For each series, its first rows that are blank or hold the score that most series start with, as in left padding. */
export function leadingFillers(log: KeyedTable, manifest: Manifest): number[][] {
  const scores = log.holds === "samples" ? likeliestScores(log, manifest) : null;
  if (!scores) return [];
  const rows = seriesRows(log);
  const [commonest] = [...groupBy(rows.start, (place) => scores[rowAt(rows, place)])].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const isFiller = (row: number): boolean =>
    Number.isNaN(scores[row]) || (commonest[1].length > 1 && scores[row] === commonest[0]);
  return Array.from(rows.start, (start, key) => {
    const own: number[] = [];
    for (let place = start; place < rows.stop[key] - 1 && isFiller(rowAt(rows, place)); place++)
      own.push(rowAt(rows, place));
    return own;
  });
}
