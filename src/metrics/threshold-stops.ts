import { distinct, gather } from "../basics/arrays";
import { createCache } from "./cache";
import type { Cohort } from "./cohort";
import { asLogged, type Scorer } from "./scorer";

/** A short number a little under the lowest of the finite peaks. */
function justBelow(peaks: Float64Array): number {
  const [lowest = 1, highest = lowest] = [peaks.at(0), peaks.at(-1)];
  const margin = Math.max(highest / 100 - lowest / 100, Math.abs(lowest) / 1000) || 1;
  const rounded = Number((lowest - margin).toPrecision(4));
  return rounded < lowest ? rounded : lowest - margin;
}

const stops = createCache<Float64Array>(2);

/**
 * Every threshold at which an alarm count changes, oriented like the scorer and rising. At the first, every episode
 * with a score alarms; at the last, none does.
 */
export function thresholdsOf(scorer: Scorer, cohort: Cohort): Float64Array {
  return stops(scorer, cohort.key, () => {
    const peaks = distinct(gather(cohort.members, (e) => scorer.peak(e, Infinity))).filter((peak) => peak > -Infinity);
    const all = new Float64Array(peaks.length + 1);
    all[0] = scorer.monitor === null && peaks[0] > 0 ? 0 : justBelow(peaks.filter(Number.isFinite));
    all.set(peaks, 1);
    return all;
  });
}

/** The same in the logged column's sign, and rising in that. */
export function loggedThresholdsOf(scorer: Scorer, cohort: Cohort): Float64Array {
  return thresholdsOf(scorer, cohort)
    .map((threshold) => asLogged(scorer, threshold))
    .sort();
}
