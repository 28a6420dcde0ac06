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

/** Calls `visit` for each distinct peak, from the highest down, with how many of each outcome have it. */
export function eachPeak(peaks: ByOutcome, visit: (peak: number, failures: number, successes: number) => void): void {
  const [failures, successes] = [peaks.failures.toSorted(), peaks.successes.toSorted()];
  let f = failures.length;
  let s = successes.length;
  while (f > 0 || s > 0) {
    const peak = Math.max(f > 0 ? failures[f - 1] : -Infinity, s > 0 ? successes[s - 1] : -Infinity);
    const fromF = f;
    const fromS = s;
    while (f > 0 && failures[f - 1] === peak) f--;
    while (s > 0 && successes[s - 1] === peak) s--;
    visit(peak, fromF - f, fromS - s);
  }
}

export type PairCount = Pick<Placements, "wins" | "pairs">;

/** Enough for an AUC without an interval, and faster than `place`. */
export function countPairs(peaks: ByOutcome): PairCount {
  let [wins, lower] = [0, peaks.successes.length];
  eachPeak(peaks, (_, failures, successes) => {
    lower -= successes;
    wins += failures * (lower + successes / 2);
  });
  return { wins, pairs: peaks.failures.length * peaks.successes.length };
}

export function place(peaks: ByOutcome): Placements {
  const [failures, successes] = [peaks.failures.toSorted(), peaks.successes.toSorted()];
  let ties = 0;
  const beatenAmong = (sorted: Float64Array) => (peak: number) => {
    const below = countBelow(sorted, peak);
    const upTo = countUpTo(sorted, peak);
    ties += (upTo - below) / 2;
    return (below + upTo) / 2;
  };
  const beaten = {
    failures: peaks.failures.map(beatenAmong(successes)),
    successes: peaks.successes.map(beatenAmong(failures)),
  };
  return toPlacements(beaten, ties);
}
