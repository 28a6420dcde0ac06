import { median } from "../../basics/arrays";
import { eachOverlap, expand, NONE, rowsOf, SpanBuilder, type Spans, valueAt } from "../../formats/spans";
import { flagOf, truthOf } from "../../run/words";
import { columnOf, numbersIn, textOf } from "../columns";
import type { Keys } from "../keys";
import { type Arrangement, isFixedInEpisodes, rowAt } from "../rows";
import { endFlags, flagsByRow, UNKNOWN } from "./flags";
import type { KeyedTable } from "./mapped-table";
import { isIndex, isScore, monitorCandidates } from "./monitors";
import { type Clock, clockAmong, isOrdered, movementOf, seriesKeys, seriesRows } from "./movement";

/** Two rows of one id, the earlier first, between which one episode seems to end and another to begin. */
export type Cut = [before: number, after: number];

/** A pause of this many usual gaps is a leap. */
const LEAP = 10;

/** Visits each pair of neighbouring rows of one id. */
function eachStep(rows: Arrangement, visit: (before: number, after: number, key: number) => void): void {
  for (let key = 0; key < rows.start.length; key++) {
    for (let place = rows.start[key] + 1; place < rows.stop[key]; place++) {
      visit(rowAt(rows, place - 1), rowAt(rows, place), key);
    }
  }
}

/** Where the outcome changes as no single episode's does: back to false, or at all if it labels whole episodes. */
function findFlips(log: KeyedTable, rows: Arrangement): Cut[] {
  const role = log.roles.success.length > 0 ? "success" : "failed";
  const [column] = log.roles[role];
  if (column === undefined || isFixedInEpisodes(rows, textOf(log.table, column))) return [];
  const flags = flagsByRow(log.table, column, { meaning: (word) => flagOf(word, role) });
  const [rises, falls]: Cut[][] = [[], []];
  let trueFromStart = 0;
  for (let key = 0; key < rows.start.length; key++) {
    let known = NONE;
    for (let place = rows.start[key]; place < rows.stop[key]; place++) {
      const row = rowAt(rows, place);
      if (flags[row] === UNKNOWN) continue;
      if (known === NONE) trueFromStart += flags[row];
      else if (flags[row] !== flags[known]) (flags[row] ? rises : falls).push([known, row]);
      known = row;
    }
  }
  return trueFromStart * 4 > rises.length ? [...falls, ...rises] : falls;
}

/** Where a flag that ends episodes is followed by more rows that lack it. */
function findResets(log: KeyedTable, rows: Arrangement): Cut[] {
  const cuts: Cut[] = [];
  const flags = endFlags(log).map((name) => flagsByRow(log.table, name, { meaning: truthOf }));
  const isSet = (row: number): boolean => flags.some((column) => column[row] === 1);
  if (flags.length > 0) eachStep(rows, (before, after) => isSet(before) && !isSet(after) && cuts.push([before, after]));
  return cuts;
}

/** Whether an id's sorted times are those of two episodes, rather than of one whose rows are a little out of order. */
function holdsTwoRuns(rows: Arrangement, key: number, { times, gap }: Clock): boolean {
  const own: number[] = [];
  for (let place = rows.start[key]; place < rows.stop[key]; place++) {
    const time = times[rowAt(rows, place)];
    if (!Number.isNaN(time) && time !== own.at(-1)) own.push(time);
  }
  const sorted = new Float64Array(own).sort();
  const steps = sorted.subarray(1).map((time, i) => time - sorted[i]);
  const usual = median(steps.sort());
  if (steps[0] > 0 && steps[steps.length - 1] < 1.01 * steps[0]) return false;
  return steps[0] < gap / 4 || steps[steps.length - 1] > LEAP * gap || usual < 0.75 * gap;
}

interface Jumps {
  restarts: Cut[];
  leaps: Cut[];
}

function goesSmoothly(times: Float64Array, from: number, to: number, leap: number): boolean {
  for (let row = from + 1; row < to; row++) {
    const step = times[row] - times[row - 1];
    if (!(step >= 0 && step <= leap)) return false;
  }
  return true;
}

