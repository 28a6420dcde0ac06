import { groupBy, indicesWhere } from "../../basics/arrays";
import type { Manifest } from "../../run/manifest";
import type { Series } from "../../run/series";

/** So many samples show how long a score stands still inside episodes. */
const SAMPLED = 20_000;

/** How one monitor's scores end, by episode. A place before the episode's start means that it has no score. */
export interface Tails {
  series: Series;
  lastScored: Int32Array;
  /** Where the last score first came, with nothing but itself and blanks after it. */
  lastNew: Int32Array;
  /** For how many samples a score stands still or is blank inside episodes: 99% of such runs are no longer. */
  usualPause: number;
}

export function tailsOf(series: Series): Tails {
  const { start, stop, value } = series;
  const lastScored = stop.map((end, e) => {
    let place = end - 1;
    while (place >= start[e] && Number.isNaN(value[place])) place--;
    return place;
  });
  const lastNew = lastScored.map((last, e) => {
    let first = last;
    for (let place = last - 1; place >= start[e]; place--) {
      if (value[place] === value[last]) first = place;
      else if (!Number.isNaN(value[place])) break;
    }
    return first;
  });
  const pauses: number[] = [];
  const hasTails = stop.some((end, e) => lastNew[e] < end - 1);
  for (let e = 0; hasTails && e < start.length && pauses.length < SAMPLED; e++) {
    let fresh = -1;
    for (let place = start[e]; place <= lastNew[e] && pauses.length < SAMPLED; place++) {
      if (Number.isNaN(value[place]) || value[place] === value[fresh]) continue;
      if (fresh >= 0) pauses.push(place - fresh - 1);
      fresh = place;
    }
  }
  const usualPause = new Int32Array(pauses).sort()[Math.floor(pauses.length * 0.99)] ?? 0;
  return { series, lastScored, lastNew, usualPause };
}

/** Whether the episode's scores end in a longer pause than any has inside. */
export const endsInPause = ({ series, lastNew, usualPause }: Tails, e: number): boolean =>
  series.stop[e] - 1 - lastNew[e] > usualPause;

export const endsInRepeats = ({ lastScored, lastNew, usualPause }: Tails, e: number): boolean =>
  lastScored[e] - lastNew[e] > usualPause;

/** The value that most of the successes' repeats share, and their share; NaN and 0 where none has any. */
export function fillerOf(tails: Tails, failed: Uint8Array): { filler: number; share: number } {
  const repeating = indicesWhere(failed.length, (e) => !failed[e] && endsInRepeats(tails, e));
  const groups = [...groupBy(repeating, (e) => tails.series.value[tails.lastNew[e]])];
  const [filler, members] = groups.sort((a, b) => b[1].length - a[1].length || a[0] - b[0])[0] ?? [Number.NaN, []];
  return { filler, share: members.length / Math.max(1, repeating.length) };
}

/** A repeated score's first sample is real. A filler's is not. */
function lastRealPlaces(tails: Tails, padding: Manifest["padding"], failed: Uint8Array): Int32Array {
  const { series, lastScored, lastNew } = tails;
  if (padding === "repeats") return lastScored.map((last, e) => (endsInRepeats(tails, e) ? lastNew[e] : last));
  if (padding !== "filler") return lastScored;
  const { filler } = fillerOf(tails, failed);
  return lastScored.map((last, e) =>
    series.value[last] === filler ? Math.max(lastNew[e] - 1, series.start[e]) : last,
  );
}

/** The time of each episode's last real score in any monitor. With no `padding`, only blanks are not real. */
export function lastRealTimes(scores: Series[], padding: Manifest["padding"], failed: Uint8Array): Float64Array {
  const times = new Float64Array(failed.length).fill(Number.NEGATIVE_INFINITY);
  for (const series of scores) {
    for (const [e, place] of lastRealPlaces(tailsOf(series), padding, failed).entries()) {
      if (place >= series.start[e]) times[e] = Math.max(times[e], series.time[place]);
    }
  }
  return times;
}

/**
 * Where a task's episodes all end together and most successes end in rows with no score, those rows can only be
 * padding: each episode ends at its last score.
 */
export function limitsOfLevelTasks(
  scores: Series[],
  ends: Float64Array,
  failed: Uint8Array,
  task: Int32Array,
): Float64Array {
  const limits = new Float64Array(ends.length).fill(Number.POSITIVE_INFINITY);
  const timed = indicesWhere(ends.length, (e) => !Number.isNaN(ends[e]));
  const level = [...groupBy(timed, (e) => task[e]).values()].filter((members) =>
    members.every((e) => ends[e] === ends[members[0]]),
  );
  if (scores.length === 0 || level.length === 0) return limits;
  const scored = lastRealTimes(scores, undefined, failed);
  for (const members of level) {
    const successes = members.filter((e) => !failed[e]);
    if (successes.filter((e) => scored[e] < ends[e]).length * 2 <= successes.length) continue;
    for (const e of members) limits[e] = scored[e];
  }
  return limits;
}
