import { concat, gather, pointsToDraw, thin } from "../basics/arrays";
import { type AlarmCounts, countAlarms } from "../metrics/alarm-counts";
import { alarmPolicy, type ThresholdRule } from "../metrics/alarm-policy";
import { type CohortTask, cohortOf } from "../metrics/cohort";
import { asLogged, type Scorer, scorerOf } from "../metrics/scorer";
import type { AlarmSettings, Filters, WindowSettings } from "../metrics/settings";
import { thresholdSetOf } from "../metrics/threshold-set";
import { cutoffOf } from "../metrics/windows";
import type { Run } from "../run/run";
import type { Steps } from "../run/threshold-file";
import { printedThreshold } from "./alarms";
import { samplesOf } from "./episode-trace";

interface Chosen {
  monitor: string;
  task: string;
}

/** The episodes of one outcome. Scores are in the logged column's sign. */
export interface Traces {
  /** How many episodes there are; `ids` names those that are drawn. */
  total: number;
  ids: string[];
  /** One trace after another, with a NaN after each. */
  time: Float64Array;
  score: Float64Array;
  /** The rest have one value for each of the `ids`, NaN where it has no score. */
  lastTime: Float64Array;
  lastScore: Float64Array;
  /** The most alarming score, and the least. */
  peak: Float64Array;
  trough: Float64Array;
}

export interface TaskTraces {
  successes: Traces;
  failures: Traces;
  /** Null where the task has none. */
  cutoff: number | null;
  longest: number;
  isThinned: boolean;
}

/** Of each outcome. More would be one blot. */
const MOST_TRACES = 400;
/** In all traces together. Each stretch keeps up to four points. */
const MOST_STRETCHES = 6000;

const taskOf = (run: Run, settings: Filters, name: string): CohortTask | undefined =>
  cohortOf(run, settings).tasks.find((task) => task.name === name);

/** A missing score is skipped, so the line runs on across it. */
function scoredSamples(run: Run, scorer: Scorer, e: number): { time: Float64Array; score: Float64Array } {
  const { time, score } = samplesOf(run, scorer, e);
  const isScored = (_: number, i: number): boolean => !Number.isNaN(score[i]);
  return score.includes(Number.NaN) ? { time: time.filter(isScored), score: score.filter(isScored) } : { time, score };
}

function tracesOf(run: Run, scorer: Scorer, episodes: Int32Array, stretches: number): Traces & { isThinned: boolean } {
  const drawn = thin(episodes, MOST_TRACES);
  const lines = drawn.map((e) => {
    const { time, score } = scoredSamples(run, scorer, e);
    const kept = pointsToDraw(score, stretches);
    return { time: gather(kept, (i) => time[i]), score: gather(kept, (i) => score[i]), samples: time.length };
  });
  const each = (read: (line: (typeof lines)[number]) => number | undefined): Float64Array =>
    Float64Array.from(lines, (line) => (line.samples > 0 ? read(line) : undefined) ?? Number.NaN);
  const [highest, lowest] = [Math.max, Math.min].map((extreme) => each(({ score }) => extreme(...score)));
  return {
    total: episodes.length,
    ids: drawn.map((e) => run.episodes.id[e]),
    time: concat(lines.flatMap(({ time }) => [time, [Number.NaN]])),
    score: concat(lines.flatMap(({ score }) => [score, [Number.NaN]])),
    lastTime: each(({ time }) => time.at(-1)),
    lastScore: each(({ score }) => score.at(-1)),
    peak: scorer.sign > 0 ? highest : lowest,
    trough: scorer.sign > 0 ? lowest : highest,
    isThinned: lines.some(({ time, samples }) => time.length < samples),
  };
}

/** Every trace of a task, thinned so that no spike is lost. No threshold moves it. Null if the filters leave it out. */
export function taskTraces(run: Run, settings: WindowSettings, chosen: Chosen): TaskTraces | null {
  const task = taskOf(run, settings, chosen.task);
  if (!task) return null;
  const scorer = scorerOf(run, chosen.monitor);
  const count = Math.min(task.successes.length, MOST_TRACES) + Math.min(task.failures.length, MOST_TRACES);
  const stretches = Math.min(400, Math.ceil(MOST_STRETCHES / count));
  const [successes, failures] = [task.successes, task.failures].map((own) => tracesOf(run, scorer, own, stretches));
  const cutoff = cutoffOf(cohortOf(run, settings), task, settings.window);
  return {
    successes,
    failures,
    cutoff: cutoff === Infinity ? null : cutoff,
    longest: run.episodes.end[task.longest],
    isThinned: successes.isThinned || failures.isThinned,
  };
}

export interface TaskThreshold extends AlarmCounts {
  rule: ThresholdRule;
  /** In the logged column's sign, a constant as it is printed. Null where there is none, or where it is logged. */
  steps: Steps | null;
}

/** What is drawn over a task's traces. It is light, since it follows the sliders. */
export function taskThreshold(run: Run, settings: Filters & AlarmSettings, chosen: Chosen): TaskThreshold | null {
  const task = taskOf(run, settings, chosen.task);
  if (!task) return null;
  const policy = alarmPolicy(run, settings, chosen.monitor);
  const own = policy.stepsFor(task.index);
  const constant = printedThreshold(policy, run.episodes, task.index);
  const steps = own && {
    times: own.times,
    values: Number.isNaN(constant) ? own.values.map((value) => asLogged(policy.scorer, value)) : [constant],
  };
  return { rule: policy.rule, steps, ...countAlarms(policy, task, thresholdSetOf(run, settings).heldOut) };
}
