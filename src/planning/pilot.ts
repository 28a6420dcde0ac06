import { mean } from "../basics/arrays";
import { clamp } from "../basics/clamp";
import { Refusal } from "../formats/refusal";
import { cohortOf } from "../metrics/cohort";
import { allTied, placementsOf } from "../metrics/ranking";
import { scorerOf } from "../metrics/scorer";
import type { RankingSettings, Weighting } from "../metrics/settings";
import { type Spread, spreadOfRanking } from "../metrics/spread";
import { Z } from "../metrics/statistics";
import { type Estimate, estimateAuc } from "../metrics/uncertainty";
import { outlastedSuccesses } from "../metrics/windows";
import { EXPECTED_RANGES, type Expected } from "../protocol/schema";
import { whyUnranked } from "../report/rankings";
import { type Run, TIMER } from "../run/run";
import { USUAL_CORRELATION } from "./assumptions";
import { Draws } from "./draws";
import { suiteSimulator } from "./suite";
import { correlationOfPeaks, type World } from "./world";

/** The size behind a Wilson interval, from the bound that is further from its estimate. */
function worthOf({ auc, interval }: Estimate): number {
  const bound = (interval as [number, number])[auc > 0.5 ? 0 : 1];
  return (Z * Z * bound * (1 - bound)) / (auc - bound) ** 2;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

const COMPARED = { suites: 200, tasks: 20, episodes: 100 };
/** A pilot with this many starts of its rarer outcome is believed halfway about its variance. */
const HALF_BELIEVED = 10;

/**
 * How much more the pilot's difference varies than that of normal peaks would, as it does where tasks differ or only
 * some failures show. It is never under 1, so that no pilot's luck shrinks a plan.
 */
function spreadOf(paired: Spread, figures: Expected, tasks: [number, number][], weighting: Weighting): number {
  const { auc, againstAuc = null, correlation = 0 } = figures;
  const rates = tasks.map(([failures, successes]) => failures / (failures + successes));
  const size = {
    tasks: Math.min(tasks.length, COMPARED.tasks),
    episodes: clamp(Math.round(mean(tasks.map(([m, n]) => m + n))), [2, COMPARED.episodes]),
  };
  const simulate = suiteSimulator(size, weighting, againstAuc === null ? 1 : 2);
  const world: World = { aucs: [auc, againstAuc], correlation, failureRate: (task) => rates[task % rates.length] };
  // Times its floor, a variance no longer depends on the suite's size.
  const usual = Array.from({ length: COMPARED.suites }, (_, i) => simulate(world, new Draws(i, 1), i * size.tasks))
    .filter((suite) => suite !== null)
    .map(({ variances, floor }) => variances[2] * floor);
  const ratio = mean(usual) > 0 ? (paired.variance * paired.floor) / mean(usual) : 1;
  return clamp(ratio ** (paired.floor / (paired.floor + HALF_BELIEVED)), [1, 100]);
}

/** What a pilot run says to expect of a test of `monitor` against another, or against the timer. */
export function expectedFromPilot(
  run: Run,
  settings: RankingSettings,
  { monitor, against }: { monitor: string; against: string },
): Expected {
  const [cohort, { window, weighting }] = [cohortOf(run, settings), settings];
  const refuse = (message: string, remedy: string): Refusal => new Refusal({ message, remedy });
  if (monitor === TIMER || monitor === against) {
    throw refuse(
      "A plan is for a logged monitor against another, or against the timer.",
      "Choose two such, or plan from assumptions.",
    );
  }
  const names = against === TIMER ? [monitor] : [monitor, against];
  const scorers = names.map((name) => scorerOf(run, name));
  if (cohort.ranked.length === 0) throw refuse(whyUnranked(cohort), "Run a longer pilot, or plan from assumptions.");
  if (cohort.ranked.some((task) => outlastedSuccesses(cohort, task, window) > 0)) {
    const message = "In the pilot this window outlasts a success, and such a test gets no verdict.";
    throw refuse(message, "Choose the window shortest-success or matched-pairs.");
  }
  const placed = scorers.map((scorer) => placementsOf(scorer, cohort, window));
  const estimates = placed.map((tasks) => estimateAuc(tasks, weighting));
  const tied = names.find((_, i) => estimates[i].interval === null);
  if (tied !== undefined) {
    throw refuse(`In the pilot, ${tied} ties on every pair, so it ranks nothing.`, "Plan for another monitor.");
  }
  const [own, rival] = estimates;
  const paired = spreadOfRanking(weighting, [placed[0]], [placed[1] ?? placed[0].map(allTied)]);
  const correlation = (): number => {
    if (own.se * rival.se < 1e-12) return USUAL_CORRELATION;
    return correlationOfPeaks((own.se ** 2 + rival.se ** 2 - paired.variance) / (2 * own.se * rival.se));
  };
  const figures = {
    failureRate: rounded(clamp(cohort.failures.length / cohort.members.length, EXPECTED_RANGES.failureRate)),
    auc: rounded(own.auc),
    ...(rival && {
      againstAuc: rounded(rival.auc),
      correlation: rounded(clamp(correlation(), EXPECTED_RANGES.correlation)),
    }),
  };
  const tasks = cohort.tasks.map(({ failures, successes }): [number, number] => [failures.length, successes.length]);
  const worth: [number, number] = [rounded(worthOf(own)), rounded(worthOf(rival ?? own))];
  return { ...figures, pilot: { tasks, worth, spread: rounded(spreadOf(paired, figures, tasks, weighting)) } };
}
