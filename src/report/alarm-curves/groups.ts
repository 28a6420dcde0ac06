import { groupBy, thin } from "../../basics/arrays";
import { type AlarmCounts, countAlarms } from "../../metrics/alarm-counts";
import { alarmPolicy } from "../../metrics/alarm-policy";
import { createCache } from "../../metrics/cache";
import { byOutcome, type Cohort, cohortOf, type Outcomes } from "../../metrics/cohort";
import type { AlarmSettings, Filters } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { type Run, TIMER } from "../../run/run";
import { printedThreshold } from "../alarms";
import { type AlarmRates, alarmRates } from "../rates";

export type Grouping = "task" | "stream";

type Group = Outcomes & { name: string };

const streams = createCache<Group[]>(1);

/** A stream's episodes are in the order of the log. */
export function groupsOf(cohort: Cohort, by: Grouping): Group[] {
  if (by === "task") return cohort.tasks;
  return streams(cohort, "", () => {
    const { stream, logOrder } = cohort.episodes;
    const logged = cohort.members.toSorted((a, b) => logOrder[a] - logOrder[b]);
    const members = groupBy(logged, (e) => stream[e]);
    return cohort.streams.map(({ index, name }) => ({ name, ...byOutcome(cohort.episodes, members.get(index) ?? []) }));
  });
}

export interface GroupRates extends AlarmRates {
  name: string;
  /** A task's own constant as it is printed, in the logged column's sign; NaN where there is none. */
  threshold: number;
  /** It is a task with too few successes for a threshold, so its rates of 0 say nothing. */
  unset: boolean;
  timer: AlarmCounts;
}

export function groupRates(
  run: Run,
  settings: Filters & AlarmSettings,
  chosen: { monitor: string; by: Grouping },
): GroupRates[] {
  const cohort = cohortOf(run, settings);
  const { heldOut } = thresholdSetOf(run, settings);
  const [policy, timer] = [chosen.monitor, TIMER].map((name) => alarmPolicy(run, settings, name));
  return groupsOf(cohort, chosen.by).map((group, g) => ({
    name: group.name,
    threshold: chosen.by === "task" ? printedThreshold(policy, run.episodes, cohort.tasks[g].index) : Number.NaN,
    unset: chosen.by === "task" && !policy.hasThreshold(cohort.tasks[g].index),
    ...alarmRates(policy, run.episodes, group, heldOut),
    timer: countAlarms(timer, group, heldOut),
  }));
}

/** In all streams together: enough for a smooth line, and little enough to follow a slider. */
const RUNNING_POINTS = 1500;

/** Along each stream, the share of its last `span` successes that alarmed, or of all so far if that is null. */
export function runningRates(
  run: Run,
  settings: Filters & AlarmSettings,
  chosen: { monitor: string; span: number | null },
) {
  const groups = groupsOf(cohortOf(run, settings), "stream");
  const { heldOut } = thresholdSetOf(run, settings);
  const policy = alarmPolicy(run, settings, chosen.monitor);
  const points = Math.max(20, Math.min(400, Math.floor(RUNNING_POINTS / groups.length)));
  return groups.map(({ name, successes }) => {
    const alarmed = [0];
    for (const e of successes) {
      if (!heldOut[e]) alarmed.push(alarmed[alarmed.length - 1] + Number(!Number.isNaN(policy.firstAlarm(e))));
    }
    const x = thin([...alarmed.keys()].slice(1), points);
    const y = x.map((seen) => {
      const span = Math.min(seen, chosen.span ?? seen);
      return (alarmed[seen] - alarmed[seen - span]) / span;
    });
    return { name, x, y };
  });
}
