import { countUpTo, firstPassing, gather } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import { type Monitor, type Run, TIMER } from "../run/run";
import type { Series } from "../run/series";
import { createCache } from "./cache";
import { sortRows } from "./sort-rows";

/** What rankings and alarms ask of a monitor. Higher always means "will fail". */
export interface Scorer {
  /** Null for the timer. */
  monitor: Monitor | null;
  /** Turns a peak or a threshold back into the logged column's sign. */
  sign: 1 | -1;
  /** The largest score at a time <= `upTo`; -Infinity with none. */
  peak(episode: number, upTo: number): number;
  /** For each cutoff, the episodes' peaks in rising order. With many cutoffs, it is far faster than `peak`. */
  sortedPeaks(episodes: Int32Array, cutoffs: number[]): Float64Array[];
  /** When the score first exceeds the threshold, strictly; NaN if it never does, as with a threshold of NaN. */
  firstAbove(episode: number, threshold: number): number;
}

/** The episode's first sample that passes, or -1. */
export function firstSample({ start, stop, value }: Series, e: number, passes: (score: number) => boolean): number {
  for (let i = start[e]; i < stop[e]; i++) if (passes(value[i])) return i;
  return -1;
}

export const isScore = (value: number): boolean => !Number.isNaN(value);

/** Where each episode's running maximum rises: episode e's are sample[offset[e]] up to sample[offset[e + 1]]. */
interface Rises extends Pick<Series, "time" | "value"> {
  offset: Int32Array;
  sample: Int32Array;
}

/** Notes the rises among the places, after the `count` that are known, and gives the new count. */
function noteRises(value: Float64Array, from: number, to: number, sample: Int32Array, count: number): number {
  let next = count;
  let peak = -Infinity;
  for (let i = from; i < to; i++) {
    if (value[i] > peak) {
      peak = value[i];
      sample[next++] = i;
    }
  }
  return next;
}

/** Few rises are copied side by side, so that a search stays in the processor's cache. */
function packed({ offset, sample, time, value }: Rises, count: number): Rises {
  const own = { offset, sample: new Int32Array(count), time: new Float64Array(count), value: new Float64Array(count) };
  for (let rise = 0; rise < count; rise++) {
    own.sample[rise] = rise;
    own.time[rise] = time[sample[rise]];
    own.value[rise] = value[sample[rise]];
  }
  return own;
}

function findRises({ start, stop, time, value }: Series): Rises {
  const offset = new Int32Array(start.length + 1);
  const sample = new Int32Array(value.length);
  for (let e = 0; e < start.length; e++) offset[e + 1] = noteRises(value, start[e], stop[e], sample, offset[e]);
  const [rises, count] = [{ offset, sample, time, value }, offset[start.length]];
  // Noise rises about ln(n) times in n samples, which is a large share of them only in short episodes.
  return count > Math.max(sample.length / 4, 4 * start.length) ? rises : packed(rises, count);
}

function peaksAt({ offset, sample, time, value }: Rises, episodes: Int32Array, cutoffs: number[]): Float64Array[] {
  const { length } = episodes;
  const peaks = new Float64Array(cutoffs.length * length);
  for (let i = 0; i < length; i++) {
    const from = offset[episodes[i]];
    const to = offset[episodes[i] + 1];
    let after = from;
    for (let k = 0; k < cutoffs.length; k++) {
      if (k > 0 && cutoffs[k] < cutoffs[k - 1]) after = from;
      while (after < to && time[sample[after]] <= cutoffs[k]) after++;
      peaks[k * length + i] = after === from ? -Infinity : value[sample[after - 1]];
    }
  }
  return cutoffs.map((_, k) => peaks.subarray(k * length, (k + 1) * length));
}

/** One scan of the samples; every question after it is a binary search. */
export function seriesScorer(monitor: Monitor, series = monitor.score): Scorer {
  const rises = findRises(series);
  const { offset, sample, time, value } = rises;
  /** Both times and values grow from one rise to the next. */
  const firstRiseAbove = (column: Float64Array, e: number, limit: number): number =>
    firstPassing(offset[e], offset[e + 1], (rise) => column[sample[rise]] > limit);
  return {
    monitor,
    sign: monitor.definition.direction === "lower" ? -1 : 1,
    peak(e, upTo) {
      const after = upTo === Infinity ? offset[e + 1] : firstRiseAbove(time, e, upTo);
      return after === offset[e] ? -Infinity : value[sample[after - 1]];
    },
    sortedPeaks: (episodes, cutoffs) => sortRows(peaksAt(rises, episodes, cutoffs)),
    firstAbove(e, threshold) {
      // Most episodes never alarm, which their last rise tells.
      const alarms = offset[e + 1] > offset[e] && value[sample[offset[e + 1] - 1]] > threshold;
      return alarms ? time[sample[firstRiseAbove(value, e, threshold)]] : Number.NaN;
    },
  };
}

/** A continuous clock, so that irregular sampling cannot move it. */
function timerScorer(end: Float64Array): Scorer {
  return {
    monitor: null,
    sign: 1,
    peak: (e, upTo) => Math.min(end[e], upTo),
    sortedPeaks(episodes, cutoffs) {
      const ends = gather(episodes, (e) => end[e]).sort();
      return cutoffs.map((upTo) => ends.slice().fill(upTo, countUpTo(ends, upTo)));
    },
    firstAbove: (e, threshold) => (end[e] > threshold ? Math.max(threshold, 0) : Number.NaN),
  };
}

export const monitorNamesOf = (run: Run): string[] => [...run.monitors.map(({ name }) => name), TIMER];

const scorers = createCache<Scorer>(Infinity);

export function scorerOf(run: Run, name: string): Scorer {
  return scorers(run, name, () => {
    if (name === TIMER) return timerScorer(run.episodes.end);
    const monitor = run.monitors.find((candidate) => candidate.name === name);
    if (monitor) return seriesScorer(monitor);
    throw new Refusal({ message: `The run has no monitor ${quote(name)}.`, remedy: "Choose one of its monitors." });
  });
}

/** In the logged column's sign, and never -0. */
export const asLogged = (scorer: Scorer, value: number): number => scorer.sign * value + 0;
