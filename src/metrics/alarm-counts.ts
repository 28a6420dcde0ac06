import type { AlarmPolicy } from "./alarm-policy";
import type { Outcomes } from "./cohort";

export interface AlarmCounts {
  successes: number;
  falseAlarms: number;
  failures: number;
  caught: number;
}

const counted = new WeakMap<Uint8Array, WeakMap<Int32Array, Int32Array>>();

/** Held-out successes set the threshold, so they cannot also test it. Cached, since a slider asks at every frame. */
export function countedSuccesses({ successes }: Outcomes, heldOut: Uint8Array): Int32Array {
  const known = counted.get(heldOut) ?? new WeakMap<Int32Array, Int32Array>();
  const own = known.get(successes) ?? successes.filter((e) => !heldOut[e]);
  counted.set(heldOut, known.set(successes, own));
  return own;
}

/** Over whole episodes. */
export function countAlarms(policy: AlarmPolicy, outcomes: Outcomes, heldOut: Uint8Array): AlarmCounts {
  const successes = countedSuccesses(outcomes, heldOut);
  const counts = { successes: successes.length, falseAlarms: 0, failures: outcomes.failures.length, caught: 0 };
  for (const e of successes) if (!Number.isNaN(policy.firstAlarm(e))) counts.falseAlarms++;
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
