import { countUpTo, distinct, gather } from "../basics/arrays";
import type { Episodes } from "../run/episodes";
import { createCache } from "./cache";
import type { Cohort } from "./cohort";
import { shortestWithin } from "./decimal";
import { asLogged, type Scorer } from "./scorer";

const allPeaks = createCache<Float64Array>(1);

/**
 * The number to print for a threshold, both oriented like the scorer. A threshold is usually an episode's own peak,
 * so plain rounding would make that episode alarm. This one alarms on the same episodes, in every split and task.
 */
export function roundedThreshold(scorer: Scorer, { end }: Episodes, threshold: number): number {
  const peaks = allPeaks(scorer, "", () => end.map((_, e) => scorer.peak(e, Infinity)).sort());
  const quiet = countUpTo(peaks, threshold);
  return shortestWithin(threshold, peaks[quiet - 1] ?? -Infinity, peaks[quiet] ?? Infinity);
}

/** A short number a little under the lowest of the finite peaks. */
function justBelow(peaks: Float64Array): number {
  const [lowest = 1, highest = lowest] = [peaks.at(0), peaks.at(-1)];
  const margin = Math.max(highest / 100 - lowest / 100, Math.abs(lowest) / 1000) || 1;
  const rounded = Number((lowest - margin).toPrecision(4));
  return rounded < lowest ? rounded : lowest - margin;
}

const stops = createCache<Float64Array>(2);

/**
 * Every threshold at which an alarm count changes, as it is printed, oriented like the scorer and rising. At the
 * first, every episode with a score alarms; at the last, none does.
 */
export function thresholdsOf(scorer: Scorer, cohort: Cohort): Float64Array {
  return stops(scorer, cohort.key, () => {
    const peaks = distinct(gather(cohort.members, (e) => scorer.peak(e, Infinity))).filter((peak) => peak > -Infinity);
    const all = new Float64Array(peaks.length + 1);
    all[0] = scorer.monitor === null && peaks[0] > 0 ? 0 : justBelow(peaks.filter(Number.isFinite));
    all.set(
      peaks.map((peak) => roundedThreshold(scorer, cohort.episodes, peak)),
      1,
    );
    return all;
  });
}

/** The same in the logged column's sign, and rising in that. */
export function loggedThresholdsOf(scorer: Scorer, cohort: Cohort): Float64Array {
  return thresholdsOf(scorer, cohort)
    .map((threshold) => asLogged(scorer, threshold))
    .sort();
}
