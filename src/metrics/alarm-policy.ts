import { countUpTo } from "../basics/arrays";
import type { Episodes } from "../run/episodes";
import type { Run } from "../run/run";
import type { Series } from "../run/series";
import type { Steps, ThresholdFile } from "../run/threshold-file";
import { bandSteps } from "./band";
import { createCache } from "./cache";
import { calibrationOf } from "./calibration";
import { checkSettings } from "./check-settings";
import { conformalThreshold } from "./conformal";
import { type Scorer, scorerOf } from "./scorer";
import { type AlarmSettings, type CalibrationSettings, manualThreshold, type Settings } from "./settings";

export type ThresholdRule = "constant" | "band" | "logged" | "saved" | "manual";

/** When a monitor alarms. Thresholds are oriented like `monitor.score`, and NaN stands for none. */
export interface AlarmPolicy {
  rule: ThresholdRule;
  scorer: Scorer;
  /** False where a task has too few successes for the target. Tasks are indices into the run's. */
  hasThreshold(task: number): boolean;
  /** NaN also where the threshold varies in time. */
  constantFor(task: number): number;
  /** The threshold over time. Null where there is none, or where it is logged. */
  stepsFor(task: number): Steps | null;
  /** Anywhere in the whole episode; NaN for no alarm. */
  firstAlarm(episode: number): number;
}

const constantSteps = (value: number): Steps | null => (Number.isNaN(value) ? null : { times: [0], values: [value] });

/** The value of the last step that has begun. A time before 0 takes the first. */
export const valueAt = ({ times, values }: Steps, time: number): number =>
  values[Math.max(0, countUpTo(times, time) - 1)];

/** The threshold is oriented like the scorer. */
export function manualPolicy(scorer: Scorer, threshold: number): AlarmPolicy {
  return {
    rule: "manual",
    scorer,
    hasThreshold: () => true,
    constantFor: () => threshold,
    stepsFor: () => constantSteps(threshold),
    firstAlarm: (e) => scorer.firstAbove(e, threshold),
  };
}

function firstCrossings(
  { start, stop, time, value }: Series,
  threshold: (episode: number, sample: number) => number,
): Float64Array {
  return Float64Array.from(start, (from, e) => {
    for (let i = from; i < stop[e]; i++) if (value[i] > threshold(e, i)) return time[i];
    return Number.NaN;
  });
}

const crossings = createCache<Float64Array>(1);

function loggedPolicy(scorer: Scorer, score: Series, threshold: Float64Array): AlarmPolicy {
  const first = crossings(scorer, "", () => firstCrossings(score, (_, i) => threshold[i]));
  return {
    rule: "logged",
    scorer,
    hasThreshold: () => true,
    constantFor: () => Number.NaN,
    stepsFor: () => null,
    firstAlarm: (e) => first[e],
  };
}

const replays = createCache<AlarmPolicy>(1);

/** Replays a threshold.json as a robot would. */
function savedPolicy(
  scorer: Scorer,
  score: Series,
  { all, tasks = {} }: ThresholdFile,
  episodes: Episodes,
): AlarmPolicy {
  const oriented = (own: Steps | undefined): Steps | null =>
    own ? { times: own.times, values: own.values.map((value) => scorer.sign * value) } : null;
  const [shared, byName] = [oriented(all), new Map(Object.entries(tasks))];
  const steps = episodes.taskNames.map((name) => shared ?? oriented(byName.get(name)));
  const first = firstCrossings(score, (e, i) => {
    const own = steps[episodes.task[e]];
    return own ? valueAt(own, score.time[i]) : Number.NaN;
  });
  return {
    rule: "saved",
    scorer,
    hasThreshold: (t) => steps[t] !== null,
    constantFor: (t) => (steps[t]?.values.length === 1 ? steps[t].values[0] : Number.NaN),
    stepsFor: (t) => steps[t],
    firstAlarm: (e) => first[e],
  };
}

const bandsAsSteps = createCache<Steps>(1);

/** The conformal constant or band for the target. It ignores a logged threshold, a saved one and one set by hand. */
export function conformalPolicy(
  run: Run,
  settings: CalibrationSettings & Pick<Settings, "alpha">,
  scorer: Scorer,
): AlarmPolicy {
  const { task } = run.episodes;
  const { statistic, groupOf, sortedPeaks, bands } = calibrationOf(run, settings, scorer);
  const heights = sortedPeaks.map((peaks) => conformalThreshold(peaks, settings.alpha));
  return {
    rule: bands ? "band" : "constant",
    scorer,
    hasThreshold: (t) => !Number.isNaN(heights[groupOf(t)]),
    constantFor: (t) => (bands ? Number.NaN : heights[groupOf(t)]),
    stepsFor(t) {
      const [band, height] = [bands?.[groupOf(t)], heights[groupOf(t)]];
      if (!band || Number.isNaN(height)) return constantSteps(height);
      return bandsAsSteps(band, `${height}`, () => bandSteps(band, height));
    },
    firstAlarm: (e) => statistic.firstAbove(e, heights[groupOf(task[e])]),
  };
}

export function alarmPolicy(run: Run, settings: AlarmSettings, name: string): AlarmPolicy {
  checkSettings(run, { thresholds: settings.thresholds });
  const scorer = scorerOf(run, name);
  const manual = manualThreshold(settings, name);
  if (manual !== null) return manualPolicy(scorer, scorer.sign * manual);
  const { monitor } = scorer;
  if (settings.rule === "auto" && monitor) {
    const { score, saved, threshold } = monitor;
    if (saved) return replays(scorer, "", () => savedPolicy(scorer, score, saved, run.episodes));
    if (threshold) return loggedPolicy(scorer, score, threshold);
  }
  return conformalPolicy(run, settings, scorer);
}
