import { concat, median } from "../basics/arrays";
import { countAlarms } from "../metrics/alarm-counts";
import type { AlarmPolicy } from "../metrics/alarm-policy";
import type { Cohort } from "../metrics/cohort";
import { countWins, detectionTime, pOfSooner, racesOf } from "../metrics/timing";
import { NO_VERDICT_YET } from "../run/in-progress";
import { LEVEL, TOO_FEW } from "./comparisons";
import type { TimingReport, UsualFigures } from "./report-types";

/** What other papers report. There must be a failure and a counted success. */
export function usualFigures(policy: AlarmPolicy, cohort: Cohort, heldOut: Uint8Array): UsualFigures {
  const { caught, failures, falseAlarms, successes } = countAlarms(policy, cohort, heldOut);
  return {
    detectionTime: detectionTime(policy, cohort),
    balancedAccuracy: (caught / failures + 1 - falseAlarms / successes) / 2,
  };
}

function medianOf(parts: Float64Array[]): number | null {
  const middle = median(concat(parts).sort());
  return middle < Infinity ? middle : null;
}

interface Rivals {
  /** The timer at the same target. */
  timer: AlarmPolicy;
  /** How many monitors the run has, any of which could have come out sooner by chance. */
  monitors: number;
  /** A run in progress gets no test. */
  inProgress: boolean;
  /** That of the primary test, if this is it. */
  level: number | null;
}

/** Null with no failure in a task that has a counted success. */
export function timingReport(
  policy: AlarmPolicy,
  cohort: Cohort,
  heldOut: Uint8Array,
  { timer, monitors, inProgress, level }: Rivals,
): TimingReport | null {
  const races = racesOf(policy, cohort, heldOut);
  const counts = countWins(races);
  if (counts.failures === 0) return null;
  const p = inProgress ? null : pOfSooner(races, cohort);
  // Bonferroni's, since Holm's would make one monitor's verdict depend on the others' thresholds.
  const pAdjusted = p === null ? null : Math.min(1, p * monitors);
  return {
    ...counts,
    medianAlarm: medianOf(races.map(({ alarms }) => alarms)),
    timerMedianAlarm: medianOf(races.map(({ timerAlarms }) => timerAlarms)),
    p,
    pAdjusted,
    adjustedOver: monitors,
    sooner: pAdjusted !== null && pAdjusted < Math.min(LEVEL, level ?? LEVEL),
    inProgress,
    reason: inProgress ? NO_VERDICT_YET : p === null ? TOO_FEW : null,
    ...usualFigures(policy, cohort, heldOut),
    timerAtTarget: usualFigures(timer, cohort, heldOut),
  };
}
