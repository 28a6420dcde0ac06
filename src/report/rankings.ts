import { createCache } from "../metrics/cache";
import { type Cohort, cohortOf } from "../metrics/cohort";
import { peaksOf } from "../metrics/placements";
import { placementsOf, pooledAuc, withinAuc } from "../metrics/ranking";
import { type Scorer, scorerOf } from "../metrics/scorer";
import type { RankingSettings, RankingWindow } from "../metrics/settings";
import { estimateAuc } from "../metrics/uncertainty";
import { cutoffOf } from "../metrics/windows";
import { type Run, TIMER } from "../run/run";
import { comparison } from "./comparisons";
import type { Ladder, MonitorRanking, RankingReport } from "./report-types";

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

const rankings = createCache<MonitorRanking>(8);

export function monitorRanking(run: Run, settings: RankingSettings, monitor: string): MonitorRanking {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
  return rankings(scorer, cohort.key + settings.window + settings.weighting, () => ({
    ranking: rankingReport(run, settings, monitor),
    ladder: ladderOf(scorer, cohort, settings),
    versusTimer: monitor === TIMER ? null : comparison(run, settings, monitor, TIMER),
  }));
}
