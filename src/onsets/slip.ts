import { countBelow } from "../basics/arrays";
import type { RuleLimits } from "./limits";
import type { Moment } from "./onsets";
import { lasts, median, momentOf, type Track, unseenBefore } from "./track";

/** The fewest poses among which one bad pose is outvoted. */
export const FEWEST_POSES = 3;
/** Where poses are missing, a hold may span so few that two bad ones would decide. */
const FEWEST_ACROSS_GAPS = 5;
const MOST_EXTRA_POSES = 6;

/**
 * The held object's distance from the hand: the median over the steady stretch. Where that has too few poses, or
 * they disagree, the next ones of the grasp join them. Null if the grasp has none.
 */
export function referenceReach(
  reach: Track,
  steady: [number, number],
  release: number,
  limits: RuleLimits,
): number | null {
  const [from, held, released] = [...steady, release].map((moment) => countBelow(reach.time, moment));
  if (from >= released) return null;
  const due = Math.min(FEWEST_ACROSS_GAPS, Math.round(limits.hold / reach.period));
  const first = Math.min(released, Math.max(held + 1, from + Math.max(FEWEST_POSES, due)));
  const last = Math.min(released, first + MOST_EXTRA_POSES);
  for (let to = first; ; to++) {
    const distances = reach.columns[0].subarray(from, to);
    const middle = median(distances);
    const agreeing = distances.filter((distance) => Math.abs(distance - middle) <= limits.slipDistance / 2).length;
    if (to === last || 2 * agreeing > distances.length) return middle;
  }
}

/** When the object's distance from the hand first left `reference` for long enough, between `held` and `release`. */
export function findSlide(
  reach: Track,
  reference: number,
  held: number,
  release: number,
  limits: RuleLimits,
): Moment | null {
  const { time } = reach;
  const [distances] = reach.columns;
  const released = countBelow(time, release);
  let first = countBelow(time, held);
  let broken = false;
  // Any object leaves the hand after its release, which must not lend weight to one bad pose just before it.
  for (let i = first; i < time.length && first + 1 < released; i++) {
    if (Math.abs(distances[i] - reference) <= limits.slipDistance) {
      first = i + 1;
      continue;
    }
    const poses = i - first + 1;
    broken = poses > 1 && (broken || unseenBefore(reach, i));
    const lasted = lasts(time[first], time[i], limits.hold) && (!broken || poses >= FEWEST_ACROSS_GAPS);
    if (lasted || (i === time.length - 1 && poses >= FEWEST_POSES)) return momentOf(reach, first, held);
  }
  return null;
}