function findJumps(rows: Arrangement, clock: Clock): Jumps {
  const { times, gap } = clock;
  const [restarts, leaps]: Cut[][] = [[], []];
  for (let key = 0; key < rows.start.length; key++) {
    if (!rows.order && goesSmoothly(times, rows.start[key], rows.stop[key], LEAP * gap)) continue;
    const earlier = restarts.length;
    let before = NONE;
    for (let place = rows.start[key], stop = rows.stop[key]; place < stop; place++) {
      const row = rowAt(rows, place);
      if (Number.isNaN(times[row])) continue;
      if (before !== NONE && times[row] < times[before]) restarts.push([before, row]);
      else if (before !== NONE && times[row] - times[before] > LEAP * gap) leaps.push([before, row]);
      before = row;
    }
    if (restarts.length === earlier || times[restarts[earlier][1]] === times[rowAt(rows, rows.start[key])]) continue;
    if (!holdsTwoRuns(rows, key, clock)) restarts.length = earlier;
  }
  return { restarts, leaps };
}

/** Where an id comes back after more rows of others than parallel environments put between, or in another file. */
function findReturns({ table: { files } }: KeyedTable, rows: Arrangement): { far: Cut[]; inOtherFile: Cut[] } {
  const [far, inOtherFile]: Cut[][] = [[], []];
  if (!rows.order && files.words.length === 1) return { far, inOtherFile };
  const usual = movementOf(rows, (row) => row).gap;
  const reach = usual > 1 ? 4 * usual : 1;
  const file =
    files.words.length > 1 ? expand(files, [...files.words.keys()], NONE, new Float64Array(rowsOf(files))) : null;
  for (let key = 0; key < rows.start.length; key++) {
    for (let place = rows.start[key] + 1, stop = rows.stop[key]; place < stop; place++) {
      const before = rowAt(rows, place - 1);
      const after = rowAt(rows, place);
      if (after - before > reach) far.push([before, after]);
      else if (file && file[before] !== file[after]) inOtherFile.push([before, after]);
    }
  }
  return { far, inOtherFile };
}

const endsOf = (cuts: Cut[]): Set<number> => new Set(cuts.map(([, after]) => after));

/**
 * With no time, any return is a break. With one, it is if the time leaps there; and if most returns are breaks, so are
 * the few at which a shared counter happens to go on.
 */
function breakingReturns(log: KeyedTable, rows: Arrangement, jumps: Jumps | null): Cut[] {
  if (jumps && jumps.restarts.length + jumps.leaps.length === 0) return [];
  const { far, inOtherFile } = findReturns(log, rows);
  if (!jumps) return [...far, ...inOtherFile];
  const jumping = endsOf([...jumps.restarts, ...jumps.leaps]);
  const isJump = ([, after]: Cut): boolean => jumping.has(after);
  const sure = far.filter(isJump);
  return [...(sure.length * 2 > far.length ? far : sure), ...inOtherFile.filter(isJump)];
}

/** Monitors may each have a block of rows, blank for the others. Then no score is told twice. */
function tellsScoresTwice(log: KeyedTable, cuts: Cut[]): boolean {
  const NEAR = 16;
  const columns = monitorCandidates(log).flatMap((name) => columnOf(log.table, name).numbers ?? []);
  const isFilledFrom = (numbers: Float64Array, row: number): boolean =>
    numbers.subarray(row, row + NEAR).some((value) => !Number.isNaN(value));
  const isShared = ([before, after]: Cut): boolean => {
    const first = log.keys.firstRows[valueAt(log.keys, before)];
    const earlier = (numbers: Float64Array): boolean => isFilledFrom(numbers.subarray(0, before + 1), first);
    return columns.some((numbers) => !Number.isNaN(numbers[after]) && earlier(numbers));
  };
  const startsBlank = ([, after]: Cut): boolean => columns.every((numbers) => Number.isNaN(numbers[after]));
  return cuts.slice(0, NEAR).some((cut) => isShared(cut) || startsBlank(cut));
}

