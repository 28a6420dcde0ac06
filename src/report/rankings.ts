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

/** Keeps a part of a monitor's ranking under the settings that it depends on. */
function kept<Part>(compute: (scorer: Scorer, cohort: Cohort, settings: RankingSettings) => Part) {
  const parts = createCache<Part>(8);
  return (run: Run, settings: RankingSettings, monitor: string): Part => {
    const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
    return parts(scorer, cohort.key + settings.window + settings.weighting, () => compute(scorer, cohort, settings));
  };
}

export const overallRanking = kept((scorer, cohort, { window, weighting }): OverallRanking => {
  if (cohort.ranked.length === 0) return { auc: null, se: null, interval: null, reason: whyUnranked(cohort) };
  const overall = estimateAuc(placementsOf(scorer, cohort, window), weighting);
  return { ...overall, reason: overall.interval ? null : whyAllTie(scorer, cohort, window) };
});

const taskRankings = kept((scorer, cohort, { window, weighting }): Omit<RankingReport, keyof OverallRanking> => {
  const placements = placementsOf(scorer, cohort, window);
  const own = new Map(cohort.ranked.map((task, t) => [task, estimateAuc([placements[t]], weighting)]));
  return {
    tasks: Object.fromEntries(cohort.tasks.map((task) => [task.name, own.get(task)?.auc ?? null])),
    taskIntervals: Object.fromEntries(cohort.tasks.map((task) => [task.name, own.get(task)?.interval ?? null])),
  };
});

export const ladderOf = kept((scorer, cohort, { window, weighting }): Ladder => {
  const matched = "Matched pairs give no task one cutoff, so the cut episodes cannot be pooled.";
  const pooledCut = pooledAuc(scorer, cohort, window);
  return {
    pooledWhole: pooledAuc(scorer, cohort, "whole"),
    withinWhole: withinAuc(scorer, cohort, "whole", weighting),
    pooledCut,
    reason: cohort.ranked.length === 0 ? whyUnranked(cohort) : pooledCut === null ? matched : null,
  };
});

export const monitorRanking = (run: Run, settings: RankingSettings, monitor: string): MonitorRanking => ({
  ranking: { ...overallRanking(run, settings, monitor), ...taskRankings(run, settings, monitor) },
  ladder: ladderOf(run, settings, monitor),
  versusTimer: monitor === TIMER ? null : comparison(run, settings, monitor, TIMER),
});
