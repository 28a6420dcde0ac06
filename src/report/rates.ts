import { gather } from "../basics/arrays";
import { type AlarmCounts, countedSuccesses } from "../metrics/alarm-counts";
import type { AlarmPolicy } from "../metrics/alarm-policy";
import { clustersOf } from "../metrics/clusters";
import type { Outcomes } from "../metrics/cohort";
import { rateInterval } from "../metrics/uncertainty";
import type { Episodes } from "../run/episodes";
import type { Interval } from "./report-types";

export interface AlarmRates extends AlarmCounts {
  /** Of the false-alarm rate. */
  interval: Interval | null;
  caughtInterval: Interval | null;
}

/** The counts of `countAlarms`, with the intervals of both rates. */
export function alarmRates(
  policy: AlarmPolicy,
  episodes: Episodes,
  outcomes: Outcomes,
  heldOut: Uint8Array,
): AlarmRates {
  const [successes, failures] = [countedSuccesses(outcomes, heldOut), outcomes.failures].map((members) => {
    const hits = gather(members, (e) => Number(!Number.isNaN(policy.firstAlarm(e))));
    let alarmed = 0;
    for (const hit of hits) alarmed += hit;
    const interval = rateInterval(clustersOf(episodes, members), alarmed, (i) => hits[i] > 0);
    return { total: members.length, alarmed, interval };
  });
  return {
    successes: successes.total,
    falseAlarms: successes.alarmed,
    failures: failures.total,
    caught: failures.alarmed,
    interval: successes.interval,
    caughtInterval: failures.interval,
  };
}
