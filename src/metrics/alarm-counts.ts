import type { AlarmPolicy } from "./alarm-policy";
import type { Outcomes } from "./cohort";
import { wilson } from "./statistics";

export interface AlarmCounts {
  successes: number;
  falseAlarms: number;
  failures: number;
  caught: number;
}

/** Over whole episodes. Held-out successes set the threshold, so they cannot also test it. */
export function countAlarms(policy: AlarmPolicy, outcomes: Outcomes, heldOut: Uint8Array): AlarmCounts {
  const counts = { successes: 0, falseAlarms: 0, failures: outcomes.failures.length, caught: 0 };
  for (const e of outcomes.successes) {
    if (heldOut[e]) continue;
    counts.successes++;
    if (!Number.isNaN(policy.firstAlarm(e))) counts.falseAlarms++;
  }
  for (const e of outcomes.failures) if (!Number.isNaN(policy.firstAlarm(e))) counts.caught++;
  return counts;
}

/** The ROC point of the alarms that sound within the window. */
export function operatingPoint(policy: AlarmPolicy, task: Outcomes, cutoff: number): [number, number] {
  // A monitor's alarm at the cutoff counts. The timer's does not: it alarms just after the time that it reports.
  const isTimer = policy.scorer.monitor === null;
  const share = (episodes: Int32Array): number => {
    let count = 0;
    for (const e of episodes) if (isTimer ? policy.firstAlarm(e) < cutoff : policy.firstAlarm(e) <= cutoff) count++;
    return count / episodes.length;
  };
  return [share(task.successes), share(task.failures)];
}

export const rateOf = (count: number, total: number): number | null => (total > 0 ? count / total : null);

export const rateInterval = (count: number, total: number): [number, number] | null =>
  total > 0 ? wilson(count / total, total) : null;
