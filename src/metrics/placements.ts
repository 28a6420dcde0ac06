import { countBelow, countUpTo, gather } from "../basics/arrays";
import type { Outcomes } from "./cohort";
import type { Scorer } from "./scorer";

/** A value for each failure and each success. */
export interface ByOutcome {
  failures: Float64Array;
  successes: Float64Array;
}

/** For each episode of a task, the mean result of its own pairs: 1 where the failure is higher, 1/2 for a tie. */
export interface Placements extends ByOutcome {
  /** The sum of all pairs' results. It is a multiple of 1/2, so sums of it are exact. */
  wins: number;
  pairs: number;
  ties: number;
}

export function peaksOf(scorer: Scorer, { failures, successes }: Outcomes, cutoff: number): ByOutcome {
  const peak = (e: number): number => scorer.peak(e, cutoff);
  return { failures: gather(failures, peak), successes: gather(successes, peak) };
}

/** `beaten` holds, for each episode, how many of the other outcome it is above, a tie counting one half. */
export function toPlacements(beaten: ByOutcome, ties: number): Placements {
  const [m, n] = [beaten.failures.length, beaten.successes.length];
  return {
    failures: beaten.failures.map((count) => count / n),
    successes: beaten.successes.map((count) => (m - count) / m),
    wins: beaten.failures.reduce((sum, count) => sum + count, 0),
    pairs: m * n,
    ties,
  };
}

export type PairCount = Pick<Placements, "wins" | "pairs">;

export function countSorted(failures: Float64Array, successes: Float64Array): PairCount {
  let [wins, below, upTo] = [0, 0, 0];
  for (let f = 0; f < failures.length; f++) {
    while (below < successes.length && successes[below] < failures[f]) below++;
    if (upTo < below) upTo = below;
    while (upTo < successes.length && successes[upTo] === failures[f]) upTo++;
    wins += (below + upTo) / 2;
  }
  return { wins, pairs: failures.length * successes.length };
}

/** Enough for an AUC without an interval, and faster than `place`. */
export const countPairs = ({ failures, successes }: ByOutcome): PairCount =>
  countSorted(failures.toSorted(), successes.toSorted());

export function place(peaks: ByOutcome): Placements {
  const [failures, successes] = [peaks.failures.toSorted(), peaks.successes.toSorted()];
  let ties = 0;
  const beatenAmong = (sorted: Float64Array) => (peak: number) => {
    const below = countBelow(sorted, peak);
    const upTo = sorted[below] === peak ? countUpTo(sorted, peak) : below;
    ties += (upTo - below) / 2;
    return (below + upTo) / 2;
  };
  const beaten = {
    failures: peaks.failures.map(beatenAmong(successes)),
    successes: peaks.successes.map(beatenAmong(failures)),
  };
  return toPlacements(beaten, ties);
}
