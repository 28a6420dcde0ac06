import type { Placements } from "./placements";
import { meanAuc, weightOf } from "./ranking";
import type { Weighting } from "./settings";
import { wilson, Z } from "./statistics";
import { studentQuantile, twoSidedP } from "./student";

/** With fewer failures or successes than this, a comparison has no interval and no p. */
export const FEWEST_TO_COMPARE = 5;

function squaredDistance(values: Float64Array, centre: number): number {
  let sum = 0;
  for (const value of values) sum += (value - centre) ** 2;
  return sum;
}

/**
 * Placements are centred on the overall figure, not on their task's: a task with one failure would otherwise add no
 * variance at all. `floor` is the effective number of episodes of the rarer outcome.
 */
function spread(tasks: Placements[], weighting: Weighting, centre: number) {
  const total = tasks.reduce((sum, task) => sum + weightOf(task, weighting), 0);
  const sides = (["failures", "successes"] as const).map((outcome) => {
    let [count, squares, inverseSize] = [0, 0, 0];
    for (const task of tasks) {
      const [weight, { length }] = [weightOf(task, weighting) / total, task[outcome]];
      count += length;
      squares += (weight / length) ** 2 * squaredDistance(task[outcome], centre);
      inverseSize += weight ** 2 / length;
    }
    return { count, variance: (count / Math.max(count - 1, 1)) * squares, size: 1 / inverseSize };
  });
  const floor = Math.min(sides[0].size, sides[1].size);
  return {
    variance: sides[0].variance + sides[1].variance,
    floor,
    df: Math.max(floor - 1, 1),
    fewest: Math.min(sides[0].count, sides[1].count),
    heaviestPair: tasks.reduce((most, task) => Math.max(most, weightOf(task, weighting) / total / task.pairs), 0),
  };
}

export interface Estimate {
  auc: number;
  se: number;
  /** Null when every pair ties. */
  interval: [number, number] | null;
}

export function estimateAuc(tasks: Placements[], weighting: Weighting): Estimate {
  const auc = meanAuc(tasks, weighting);
  const { variance, floor, df } = spread(tasks, weighting, auc);
  const se = Math.sqrt(variance);
  if (tasks.every(({ ties, pairs }) => ties === pairs)) return { auc, se, interval: null };
  const fromVariance = variance < 1e-18 ? 0 : ((auc * (1 - auc)) / variance) * (Z / studentQuantile(df)) ** 2;
  return { auc, se, interval: wilson(auc, Math.max(floor, fromVariance)) };
}

export interface Difference {
  difference: number;
  se: number;
  interval: [number, number] | null;
  p: number | null;
}

/** Paired: both monitors are placed on the same episodes of the same tasks. */
export function compareAucs(first: Placements[], second: Placements[], weighting: Weighting): Difference {
  const difference = meanAuc(first, weighting) - meanAuc(second, weighting);
  const differences = first.map((task, t) => ({
    ...task,
    failures: task.failures.map((value, i) => value - second[t].failures[i]),
    successes: task.successes.map((value, i) => value - second[t].successes[i]),
  }));
  const { variance, df, fewest, heaviestPair } = spread(differences, weighting, difference);
  const se = Math.max(Math.sqrt(variance), heaviestPair);
  if (fewest < FEWEST_TO_COMPARE) return { difference, se, interval: null, p: null };
  const margin = studentQuantile(df) * se;
  const interval: [number, number] = [Math.max(-1, difference - margin), Math.min(1, difference + margin)];
  return { difference, se, interval, p: twoSidedP(difference / se, df) };
}
