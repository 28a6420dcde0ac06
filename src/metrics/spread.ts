import { mean, sum } from "../basics/arrays";
import { meanAuc, type PlacedTask, weightOf } from "./ranking";
import type { Weighting } from "./settings";
import type { ClusteredTask } from "./shared-clusters";

/** Each repeat's ranked tasks. A run on its own is one repeat. */
export type Repeats = PlacedTask[][];

/** What the episodes say of a figure's uncertainty. */
export interface Spread {
  variance: number;
  /** The effective number of clusters of the rarer outcome. */
  floor: number;
  /** Their plain number. */
  fewest: number;
  /** How far one pair can move the figure. */
  heaviestPair: number;
}

export const unbiased = (clusters: number): number => clusters / Math.max(clusters - 1, 1);

/** Episodes' shares of a figure and their pulls on it, summed by cluster over all tasks and repeats. */
class ClusterSums {
  readonly shares: Float64Array;
  readonly pulls: Float64Array;
  private readonly starts = new Map<string, number>();

  constructor(tasks: ClusteredTask[]) {
    let count = 0;
    for (const { name, clusters } of tasks) {
      if (this.starts.has(name)) continue;
      this.starts.set(name, count);
      count += clusters.count;
    }
    this.shares = new Float64Array(count);
    this.pulls = new Float64Array(count);
  }

  /** `values` are those of the task's episodes from position `from` on. One that is NaN takes no part. */
  add(task: ClusteredTask, from: number, values: Float64Array, centre: number, share: number, pull: number): void {
    const [start, { of }] = [this.starts.get(task.name) as number, task.clusters];
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      this.shares[start + of[from + i]] += share;
      this.pulls[start + of[from + i]] += pull * (values[i] - centre);
    }
  }

  get count(): number {
    return this.shares.reduce((count, share) => count + Number(share > 0), 0);
  }

  get floor(): number {
    return 1 / squares(this.shares);
  }
}

function squares(values: Float64Array): number {
  let total = 0;
  for (const value of values) total += value * value;
  return total;
}

/**
 * Of the mean AUC of the first repeats, less that of the second. Placements are centred on their repeat's overall
 * figure, not on their task's: a task with one failure would otherwise add no variance at all.
 */
export function spreadOfRanking(weighting: Weighting, ...sides: [Repeats] | [Repeats, Repeats]): Spread {
  const all = sides.flat(2);
  const [failures, successes] = [new ClusterSums(all), new ClusterSums(all)];
  const heaviest = sides.flatMap((repeats, side) =>
    repeats.map((tasks) => {
      const [centre, total] = [meanAuc(tasks, weighting), sum(tasks, (task) => weightOf(task, weighting))];
      for (const task of tasks) {
        const weight = weightOf(task, weighting) / total / repeats.length;
        const [share, pull] = [weight / sides.length, side === 0 ? weight : -weight];
        const [m, n] = [task.failures.length, task.successes.length];
        failures.add(task, 0, task.failures, centre, share / m, pull / m);
        successes.add(task, m, task.successes, centre, share / n, pull / n);
      }
      return tasks.reduce((most, task) => Math.max(most, weightOf(task, weighting) / total / task.pairs), 0);
    }),
  );
  const counts = [failures.count, successes.count];
  const [ofFailure, ofSuccess] = counts.map((count) => Math.sqrt(unbiased(count)));
  return {
    variance: squares(failures.pulls.map((pull, c) => ofFailure * pull + ofSuccess * successes.pulls[c])),
    floor: Math.min(failures.floor, successes.floor),
    fewest: Math.min(...counts),
    heaviestPair: mean(heaviest),
  };
}

export interface RateRepeat {
  rate: number;
  /** How many count toward it. */
  episodes: number;
  /** `hits` has 1 or 0 for each episode that counts, and NaN for the others. */
  tasks: (ClusteredTask & { hits: Float64Array })[];
}

export function spreadOfRate(repeats: RateRepeat[]): Pick<Spread, "variance" | "floor"> {
  const sums = new ClusterSums(repeats.flatMap(({ tasks }) => tasks));
  for (const { rate, episodes, tasks } of repeats) {
    const share = 1 / episodes / repeats.length;
    for (const task of tasks) sums.add(task, 0, task.hits, rate, share, share);
  }
  return { variance: unbiased(sums.count) * squares(sums.pulls), floor: sums.floor };
}
