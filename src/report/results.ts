import { countAlarms, operatingPoint } from "../metrics/alarm-counts";
import { alarmPolicy } from "../metrics/alarm-policy";
import { cohortOf } from "../metrics/cohort";
import { onsetsOf } from "../metrics/lead";
import { peaksOf } from "../metrics/placements";
import { rocCurve } from "../metrics/roc";
import { asLogged, monitorNamesOf, scorerOf } from "../metrics/scorer";
import type { Filters, LeadSettings, RankingSettings, WindowSettings } from "../metrics/settings";
import { thresholdSetOf } from "../metrics/threshold-set";
import { loggedThresholdsOf } from "../metrics/threshold-stops";
import { countWins, racesOf } from "../metrics/timing";
import { cutoffOf } from "../metrics/windows";
import { type Run, TIMER } from "../run/run";
import { lowestTarget, monitorAlarms } from "./alarms";
import { comparisonsWith, standingOf } from "./comparisons";
import { leadReport } from "./lead";
import { monitorRanking, overallRanking } from "./rankings";
import type { MonitorAlarms } from "./report-types";
import type {
  EpisodePeak,
  Operating,
  RankingResult,
  RankingRow,
  TaskCurve,
  TaskPeaks,
  TaskTimes,
} from "./results-types";
import { scoreNotices } from "./score-notices";

export function ranking(run: Run, settings: RankingSettings, monitor: string): RankingResult {
  return {
    ...monitorRanking(run, settings, monitor),
    timer: monitorRanking(run, settings, TIMER),
    standing: standingOf(run, settings, monitor),
    notices: scoreNotices(run, settings, monitor),
  };
}

export function rankings(run: Run, settings: RankingSettings): RankingRow[] {
  const comparisons = comparisonsWith(run, settings, TIMER);
  return monitorNamesOf(run).map((monitor) => ({
    monitor,
    ...overallRanking(run, settings, monitor),
    versusTimer: comparisons.get(monitor) ?? null,
    notices: scoreNotices(run, settings, monitor),
  }));
}

export function operating(run: Run, settings: LeadSettings & WindowSettings, monitor: string): Operating {
  const cohort = cohortOf(run, settings);
  const policy = alarmPolicy(run, settings, monitor);
  const { heldOut } = thresholdSetOf(run, settings);
  const tasks = cohort.tasks.map((task) => {
    const [threshold, cutoff] = [policy.constantFor(task.index), cutoffOf(cohort, task, settings.window)];
    const hasCurve = cutoff !== null && task.failures.length > 0 && task.successes.length > 0;
    return {
      task: task.name,
      threshold: Number.isNaN(threshold) ? null : asLogged(policy.scorer, threshold),
      ...countAlarms(policy, task, heldOut),
      point: hasCurve ? operatingPoint(policy, task, cutoff) : null,
    };
  });
  const own = monitorAlarms(run, settings, monitor);
  const lowest = own.alarms.tasksWithoutThreshold > 0 ? lowestTarget(run, settings, policy.scorer) : null;
  return { ...own, timer: monitorAlarms(run, settings, TIMER), tasks, lowestTarget: lowest };
}

export const alarmsOfMonitors = (run: Run, settings: LeadSettings, monitors: string[]): MonitorAlarms[] =>
  monitors.map((monitor) => monitorAlarms(run, settings, monitor));

export function taskTimes(run: Run, settings: LeadSettings, monitor: string): TaskTimes[] {
  const [cohort, policy] = [cohortOf(run, settings), alarmPolicy(run, settings, monitor)];
  const onsets = onsetsOf(run, settings);
  const races = monitor === TIMER ? [] : racesOf(policy, cohort, thresholdSetOf(run, settings).heldOut);
  const wins = new Map(races.map((race) => [race.task, countWins([race])]));
  return cohort.tasks.map((task) => ({
    task: task.name,
    timing: wins.get(task) ?? null,
    lead: leadReport(policy, { ...cohort, ...task }, onsets),
  }));
}

export function taskCurves(run: Run, settings: RankingSettings, monitor: string): TaskCurve[] {
  const cohort = cohortOf(run, settings);
  const [own, timer] = [monitor, TIMER].map((name) => monitorRanking(run, settings, name).ranking);
  return cohort.ranked.map((task) => {
    const cutoff = cutoffOf(cohort, task, settings.window);
    const curveOf = (name: string) => (cutoff === null ? null : rocCurve(peaksOf(scorerOf(run, name), task, cutoff)));
    return {
      task: task.name,
      auc: own.tasks[task.name] as number,
      interval: own.taskIntervals[task.name],
      timerAuc: timer.tasks[task.name] as number,
      curve: curveOf(monitor),
      timerCurve: curveOf(TIMER),
    };
  });
}

/** Up to the task's cutoff, or over whole episodes where it has none. */
export function taskPeaks(run: Run, settings: WindowSettings, chosen: { monitor: string; task: string }): TaskPeaks {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, chosen.monitor)];
  const task = cohort.tasks.find(({ name }) => name === chosen.task);
  if (!task) return { failures: [], successes: [] };
  const cutoff = cutoffOf(cohort, task, settings.window) ?? Infinity;
  const peakOf = (episode: number): EpisodePeak => {
    const peak = scorer.peak(episode, cutoff);
    return { episode, peak: peak === -Infinity ? null : asLogged(scorer, peak) };
  };
  return { failures: Array.from(task.failures, peakOf), successes: Array.from(task.successes, peakOf) };
}

export function thresholdStops(run: Run, settings: Filters, monitor: string): Float64Array {
  return loggedThresholdsOf(scorerOf(run, monitor), cohortOf(run, settings));
}