/** The steps at which a row of episodes, or a record of samples with no time, has the id of an earlier one. */
function repeatedRecords(log: KeyedTable, rows: Arrangement): Cut[] | null {
  const { spread, holds, roles } = log;
  const byRecord = spread && roles.time.length === 0 && roles.episode.every((name) => spread.perRecord.has(name));
  if (holds !== "episodes" && !byRecord) return null;
  const starts = byRecord ? new Set(spread.records.edges) : null;
  const cuts: Cut[] = [];
  eachStep(rows, (before, after) => (!starts || starts.has(after)) && cuts.push([before, after]));
  return cuts;
}

export interface Stretches {
  /** Where an id surely starts over. */
  breaks: Cut[];
  /** Changes of outcome and leaps of time, which one episode may have too. */
  hints: Cut[];
}

function jumpsOfUnnamedClocks(log: KeyedTable, rows: Arrangement): Cut[] {
  const candidates = monitorCandidates(log).filter((name) => !isScore(name) && !isIndex(name));
  return (
    candidates.slice(0, 32).flatMap((name) => {
      const times = numbersIn(log.table, name);
      const movement = movementOf(rows, (row) => times[row]);
      if (!isOrdered(movement) || movement.stays > 0) return [];
      const { restarts, leaps } = findJumps(rows, { times, gap: movement.gap });
      return [[...restarts, ...leaps]];
    })[0] ?? []
  );
}

/** Where the rows of one id are more than one episode. A log whose rows are shuffled shows none. */
export function findStretches(log: KeyedTable, keys: Keys = log.keys): Stretches {
  const rows = seriesRows(log, keys);
  const repeated = repeatedRecords(log, rows);
  if (repeated) return { breaks: repeated, hints: [] };
  const clock = clockAmong(log, rows, log.roles.time);
  if (!clock && log.roles.time.length > 0) return { breaks: [], hints: [] };

  const [flips, resets] = [findFlips(log, rows), findResets(log, rows)];
  const jumps = clock && findJumps(rows, clock);
  const { restarts, leaps } = jumps ?? { restarts: [], leaps: jumpsOfUnnamedClocks(log, rows) };
  const comebacks = breakingReturns(log, rows, jumps);
  // If the outcome or an end flag tends to change at a leap, then all leaps part episodes.
  const marked = endsOf([...flips, ...resets]);
  const agreeing = leaps.filter(([, after]) => marked.has(after)).length;
  const leapsPart = agreeing * 5 >= leaps.length || (agreeing > 1 && agreeing * 2 > marked.size);
  // An id with several ends is an environment that resets itself. With one or two, what follows is padding.
  const resetsPart = resets.length >= 2 * rows.start.length;
  const found = [...restarts, ...comebacks, ...(leapsPart ? leaps : []), ...(resetsPart ? resets : [])];
  const breaks = [...new Map(found.map((cut) => [cut[1], cut])).values()];
  return {
    breaks: tellsScoresTwice(log, breaks) ? breaks : [],
    hints: [...flips, ...(leapsPart || !clock ? [] : leaps)],
  };
}

/** Each row's stretch among those of its id: counted from the first, or with `backwards` from the last. */
export function numberStretches(log: KeyedTable, backwards: boolean): Spans {
  const series = seriesKeys(log);
  const starts = new Int32Array(findStretches(log).breaks.map(([, after]) => after)).sort();
  const totals = new Int32Array(series.firstRows.length);
  for (const row of starts) totals[valueAt(series, row)]++;
  const counts = new Int32Array(totals.length);
  const spans = new SpanBuilder();
  const parts = { edges: Int32Array.from([0, ...starts, log.table.rows]), values: new Int32Array(starts.length + 1) };
  let next = 0;
  eachOverlap(series, parts, (key, _, from, to) => {
    if (from === starts[next]) {
      counts[key]++;
      next++;
    }
    spans.add(from, key === NONE ? 0 : backwards ? totals[key] - counts[key] : counts[key], to - from);
  });
  return spans.finish(log.table.rows);
}
