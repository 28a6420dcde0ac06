import { mean, sampleVariance, sum } from "../basics/arrays";
import { type Clusters, sumOfSquares } from "./clusters";
import { meanAuc, type PlacedTask } from "./ranking";
import type { Weighting } from "./settings";
import { type RateRepeat, type Repeats, type Spread, spreadOfRanking, spreadOfRate, unbiased } from "./spread";
import { FEWEST_TO_COMPARE, wilson, Z } from "./statistics";
import { studentQuantile, twoSidedP } from "./student";

const NO_VARIANCE = 1e-18;
const NO_DIFFERENCE = 1e-12;

const degreesOf = (floor: number): number => Math.max(floor - 1, 1);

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

/** One source of variance, with its degrees of freedom. */
interface Part {
  variance: number;
  df: number;
}

const withinRepeats = ({ variance, floor }: Pick<Spread, "variance" | "floor">): Part => ({
  variance,
  df: degreesOf(floor),
});

/** Of the values' mean. */
const betweenRepeats = (values: number[]): Part => ({
  variance: (sampleVariance(values) ?? 0) / values.length,
  df: values.length - 1,
});

/** Independent parts together, by Welch and Satterthwaite. With no variance at all, the first part stands. */
function joined(parts: Part[]): Part {
  const varying = parts.filter(({ variance }) => variance >= NO_VARIANCE);
  if (varying.length < 2) return varying[0] ?? parts[0];
  const variance = sum(varying, (part) => part.variance);
  return { variance, df: variance ** 2 / sum(varying, (part) => part.variance ** 2 / part.df) };
}

/** The interval of the mean of some repeats' shares. The more they differ, the fewer trials they are worth. */
function intervalOver(shares: number[], within: Part, size: number): [number, number] {
  const [share, between] = [mean(shares), betweenRepeats(shares)];
  if (between.variance < NO_VARIANCE) return wilson(share, size);
  const { variance, df } = joined([within, between]);
  return wilson(share, Math.min(size, ((share * (1 - share)) / variance) * (Z / studentQuantile(df)) ** 2));
}

/** Each repeat must have an episode. One repeat gives `rateInterval`. */
export function meanRateInterval(repeats: RateRepeat[]): [number, number] {
  const rates = repeats.map(({ rate }) => rate);
  const spread = spreadOfRate(repeats);
  const most = Math.max(spread.floor, mean(repeats.map(({ episodes }) => episodes)));
  const size = Math.min(most, effectiveSize(mean(rates), spread.variance, spread.floor));
  return intervalOver(rates, withinRepeats(spread), size);
}

export interface Estimate {
  auc: number;
  se: number;
  /** Null when every pair ties. */
  interval: [number, number] | null;
}

/** All that the tests need of a ranking: each repeat's AUC, and what the episodes say of their mean. */
export interface Ranked {
  aucs: number[];
  spread: Spread;
  allTie: boolean;
}

const rankedOf = (repeats: Repeats, weighting: Weighting): Ranked => ({
  aucs: repeats.map((tasks) => meanAuc(tasks, weighting)),
  spread: spreadOfRanking(weighting, repeats),
  allTie: repeats.every((tasks) => tasks.every(({ ties, pairs }) => ties === pairs)),
});

function estimateFrom({ aucs, spread, allTie }: Ranked): Estimate {
  const auc = mean(aucs);
  const size = effectiveSize(auc, spread.variance, spread.floor);
  return {
    auc,
    se: Math.sqrt(spread.variance + betweenRepeats(aucs).variance),
    interval: allTie ? null : intervalOver(aucs, withinRepeats(spread), size),
  };
}

/** The mean AUC of some repeats, whose tasks must number their clusters alike. */
export const estimateMeanAuc = (repeats: Repeats, weighting: Weighting): Estimate =>
  estimateFrom(rankedOf(repeats, weighting));

export const estimateAuc = (tasks: PlacedTask[], weighting: Weighting): Estimate => estimateMeanAuc([tasks], weighting);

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

/** What two sides share: nothing, their episodes, or their episodes and also their repeats, one by one. */
export type Pairing = "none" | "episodes" | "repeats";

/** Two rankings on one benchmark, with all that a test of their difference needs. */
export interface Contrast extends Part, Pick<Spread, "fewest" | "heaviestPair"> {
  aucs: [number, number];
  /** Of each side's repeats. */
  repeats: number[][];
  down: number;
  up: number;
}

