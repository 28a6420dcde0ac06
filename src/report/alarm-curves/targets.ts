import { firstPassing } from "../../basics/arrays";
import { countedSuccesses } from "../../metrics/alarm-counts";
import { conformalPolicy } from "../../metrics/alarm-policy";
import { clustersOf } from "../../metrics/clusters";
import { cohortOf } from "../../metrics/cohort";
import { scorerOf } from "../../metrics/scorer";
import type { CalibrationSettings, Filters, LeadSettings, OnsetSettings } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { rateInterval } from "../../metrics/uncertainty";
import { type Run, TIMER } from "../../run/run";
import { alarmsAndLead } from "../alarms";
import { type Grouping, groupsOf } from "./groups";

const USUAL_TARGETS = [0.01, 0.02, 0.05, 0.1, 0.2];
const ALL_TARGETS = Array.from({ length: 99 }, (_, i) => (i + 1) / 100);

export type TargetFigures = ReturnType<typeof alarmsAndLead>;

export interface TargetRow extends TargetFigures {
  alpha: number;
  timer: TargetFigures;
}

/** What each usual target would give. A logged threshold does not depend on the target, so a constant is used. */
export function targetTable(
  run: Run,
  settings: Filters & CalibrationSettings & OnsetSettings,
  monitor: string,
): TargetRow[] {
  return USUAL_TARGETS.map((alpha) => {
    const own: LeadSettings = {
      ...settings,
      alpha,
      thresholds: {},
      rule: settings.rule === "band" ? "band" : "constant",
    };
    return { alpha, ...alarmsAndLead(run, own, monitor), timer: alarmsAndLead(run, own, TIMER) };
  });
}

export interface AchievedRates {
  targets: number[];
  /** Null with no success to measure on. */
  overall: { rates: number[]; low: number[]; high: number[] } | null;
  groups: { name: string; rates: number[] }[];
}

/** The false-alarm rate that each target achieves, with thresholds set as for `targetTable`. */
export function achievedRates(
  run: Run,
  settings: Filters & CalibrationSettings,
  chosen: { monitor: string; by: Grouping },
): AchievedRates {
  const scorer = scorerOf(run, chosen.monitor);
  const { heldOut } = thresholdSetOf(run, settings);
  const policies = ALL_TARGETS.map((alpha) => conformalPolicy(run, { ...settings, alpha }, scorer));
  // The last entry counts every success, as if at a target of 1.
  const total = new Int32Array(policies.length + 1);
  const cohort = cohortOf(run, settings);
  const firstTarget = new Uint8Array(run.episodes.count);
  const groups = groupsOf(cohort, chosen.by).flatMap((group) => {
    const alarmed = new Int32Array(total.length);
    for (const e of countedSuccesses(group, heldOut)) {
      // An episode that alarms at one target alarms at every higher one.
      firstTarget[e] = firstPassing(0, policies.length, (i) => !Number.isNaN(policies[i].firstAlarm(e)));
      alarmed[firstTarget[e]]++;
    }
    for (let i = 0; i < total.length; i++) {
      if (i > 0) alarmed[i] += alarmed[i - 1];
      total[i] += alarmed[i];
    }
    const count = alarmed[policies.length];
    return count > 0 ? [{ name: group.name, rates: ALL_TARGETS.map((_, i) => alarmed[i] / count) }] : [];
  });
  const count = total[policies.length];
  const successes = countedSuccesses(cohort, heldOut);
  const clusters = clustersOf(run.episodes, successes);
  const intervals = ALL_TARGETS.map(
    (_, i) => rateInterval(clusters, total[i], (at) => firstTarget[successes[at]] <= i) ?? [],
  );
  const overall = {
    rates: ALL_TARGETS.map((_, i) => total[i] / count),
    low: intervals.map((interval) => interval[0]),
    high: intervals.map((interval) => interval[1]),
  };
  return { targets: ALL_TARGETS, overall: count > 0 ? overall : null, groups };
}
