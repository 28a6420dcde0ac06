import { createCache } from "../metrics/cache";
import { type Cohort, cohortOf } from "../metrics/cohort";
import { type Placements, peaksOf } from "../metrics/placements";
import { placementsOf, pooledAuc, withinAuc } from "../metrics/ranking";
import { monitorNamesOf, type Scorer, scorerOf } from "../metrics/scorer";
import type { RankingSettings, RankingWindow, Weighting } from "../metrics/settings";
import { holm } from "../metrics/statistics";
import { compareAucs, estimateAuc, FEWEST_TO_COMPARE } from "../metrics/uncertainty";
import { cutoffOf } from "../metrics/windows";
import { type Run, TIMER } from "../run/run";
import type { AdjustedComparison, ComparisonReport, Ladder, MonitorRanking, RankingReport } from "./report-types";

export function whyUnranked({ failures, successes }: Cohort): string {
  if (failures.length === 0) return "No test episode failed, so there is nothing to rank.";
  if (successes.length === 0) return "No test episode succeeded, so there is nothing to rank.";
  return "No task has both a failure and a success, and episodes are ranked only within their task.";
}

function whyAllTie(scorer: Scorer, cohort: Cohort, name: RankingWindow): string {
  if (!scorer.monitor) return "Every pair ties: the clock reads the same for both episodes inside the window.";
  const unscored = cohort.ranked.every((task) => {
    const { failures, successes } = peaksOf(scorer, task, cutoffOf(cohort, task, name) ?? Infinity);
    return [failures, successes].every((peaks) => peaks.every((peak) => peak === -Infinity));
  });
  return `Every pair ties: ${unscored ? "the monitor has no score" : "both episodes have the same peak"} inside the window.`;
}

export type OverallRanking = Omit<RankingReport, "tasks" | "taskIntervals">;

export function overallRanking(run: Run, settings: RankingSettings, monitor: string): OverallRanking {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
  if (cohort.ranked.length === 0) return { auc: null, se: null, interval: null, reason: whyUnranked(cohort) };
  const overall = estimateAuc(placementsOf(scorer, cohort, settings.window), settings.weighting);
  return { ...overall, reason: overall.interval ? null : whyAllTie(scorer, cohort, settings.window) };
}

function rankingReport(run: Run, settings: RankingSettings, monitor: string): RankingReport {
  const cohort = cohortOf(run, settings);
  const placements = placementsOf(scorerOf(run, monitor), cohort, settings.window);
  const own = new Map(cohort.ranked.map((task, t) => [task, estimateAuc([placements[t]], settings.weighting)]));
  return {
    ...overallRanking(run, settings, monitor),
    tasks: Object.fromEntries(cohort.tasks.map((task) => [task.name, own.get(task)?.auc ?? null])),
    taskIntervals: Object.fromEntries(cohort.tasks.map((task) => [task.name, own.get(task)?.interval ?? null])),
  };
}

function ladderOf(scorer: Scorer, cohort: Cohort, settings: RankingSettings): Ladder {
  const matched = "Matched pairs give no task one cutoff, so the cut episodes cannot be pooled.";
  const pooledCut = pooledAuc(scorer, cohort, settings.window);
  return {
    pooledWhole: pooledAuc(scorer, cohort, "whole"),
    withinWhole: withinAuc(scorer, cohort, "whole", settings.weighting),
    pooledCut,
    reason: cohort.ranked.length === 0 ? whyUnranked(cohort) : pooledCut === null ? matched : null,
  };
}

export function comparisonReport(first: Placements[], second: Placements[], weighting: Weighting): ComparisonReport {
  const difference = compareAucs(first, second, weighting);
  const tooFew = `A comparison needs ${FEWEST_TO_COMPARE} failures and ${FEWEST_TO_COMPARE} successes in ranked tasks.`;
  return { ...difference, reason: difference.p === null ? tooFew : null };
}

/** The first monitor's AUC less the second's; null with no ranked task. */
export function comparison(
  run: Run,
  settings: RankingSettings,
  first: string,
  second: string,
): ComparisonReport | null {
  const cohort = cohortOf(run, settings);
  const [a, b] = [first, second].map((name) => placementsOf(scorerOf(run, name), cohort, settings.window));
  return cohort.ranked.length > 0 ? comparisonReport(a, b, settings.weighting) : null;
}

export function adjust<Row extends ComparisonReport>(rows: Row[]): (Row & AdjustedComparison)[] {
  const adjusted = holm(rows.map(({ p }) => p));
  return rows.map((row, i) => ({ ...row, pHolm: adjusted[i] }));
}

/** Every other monitor against one, by name. Empty with no ranked task. */
export function comparisonsWith(run: Run, settings: RankingSettings, second: string): Map<string, AdjustedComparison> {
  const rivals = monitorNamesOf(run).filter((name) => name !== second);
  const rows = adjust(rivals.flatMap((name) => comparison(run, settings, name, second) ?? []));
  return new Map(rows.map((row, i) => [rivals[i], row]));
}

const rankings = createCache<MonitorRanking>(8);

export function monitorRanking(run: Run, settings: RankingSettings, monitor: string): MonitorRanking {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
  return rankings(scorer, cohort.key + settings.window + settings.weighting, () => ({
    ranking: rankingReport(run, settings, monitor),
    ladder: ladderOf(scorer, cohort, settings),
    versusTimer: monitor === TIMER ? null : comparison(run, settings, monitor, TIMER),
  }));
}