export function contrastOf(first: Repeats, second: Repeats, weighting: Weighting, pairing: Pairing): Contrast {
  const sides = [first, second].map((repeats) => rankedOf(repeats, weighting));
  const spreads = pairing === "none" ? sides.map(({ spread }) => spread) : [spreadOfRanking(weighting, first, second)];
  return contrastFrom(sides, spreads, pairing);
}

/** `spreads` are those of the difference's independent parts. */
export function contrastFrom(sides: Ranked[], spreads: Spread[], pairing: Pairing): Contrast {
  const aucs = sides.map((side) => side.aucs);
  const [a, b] = sides.map(estimateFrom);
  const between = pairing === "repeats" ? [aucs[0].map((auc, k) => auc - aucs[1][k])] : aucs;
  const whole = joined([...spreads.map(withinRepeats), ...between.map(betweenRepeats)]);
  return {
    ...whole,
    ...margins(a, b, whole.variance),
    aucs: [a.auc, b.auc],
    repeats: aucs,
    fewest: Math.min(...spreads.map(({ fewest }) => fewest)),
    heaviestPair: Math.max(...spreads.map(({ heaviestPair }) => heaviestPair)),
  };
}

/** A figure of each repeat, by its label, on each benchmark. */
export type ByRepeat = Map<string, number>[];

/**
 * The squared margin that the sum over benchmarks gains where a repeat is lucky on several of them. It keeps the t of
 * its few repeats: pooled degrees of freedom would be highest just where those repeats agree by chance.
 */
function lastingLuck(benchmarks: ByRepeat): number {
  const pairs = benchmarks.flatMap((a, i) =>
    benchmarks.slice(0, i).flatMap((b) => {
      const shared = [...a.keys()].filter((label) => b.has(label));
      if (shared.length < 2) return [];
      const [x, y] = [a, b].map((own) => shared.map((label) => own.get(label) as number));
      const [centreX, centreY] = [mean(x), mean(y)];
      const covariance = sum([...x.keys()], (k) => (x[k] - centreX) * (y[k] - centreY)) / (shared.length - 1);
      return [{ variance: (2 * covariance * shared.length) / (a.size * b.size), df: shared.length - 1 }];
    }),
  );
  const between = sum(pairs, (pair) => pair.variance);
  if (between < NO_VARIANCE) return 0;
  // A shared luck fills all B² terms of the sum's variance, and the covariances are B(B - 1) of them.
  const whole = (between * benchmarks.length) / (benchmarks.length - 1);
  return whole * studentQuantile(Math.min(...pairs.map(({ df }) => df))) ** 2;
}

/**
 * The mean difference over benchmarks with their own episodes. `repeated` are the figures whose repeats may serve
 * several. The bound that faces zero comes from the standard error of the test, so the interval and p always agree.
 */
export function meanDifference(contrasts: Contrast[], repeated: ByRepeat[] = []): Difference {
  const lasting = sum(repeated, lastingLuck);
  const difference = mean(contrasts.map(({ aucs }) => aucs[0] - aucs[1]));
  const [isAbove, isBelow] = [difference >= NO_DIFFERENCE, difference <= -NO_DIFFERENCE];
  const own = contrasts.map(({ variance, df, down, up, heaviestPair }) => {
    const near = isAbove ? down : isBelow ? up : Math.max(down, up);
    return { variance: Math.max(variance, heaviestPair ** 2, (near / studentQuantile(df)) ** 2), df };
  });
  const { variance, df } = joined(own);
  const se = Math.sqrt(variance + lasting / studentQuantile(df) ** 2) / contrasts.length;
  if (contrasts.some(({ fewest }) => fewest < FEWEST_TO_COMPARE)) return { difference, se, interval: null, p: null };
  const near = studentQuantile(df) * se;
  const far = (side: "down" | "up"): number =>
    Math.sqrt(sum(contrasts, (one) => one[side] ** 2) + lasting) / contrasts.length;
  const [low, high] = [difference - (isBelow ? far("down") : near), difference + (isAbove ? far("up") : near)];
  return { difference, se, interval: [withinOne(low), withinOne(high)], p: twoSidedP(difference / se, df) };
}

/** Paired: both monitors are placed on the same episodes of the same tasks. */
export const compareAucs = (first: PlacedTask[], second: PlacedTask[], weighting: Weighting): Difference =>
  meanDifference([contrastOf([first], [second], weighting, "repeats")]);
