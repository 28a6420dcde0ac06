import { concat, countUpTo, distinct, thin } from "../../basics/arrays";
import { countedSuccesses } from "../../metrics/alarm-counts";
import { alarmPolicy, conformalPolicy } from "../../metrics/alarm-policy";
import { cohortOf } from "../../metrics/cohort";
import { scorerOf } from "../../metrics/scorer";
import type { AlarmSettings, CalibrationSettings, Filters } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { racesOf } from "../../metrics/timing";
import { type Run, TIMER } from "../../run/run";
import type { UsualFigures } from "../report-types";
import { usualFigures } from "../timing";

const CURVE_POINTS = 300;

/** The share of the failures that has alarmed by each time. */
export interface CatchCurve {
  times: number[];
  shares: number[];
}

function catchCurve(parts: Float64Array[]): CatchCurve {
  const alarms = concat(parts).sort();
  const times = thin(distinct(alarms).filter(Number.isFinite), CURVE_POINTS);
  return { times, shares: times.map((time) => countUpTo(alarms, time) / alarms.length) };
}

/** For the monitor and its matched timer, over the failures that `timing` counts. Null with none. */
export function catchCurves(run: Run, settings: Filters & AlarmSettings, monitor: string) {
  const { heldOut } = thresholdSetOf(run, settings);
  const races = racesOf(alarmPolicy(run, settings, monitor), cohortOf(run, settings), heldOut);
  let longest = -Infinity;
  for (const { task } of races) for (const e of task.failures) longest = Math.max(longest, run.episodes.end[e]);
  if (longest === -Infinity) return null;
  return {
    own: catchCurve(races.map(({ alarms }) => alarms)),
    timer: catchCurve(races.map(({ timerAlarms }) => timerAlarms)),
    longest,
  };
}

const SWEPT_TARGETS = [0.01, 0.02, ...Array.from({ length: 18 }, (_, i) => (i + 1) / 20)];

export interface Sweep {
  monitor: string;
  points: (UsualFigures & { alpha: number })[];
}

/**
 * What other papers plot, at each target that gives every task a threshold: the monitor's, then the timer's. Neither
 * has points with no failure or no counted success.
 */
export function usualSweeps(run: Run, settings: Filters & CalibrationSettings, chosen: string): Sweep[] {
  const cohort = cohortOf(run, settings);
  const { heldOut } = thresholdSetOf(run, settings);
  const targets = cohort.failures.length > 0 && countedSuccesses(cohort, heldOut).length > 0 ? SWEPT_TARGETS : [];
  return [...new Set([chosen, TIMER])].map((monitor) => ({
    monitor,
    points: targets.flatMap((alpha) => {
      const policy = conformalPolicy(run, { ...settings, alpha }, scorerOf(run, monitor));
      const isSet = cohort.tasks.every(({ index }) => policy.hasThreshold(index));
      return isSet ? { alpha, ...usualFigures(policy, cohort, heldOut) } : [];
    }),
  }));
}
