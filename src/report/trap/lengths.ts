import { median } from "../../basics/arrays";
import { type AlarmCounts, countAlarms } from "../../metrics/alarm-counts";
import { conformalPolicy, manualPolicy } from "../../metrics/alarm-policy";
import { cohortOf } from "../../metrics/cohort";
import { type ByOutcome, peaksOf } from "../../metrics/placements";
import { withinAuc } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import { type AlarmSettings, type Filters, manualThreshold, type Settings } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { roundedThreshold } from "../../metrics/threshold-stops";
import { type Run, TIMER } from "../../run/run";
import { whyUnranked } from "../rankings";
import { equallyLong } from "../tasks";

export interface Lengths extends ByOutcome {
  medianFailure: number | null;
  medianSuccess: number | null;
  /** The share of pairs within a task in which the failure is the longer. */
  timerAuc: number | null;
  /** Why that is null. */
  reason: string | null;
  equallyLong: boolean;
}

export function lengths(run: Run, settings: Filters & Pick<Settings, "weighting">): Lengths {
  const [cohort, timer] = [cohortOf(run, settings), scorerOf(run, TIMER)];
  const ends = peaksOf(timer, cohort, Infinity);
  const middle = (values: Float64Array): number | null => (values.length > 0 ? median(values.toSorted()) : null);
  const timerAuc = withinAuc(timer, cohort, "whole", settings.weighting);
  return {
    ...ends,
    medianFailure: middle(ends.failures),
    medianSuccess: middle(ends.successes),
    timerAuc,
    reason: timerAuc === null ? whyUnranked(cohort) : null,
    equallyLong: equallyLong(cohort),
  };
}

export interface TimerAlarms extends AlarmCounts {
  threshold: number;
}

/** With no threshold given, the one in force; if the successes are too few to give one, the longest of them. */
export function timerAlarms(
  run: Run,
  settings: Filters & Omit<AlarmSettings, "rule" | "scope">,
  chosen: number | null,
): TimerAlarms {
  const [cohort, timer] = [cohortOf(run, settings), scorerOf(run, TIMER)];
  const conformal = conformalPolicy(run, { ...settings, rule: "constant", scope: "all" }, timer).constantFor(0);
  const longestSuccess = cohort.successes.reduce((longest, e) => Math.max(longest, run.episodes.end[e]), 0);
  const threshold =
    chosen ??
    manualThreshold(settings, TIMER) ??
    roundedThreshold(timer, run.episodes, Number.isNaN(conformal) ? longestSuccess : conformal);
  return { threshold, ...countAlarms(manualPolicy(timer, threshold), cohort, thresholdSetOf(run, settings).heldOut) };
}
