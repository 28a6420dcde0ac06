import { type AlarmPolicy, alarmPolicy, valueAt } from "../metrics/alarm-policy";
import { cohortOf } from "../metrics/cohort";
import { onsetsOf } from "../metrics/lead";
import { asLogged, type Scorer, scorerOf } from "../metrics/scorer";
import type { Filters, LeadSettings, WindowSettings } from "../metrics/settings";
import { type Onset, onsetAt } from "../onsets/review";
import type { Run } from "../run/run";
import { printedThreshold } from "./alarms";
import { cutoffsByTask } from "./episode-list";

/** Scores and thresholds are in the logged column's sign. NaN stands for none. */
export interface EpisodeTrace {
  time: Float64Array;
  score: Float64Array;
  /** One for each sample where it varies in time. */
  threshold: Float64Array | number;
  cutoff: number;
  alarm: number;
  onset: Onset;
}

/** The 10th, 50th and 90th percentiles of the latest scores of the successes that are still running. */
export interface SuccessSpread {
  time: number[];
  low: number[];
  median: number[];
  high: number[];
  /** How many of the task's successes it rests on, and how many there are. */
  used: number;
  successes: number;
}

const GRID_STEPS = 120;
const MOST_SUCCESSES = 1000;

export function samplesOf({ episodes }: Run, scorer: Scorer, e: number): { time: Float64Array; score: Float64Array } {
  if (!scorer.monitor) return { time: Float64Array.of(0, episodes.end[e]), score: Float64Array.of(0, episodes.end[e]) };
  const { start, stop, time, value } = scorer.monitor.score;
  // Copy the samples: posting a subarray to the page would send the whole column.
  return { time: time.slice(start[e], stop[e]), score: value.slice(start[e], stop[e]).map((v) => asLogged(scorer, v)) };
}

function thresholdOf(policy: AlarmPolicy, { episodes }: Run, e: number, time: Float64Array): Float64Array | number {
  const { scorer, rule } = policy;
  if (rule === "logged" && scorer.monitor?.threshold) {
    const { score, threshold } = scorer.monitor;
    return threshold.slice(score.start[e], score.stop[e]).map((value) => asLogged(scorer, value));
  }
  const steps = policy.stepsFor(episodes.task[e]);
  return steps && Number.isNaN(policy.constantFor(episodes.task[e]))
    ? time.map((at) => asLogged(scorer, valueAt(steps, at)))
    : printedThreshold(policy, episodes, episodes.task[e]);
}

export function episodeTrace(
  run: Run,
  settings: LeadSettings & WindowSettings,
  of: { monitor: string; episode: number },
): EpisodeTrace {
  const e = of.episode;
  const task = run.episodes.task[e];
  const policy = alarmPolicy(run, settings, of.monitor);
  const { time, score } = samplesOf(run, policy.scorer, e);
  return {
    time,
    score,
    threshold: thresholdOf(policy, run, e, time),
    cutoff: cutoffsByTask(cohortOf(run, settings), settings)[task],
    alarm: policy.firstAlarm(e),
    onset: onsetAt(onsetsOf(run, settings), e),
  };
}

/** By nearest rank, so that each percentile is a score that was logged. */
const percentile = (sorted: Float64Array, percent: number): number =>
  sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? Number.NaN;

export function successSpread(run: Run, settings: Filters, of: { monitor: string; task: string }): SuccessSpread {
  const { end } = run.episodes;
  const scorer = scorerOf(run, of.monitor);
  const all = cohortOf(run, settings).tasks.find(({ name }) => name === of.task)?.successes ?? new Int32Array();
  const stride = Math.ceil(all.length / MOST_SUCCESSES);
  const used = scorer.monitor ? all.filter((_, i) => i % stride === 0) : new Int32Array();
  const longest = used.reduce((most, e) => Math.max(most, end[e]), 0);
  const grid = Array.from({ length: used.length > 0 ? GRID_STEPS + 1 : 0 }, (_, j) => (j / GRID_STEPS) * longest);
  const scoresAt = grid.map((): number[] => []);
  for (const e of used) {
    const { time, score } = samplesOf(run, scorer, e);
    let [next, latest] = [0, Number.NaN];
    for (let j = 0; j < grid.length && grid[j] <= end[e]; j++) {
      for (; next < time.length && time[next] <= grid[j]; next++) if (!Number.isNaN(score[next])) latest = score[next];
      if (!Number.isNaN(latest)) scoresAt[j].push(latest);
    }
  }
  const sorted = scoresAt.map((scores) => Float64Array.from(scores).sort());
  const [low, median, high] = [10, 50, 90].map((percent) => sorted.map((scores) => percentile(scores, percent)));
  return { time: grid, low, median, high, used: used.length, successes: all.length };
}
