import type { Run } from "../run/run";
import type { Series } from "../run/series";
import { bandThreshold } from "./band";
import { createCache } from "./cache";
import { calibrationOf } from "./calibration";
import { checkSettings } from "./check-settings";
import { conformalThreshold } from "./conformal";
import { type Scorer, scorerOf } from "./scorer";
import { type AlarmSettings, type CalibrationSettings, manualThreshold, type Settings } from "./settings";

export type ThresholdRule = "constant" | "band" | "logged" | "manual";

/** When a monitor alarms. Thresholds are oriented like `monitor.score`, and NaN stands for none. */
export interface AlarmPolicy {
  rule: ThresholdRule;
  scorer: Scorer;
  /** False where a task has too few successes for the target. Tasks are indices into the run's. */
  hasThreshold(task: number): boolean;
  /** NaN also where the threshold varies in time. */
  constantFor(task: number): number;
  thresholdAt(episode: number, time: number, sample: number): number;
  /** Anywhere in the whole episode; NaN for no alarm. */
  firstAlarm(episode: number): number;
}

/** The threshold is oriented like the scorer. */
export function manualPolicy(scorer: Scorer, threshold: number): AlarmPolicy {
  return {
    rule: "manual",
    scorer,
    hasThreshold: () => true,
    constantFor: () => threshold,
    thresholdAt: () => threshold,
    firstAlarm: (e) => scorer.firstAbove(e, threshold),
  };
}

function firstCrossings({ start, stop, time, value }: Series, threshold: Float64Array): Float64Array {
  return Float64Array.from(start, (from, e) => {
    for (let i = from; i < stop[e]; i++) if (value[i] > threshold[i]) return time[i];
    return Number.NaN;
  });
}

const crossings = createCache<Float64Array>(1);

function loggedPolicy(scorer: Scorer, score: Series, threshold: Float64Array): AlarmPolicy {
  const first = crossings(scorer, "", () => firstCrossings(score, threshold));
  return {
    rule: "logged",
    scorer,
    hasThreshold: () => true,
    constantFor: () => Number.NaN,
    thresholdAt: (_episode, _time, sample) => threshold[sample],
    firstAlarm: (e) => first[e],
  };
}

/** The conformal constant or band for the target. It ignores a logged threshold and one set by hand. */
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
    thresholdAt(e, time) {
      const group = groupOf(task[e]);
      const band = bands?.[group];
      return band ? bandThreshold(band, heights[group], time) : heights[group];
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
  if (settings.rule === "auto" && monitor?.threshold) return loggedPolicy(scorer, monitor.score, monitor.threshold);
  return conformalPolicy(run, settings, scorer);
}
