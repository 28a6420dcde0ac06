import { sum } from "../basics/arrays";
import { type Clusters, sumOfSquares } from "./clusters";
import { meanAuc, type PlacedTask, weightOf } from "./ranking";
import type { Weighting } from "./settings";
import { wilson, Z } from "./statistics";
import { studentQuantile, twoSidedP } from "./student";

/** With fewer clusters than this that hold a failure, or a success, a comparison has no interval and no p. */
export const FEWEST_TO_COMPARE = 5;

const NO_VARIANCE = 1e-18;
const NO_DIFFERENCE = 1e-12;

const degreesOf = (floor: number): number => Math.max(floor - 1, 1);
const unbiased = (clusters: number): number => clusters / Math.max(clusters - 1, 1);

/** How many independent trials a share with this variance is worth: at least `floor`. */
function effectiveSize(share: number, variance: number, floor: number): number {
  if (variance < NO_VARIANCE) return floor;
  return Math.max(floor, ((share * (1 - share)) / variance) * (Z / studentQuantile(degreesOf(floor))) ** 2);
}

/** The same for the share of some episodes that are hits. `isHit` takes a position among them. */
export function sizeOfRate(clusters: Clusters, share: number, isHit: (position: number) => boolean): number {
  const n = clusters.of.length;
  if (clusters.count === n) return n;
  const variance = unbiased(clusters.count) * sumOfSquares(clusters, (i) => (Number(isHit(i)) - share) / n);
  return Math.min(n, effectiveSize(share, variance, (n * n) / sumOfSquares(clusters, () => 1)));
}

/** Null with no episode. */
export function rateInterval(
  clusters: Clusters,
  hits: number,
  isHit: (position: number) => boolean,
): [number, number] | null {
  const n = clusters.of.length;
  return n > 0 ? wilson(hits / n, sizeOfRate(clusters, hits / n, isHit)) : null;
}

/**
 * Placements are centred on the overall figure, not on their task's: a task with one failure would otherwise add no
 * variance at all. `floor` is the effective number of clusters of the rarer outcome. No cluster spans two tasks.
 */
function spread(tasks: PlacedTask[], weighting: Weighting, centre: number) {
  const total = sum(tasks, (task) => weightOf(task, weighting));
  const weight = (task: PlacedTask): number => weightOf(task, weighting) / total;
  const sides = (["failures", "successes"] as const).map((outcome) => ({
    count: sum(tasks, ({ clusters }) => clusters[outcome].count),
    size:
      1 /
      sum(tasks, (task) => (weight(task) / task[outcome].length) ** 2 * sumOfSquares(task.clusters[outcome], () => 1)),
  }));
  const [ofFailure, ofSuccess] = sides.map(({ count }) => Math.sqrt(unbiased(count)));
  const variance = sum(tasks, (task) => {
    const { failures, successes, clusters } = task;
    const [m, n] = [failures.length, successes.length];
    const pull = (i: number): number =>
      i < m ? (ofFailure * (failures[i] - centre)) / m : (ofSuccess * (successes[i - m] - centre)) / n;
    return weight(task) ** 2 * sumOfSquares(clusters.both, pull);
  });
  return {
    variance,
    floor: Math.min(sides[0].size, sides[1].size),
    fewest: Math.min(sides[0].count, sides[1].count),
    heaviestPair: tasks.reduce((most, task) => Math.max(most, weight(task) / task.pairs), 0),
  };
}

export interface Estimate {
  auc: number;
  se: number;
  /** Null when every pair ties. */
  interval: [number, number] | null;
}

export function estimateAuc(tasks: PlacedTask[], weighting: Weighting): Estimate {
  const auc = meanAuc(tasks, weighting);
  const { variance, floor } = spread(tasks, weighting, auc);
  const allTie = tasks.every(({ ties, pairs }) => ties === pairs);
  return { auc, se: Math.sqrt(variance), interval: allTie ? null : wilson(auc, effectiveSize(auc, variance, floor)) };
}

export interface Difference {
  difference: number;
  se: number;
  interval: [number, number] | null;
  p: number | null;
}

const withinOne = (value: number): number => Math.max(-1, Math.min(1, value));

/** How far a difference may lie below and above its estimate, going by the two intervals and their correlation. */
function margins(a: Estimate, b: Estimate, variance: number): { down: number; up: number } {
  const varies = Math.min(a.se, b.se) ** 2 >= NO_VARIANCE;
  const r = varies ? withinOne((a.se ** 2 + b.se ** 2 - variance) / (2 * a.se * b.se)) : 0;
  const join = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x + y * y - 2 * r * x * y));
  const [[lowA, highA], [lowB, highB]] = [a, b].map(({ auc, interval }) => interval ?? [auc, auc]);
  return { down: join(a.auc - lowA, highB - b.auc), up: join(highA - a.auc, b.auc - lowB) };
}

/**
 * Paired: both monitors are placed on the same episodes of the same tasks. The bound that faces zero comes from the
 * standard error of the test, so the interval and p always agree.
 */
export function compareAucs(first: PlacedTask[], second: PlacedTask[], weighting: Weighting): Difference {
  const [a, b] = [estimateAuc(first, weighting), estimateAuc(second, weighting)];
  const difference = a.auc - b.auc;
  const differences = first.map((task, t) => ({
    ...task,
    failures: task.failures.map((value, i) => value - second[t].failures[i]),
    successes: task.successes.map((value, i) => value - second[t].successes[i]),
  }));
  const { variance, floor, fewest, heaviestPair } = spread(differences, weighting, difference);
  const { down, up } = margins(a, b, variance);
  const [isAbove, isBelow] = [difference >= NO_DIFFERENCE, difference <= -NO_DIFFERENCE];
  const q = studentQuantile(degreesOf(floor));
  const near = isAbove ? down : isBelow ? up : Math.max(down, up);
  const se = Math.max(Math.sqrt(variance), heaviestPair, near / q);
  if (fewest < FEWEST_TO_COMPARE) return { difference, se, interval: null, p: null };
  const [low, high] = [difference - (isBelow ? down : q * se), difference + (isAbove ? up : q * se)];
  return {
    difference,
    se,
    interval: [withinOne(low), withinOne(high)],
    p: twoSidedP(difference / se, degreesOf(floor)),
  };
}
