import { gather } from "../basics/arrays";
import type { AlarmPolicy } from "./alarm-policy";
import type { Cohort } from "./cohort";
import { countWins, pOfSign, pOfSooner, type Race, racesOf } from "./timing";

/** Which of two alarms first in the same failures. */
export interface RaceOutcome {
  failures: number;
  first: number;
  rivalFirst: number;
  /** Of the one that is ahead alarming sooner; 1 where the tests disagree. Null with too few clusters. */
  p: number | null;
}

/**
 * A monitor in the timer's place. Like the timer, it may make as many false alarms in the task as the other did, so
 * that a lower threshold wins nothing. It also keeps its own alarms, which a band or a logged threshold may give sooner.
 */
function against(rival: AlarmPolicy, race: Race): Race {
  const { scorer } = rival;
  if (!scorer.monitor) return race;
  const quiet = race.successAlarms.filter((time) => time === Infinity).length;
  const peaks = gather(race.successes, (e) => scorer.peak(e, Infinity)).sort();
  const matched = quiet > 0 ? peaks[quiet - 1] : -Infinity;
  const alarmOf = (e: number): number =>
    Math.min(...[rival.firstAlarm(e), scorer.firstAbove(e, matched)].filter((time) => !Number.isNaN(time)));
  return { ...race, timerAlarms: gather(race.task.failures, alarmOf) };
}

const turned = ({ first, rivalFirst, ...rest }: RaceOutcome): RaceOutcome => ({
  ...rest,
  first: rivalFirst,
  rivalFirst: first,
});

/** The test that `policy` is the sooner. The timer tells no failure from a success, so it has only the sign test. */
function sooner(policy: AlarmPolicy, rival: AlarmPolicy, cohort: Cohort, heldOut: Uint8Array): RaceOutcome {
  const isTimer = !policy.scorer.monitor;
  const races = isTimer
    ? racesOf(rival, cohort, heldOut).map((race) => ({ ...race, alarms: race.timerAlarms, timerAlarms: race.alarms }))
    : racesOf(policy, cohort, heldOut).map((race) => against(rival, race));
  const { failures, first, timerFirst } = countWins(races);
  return { failures, first, rivalFirst: timerFirst, p: (isTimer ? pOfSign : pOfSooner)(races, cohort) };
}

/** Two-sided: each is tested for being the sooner. Only the failures that `counts` passes take part. */
export function raceBetween(
  [policy, rival]: [AlarmPolicy, AlarmPolicy],
  whole: Cohort,
  heldOut: Uint8Array,
  counts: (failure: number) => boolean,
): RaceOutcome {
  const cohort = { ...whole, tasks: whole.tasks.map((task) => ({ ...task, failures: task.failures.filter(counts) })) };
  const [ahead, behind] = [sooner(policy, rival, cohort, heldOut), turned(sooner(rival, policy, cohort, heldOut))];
  return (behind.p ?? 1) < (ahead.p ?? 1) ? behind : ahead;
}
