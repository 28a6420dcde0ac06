import { mean, median } from "../basics/arrays";
import { type EpisodeKey, type Episodes, keyOf, type OnsetEdit } from "../run/episodes";
import { matchEdits } from "./edits";

/** One failure that both have reviewed. Null stands for no onset. */
export interface Pairing {
  key: EpisodeKey;
  ours: number | null;
  theirs: number | null;
}

export interface Agreement {
  /** Of the failures that both have reviewed, by who saw an onset. */
  counts: Record<"both" | "neither" | "onlyOurs" | "onlyTheirs", number>;
  /** Over those where both did: the median and the 90th percentile of the distance, and the mean of theirs less ours. */
  gaps: { median: number; ninetieth: number; bias: number; equal: number } | null;
  /** Where they differ most. Those that only one of them saw come first. */
  furthest: Pairing[];
}

const LISTED = 5;

/** How far two reviews of the same failures agree. */
export function agreementOf(episodes: Episodes, failures: number[], ours: OnsetEdit[], theirs: OnsetEdit[]): Agreement {
  const [own, other] = [ours, theirs].map((edits) => matchEdits(episodes, edits).byEpisode);
  const pairs = failures.flatMap((e): Pairing[] => {
    const [a, b] = [own.get(e), other.get(e)];
    return a && b ? [{ key: keyOf(episodes, e), ours: a.onset, theirs: b.onset }] : [];
  });
  const seenBy = (byUs: boolean, byThem: boolean): Pairing[] =>
    pairs.filter((pair) => (pair.ours !== null) === byUs && (pair.theirs !== null) === byThem);
  const gapOf = (pair: Pairing): number => Number(((pair.theirs ?? 0) - (pair.ours ?? 0)).toFixed(6));
  const both = seenBy(true, true).sort((a, b) => Math.abs(gapOf(a)) - Math.abs(gapOf(b)));
  const distances = both.map((pair) => Math.abs(gapOf(pair)));
  const [onlyOurs, onlyTheirs] = [seenBy(true, false), seenBy(false, true)];
  return {
    counts: {
      both: both.length,
      neither: seenBy(false, false).length,
      onlyOurs: onlyOurs.length,
      onlyTheirs: onlyTheirs.length,
    },
    gaps:
      both.length === 0
        ? null
        : {
            median: median(distances),
            ninetieth: distances[Math.ceil((9 * both.length) / 10) - 1],
            bias: mean(both.map(gapOf)),
            equal: distances.filter((distance) => distance === 0).length,
          },
    furthest: [...onlyOurs, ...onlyTheirs, ...both.filter(gapOf).reverse()].slice(0, LISTED),
  };
}
