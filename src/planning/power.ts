import { firstPassing, mean } from "../basics/arrays";
import { clamp } from "../basics/clamp";
import type { Weighting } from "../metrics/settings";
import { FEWEST_TO_COMPARE } from "../metrics/statistics";
import { contrastFrom, type Difference, meanDifference } from "../metrics/uncertainty";
import type { Expected } from "../protocol/schema";
import { verdictOf } from "../report/primary-test";
import { Draws, normalShare, probit } from "./draws";
import { type Size, type Suite, suiteSimulator } from "./suite";
import { drawWorld } from "./world";

/** All that a ranking test's power depends on, but for the episodes of each task. */
export interface Design {
  tasks: number;
  expected: Expected;
  level: number;
  weighting: Weighting;
}

/** The report's own test of the two AUCs' difference. */
export function testOf({ aucs, variances, ...counts }: Suite, againstTimer: boolean): Difference {
  const [first, second, paired] = variances.map((variance) => ({ ...counts, variance }));
  const sides = [
    { aucs: [aucs[0]], spread: first, allTie: false },
    { aucs: [aucs[1]], spread: second, allTie: againstTimer },
  ];
  return meanDifference([contrastFrom(sides, [paired], "repeats")]);
}

/** A suite with the AUCs that it was drawn from. */
type Drawn = Suite & { truth: number[] };

/** A suite with this many episodes of the rarer outcome, in all and in each task, behaves like any larger one. */
const ENOUGH = { inAll: 80, inTask: 20 };

/** The size that is simulated in place of a plan's. */
function standIn({ tasks, expected: { failureRate } }: Design, planned: number): Size {
  const rarer = Math.min(failureRate, 1 - failureRate);
  const episodes = Math.min(planned, Math.ceil(Math.max(ENOUGH.inTask, ENOUGH.inAll / tasks) / rarer));
  // An episode counts only where its task has the other outcome too.
  const counting = episodes * rarer * (1 - rarer ** (episodes - 1));
  return { tasks: Math.min(tasks, Math.ceil(ENOUGH.inAll / counting)), episodes };
}

/**
 * The suites as they would be `times` as large, and with `spread` times the variance of normal peaks. Every error
 * shrinks by the root of the one and grows by that of the other, and the counts grow.
 */
function rescaled(suites: Drawn[], times: number, spread: number): Suite[] {
  if (times === 1 && spread === 1) return suites;
  const usual = [0, 1, 2].map((i) => mean(suites.map(({ variances }) => variances[i])));
  const towards = (centre: number, value: number, by: number): number => centre + (value - centre) / Math.sqrt(by);
  const auc = (truth: number, drawn: number): number => clamp(towards(truth, drawn, times / spread), [0, 1]);
  return suites.map(({ aucs, truth, variances, floor, fewest, heaviestPair }) => ({
    aucs: [auc(truth[0], aucs[0]), auc(truth[1], aucs[1])],
    variances: variances.map(
      (variance, i) => (towards(usual[i], variance, times) * spread) / times,
    ) as Suite["variances"],
    floor: floor * times,
    fewest: fewest * times,
    heaviestPair: heaviestPair / times,
  }));
}

const BATCH = 250;
/** Simulating stops at this standard error of the power, or after so many episodes. */
const EFFORTS = {
  exact: { error: 0.006, episodes: 2e6 },
  rough: { error: 0.013, episodes: 4e5 },
};

/** A rough power is for a point that only shapes the curve. It rests on the first of the exact one's suites. */
export type Effort = keyof typeof EFFORTS;

/** Power is simulated at 2, 3, 4, 6, 8, 12, … episodes a task. */
export const anchorAt = (step: number): number => 2 ** Math.floor(step / 2) * (2 + (step % 2));

/** The chance that the primary test says "better", by the episodes of each task. Seeded, so it always gives the same. */
export function powerCurve(design: Design): (episodesPerTask: number, effort?: Effort) => number {
  const { tasks, expected, level, weighting } = design;
  const againstTimer = expected.againstAuc === undefined;
  const spread = expected.pilot?.spread ?? 1;
  const batches = new Map<string, Drawn[]>();

  function batchOf(size: Size, batch: number): Drawn[] {
    const key = [size.tasks, size.episodes, batch].join();
    if (batches.has(key)) return batches.get(key) as Drawn[];
    const simulate = suiteSimulator(size, weighting, againstTimer ? 1 : 2);
    const drawn: Drawn[] = [];
    for (let i = 0; i < BATCH; i++) {
      const pair = (batch * BATCH + i) >> 1;
      const draws = new Draws(pair, i % 2 ? -1 : 1);
      const world = drawWorld(expected, draws);
      const suite = simulate(world, draws, pair * size.tasks);
      if (suite) drawn.push({ ...suite, truth: [world.aucs[0], world.aucs[1] ?? 0.5] });
    }
    batches.set(key, drawn);
    return drawn;
  }

  function isBetter(suite: Suite): boolean {
    if (suite.fewest < FEWEST_TO_COMPARE || suite.aucs[0] <= suite.aucs[1]) return false;
    // With two digits, the degrees of freedom come again, and their t quantile is known.
    const floor = Number(suite.floor.toPrecision(2));
    return verdictOf(testOf({ ...suite, floor }, againstTimer), level) === "better";
  }

  function simulated(episodes: number, effort: (typeof EFFORTS)[Effort]): number {
    const size = standIn(design, episodes);
    const each = size.tasks * size.episodes;
    let [wins, suites] = [0, 0];
    const isPrecise = (): boolean => {
      const share = (wins + 1) / (suites + 2);
      // Near one half, mirrored pairs mostly split, which takes away that much of the variance.
      const mirrored = each < 100 ? 0 : Math.min(share, 1 - share) ** 2 / 2;
      return (share * (1 - share) - mirrored) / suites < effort.error ** 2;
    };
    do {
      wins += rescaled(batchOf(size, suites / BATCH), (tasks * episodes) / each, spread).filter(isBetter).length;
      suites += BATCH;
    } while (!isPrecise() && suites * each < effort.episodes);
    return wins / suites;
  }

  const anchors: Record<Effort, number[]> = { exact: [], rough: [] };
  return (episodes, effort = "exact") => {
    const atAnchor = (step: number): number => {
      anchors[effort][step] ??= simulated(anchorAt(step), EFFORTS[effort]);
      return anchors[effort][step];
    };
    if (episodes < 2 || tasks * episodes < 2 * FEWEST_TO_COMPARE) return 0;
    const step = firstPassing(0, 64, (at) => anchorAt(at) >= episodes);
    if (anchorAt(step) === episodes) return atAnchor(step);
    // Between anchors, the probit of power grows evenly with the root of the episodes.
    const [from, to] = [anchorAt(step - 1), anchorAt(step)].map(Math.sqrt);
    const [low, high] = [atAnchor(step - 1), atAnchor(step)].map(probit);
    return normalShare(low + ((high - low) * (Math.sqrt(episodes) - from)) / (to - from));
  };
}
