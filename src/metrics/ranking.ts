import { concat } from "../basics/arrays";
import { createCache } from "./cache";
import type { Cohort, CohortTask } from "./cohort";
import { placeMatched } from "./matched-pairs";
import { countPairs, countSorted, type PairCount, type Placements, peaksOf, place } from "./placements";
import type { Scorer } from "./scorer";
import type { RankingWindow, Weighting } from "./settings";
import { type ClusteredTask, clustersIn } from "./shared-clusters";
import { cutoffOf, HORIZONS } from "./windows";

export interface PlacedTask extends Placements, ClusteredTask {}

const placements = createCache<PlacedTask[]>(8);

/** One for each ranked task. */
export function placementsOf(scorer: Scorer, cohort: Cohort, name: RankingWindow): PlacedTask[] {
  return placements(scorer, cohort.key + name, () =>
    cohort.ranked.map((task) => {
      const cutoff = cutoffOf(cohort, task, name);
      const placed =
        cutoff === null ? placeMatched(scorer, task, cohort.episodes.end) : place(peaksOf(scorer, task, cutoff));
      return { ...placed, name: task.name, clusters: clustersIn(cohort, task) };
    }),
  );
}

/** The same episodes as chance places them. */
export const allTied = (task: PlacedTask): PlacedTask => ({
  ...task,
  failures: task.failures.map(() => 0.5),
  successes: task.successes.map(() => 0.5),
  wins: task.pairs / 2,
  ties: task.pairs,
});

export const weightOf = ({ pairs }: PairCount, weighting: Weighting): number => (weighting === "pairs" ? pairs : 1);

/** Divides once, at the end, so that tasks which are all at 1/2 give exactly 1/2. There must be a task. */
export function meanAuc(tasks: PairCount[], weighting: Weighting): number {
  let [sum, weights] = [0, 0];
  for (const task of tasks) {
    sum += weighting === "pairs" ? task.wins : task.wins / task.pairs;
    weights += weightOf(task, weighting);
  }
  return sum / weights;
}

/** The overall AUC alone, which is faster than placing each episode. */
export function withinAuc(scorer: Scorer, cohort: Cohort, name: RankingWindow, weighting: Weighting): number | null {
  const counts =
    name === "matched-pairs"
      ? placementsOf(scorer, cohort, name)
      : cohort.ranked.map((task) => countPairs(peaksOf(scorer, task, cutoffOf(cohort, task, name) as number)));
  return counts.length > 0 ? meanAuc(counts, weighting) : null;
}

const horizons = createCache<number[]>(1);

/** A ranked task's pairs at each of `HORIZONS`. */
export function countAtHorizons(scorer: Scorer, cohort: Cohort, task: CohortTask): PairCount[] {
  const cutoffs = horizons(task, "", () => HORIZONS.map((x) => cutoffOf(cohort, task, `horizon:${x}`) as number));
  const [failures, successes] = [task.failures, task.successes].map((own) => scorer.sortedPeaks(own, cutoffs));
  return cutoffs.map((_, k) => countSorted(failures[k], successes[k]));
}

/** All tasks as one, each episode cut at its task's cutoff. Tasks with no cutoff are left out. */
export function pooledAuc(scorer: Scorer, cohort: Cohort, name: RankingWindow): number | null {
  const peaks = cohort.tasks.flatMap((task) => {
    const cutoff = cutoffOf(cohort, task, name);
    return cutoff === null ? [] : [peaksOf(scorer, task, cutoff)];
  });
  const { wins, pairs } = countPairs({
    failures: concat(peaks.map(({ failures }) => failures)),
    successes: concat(peaks.map(({ successes }) => successes)),
  });
  return pairs > 0 ? wins / pairs : null;
}
