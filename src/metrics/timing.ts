import { concat, countUpTo, distinct, gather } from "../basics/arrays";
import { countedSuccesses } from "./alarm-counts";
import type { AlarmPolicy } from "./alarm-policy";
import { clustersOf, sumOfSquares } from "./clusters";
import type { Cohort, CohortTask } from "./cohort";
import { FEWEST_TO_COMPARE } from "./statistics";
import { twoSidedP } from "./student";

/** One task's first alarms, beside those of a timer that may make as many false alarms there. No alarm is Infinity. */
export interface Race {
  task: CohortTask;
  /** Those that count toward the false-alarm rate. */
  successes: Int32Array;
  successAlarms: Float64Array;
  timerThreshold: number;
  /** These two are in the order of the task's failures. */
  alarms: Float64Array;
  timerAlarms: Float64Array;
}

const firstAlarms = (policy: AlarmPolicy, episodes: Int32Array): Float64Array =>
  gather(episodes, (e) => {
    const time = policy.firstAlarm(e);
    return Number.isNaN(time) ? Infinity : time;
  });

/** A race for each task that has a counted success. */
export function racesOf(policy: AlarmPolicy, cohort: Cohort, heldOut: Uint8Array): Race[] {
  const { end } = cohort.episodes;
  return cohort.tasks.flatMap((task) => {
    const successes = countedSuccesses(task, heldOut);
    if (successes.length === 0) return [];
    const successAlarms = firstAlarms(policy, successes);
    const quiet = successAlarms.reduce((count, time) => count + Number(time === Infinity), 0);
    const timerThreshold = quiet > 0 ? gather(successes, (e) => end[e]).sort()[quiet - 1] : 0;
    const timerAlarms = gather(task.failures, (e) => (end[e] > timerThreshold ? timerThreshold : Infinity));
    return { task, successes, successAlarms, timerThreshold, alarms: firstAlarms(policy, task.failures), timerAlarms };
  });
}

/** By failure: 1 where the monitor alarms strictly sooner, -1 where the timer does, and 0 for a tie. */
export const winsOf = ({ alarms, timerAlarms }: Race): Float64Array =>
  alarms.map((time, i) => Number(time < timerAlarms[i]) - Number(timerAlarms[i] < time));

export function countWins(races: Race[]): { failures: number; first: number; timerFirst: number } {
  const counts = { failures: 0, first: 0, timerFirst: 0 };
  for (const { alarms, timerAlarms } of races) {
    counts.failures += alarms.length;
    for (let i = 0; i < alarms.length; i++) {
      if (alarms[i] < timerAlarms[i]) counts.first++;
      if (timerAlarms[i] < alarms[i]) counts.timerFirst++;
    }
  }
  return counts;
}

/**
 * Each episode's part of the log-rank statistic (Lin and Wei's residual), failures first. An episode is at risk until
 * its alarm or its end. The parts add up to the failures' alarms less those expected if outcomes made no difference.
 */
export function logRankParts({ task, successes, alarms, successAlarms }: Race, end: Float64Array): Float64Array {
  const [members, all] = [concat([task.failures, successes]), concat([alarms, successAlarms])];
  const times = distinct(all.filter(Number.isFinite));
  // Index j stands for the j-th alarm time, and 0 for before the first.
  const [events, leaving, failuresLeaving, share, hazard, failureHazard] = Array.from(
    { length: 6 },
    () => new Float64Array(times.length + 1),
  );
  const lastAtRisk = new Int32Array(all.length);
  for (let i = 0; i < all.length; i++) {
    lastAtRisk[i] = countUpTo(times, Math.min(all[i], end[members[i]]));
    leaving[lastAtRisk[i]]++;
    if (i < alarms.length) failuresLeaving[lastAtRisk[i]]++;
    if (all[i] < Infinity) events[countUpTo(times, all[i])]++;
  }

  // At each alarm time: the failures' share of those at risk, the cumulative hazard, and the same weighted by that share.
  let [atRisk, failuresAtRisk] = [all.length, alarms.length];
  for (let j = 1; j <= times.length; j++) {
    atRisk -= leaving[j - 1];
    failuresAtRisk -= failuresLeaving[j - 1];
    share[j] = failuresAtRisk / atRisk;
    hazard[j] = hazard[j - 1] + events[j] / atRisk;
    failureHazard[j] = failureHazard[j - 1] + (events[j] / atRisk) * share[j];
  }
  return all.map((alarm, i) => {
    const failed = Number(i < alarms.length);
    const j = lastAtRisk[i];
    return (alarm < Infinity ? failed - share[j] : 0) - (failed * hazard[j] - failureHazard[j]);
  });
}

/** Two-sided, for terms that add up to 0 on average; 1 unless their sum is positive. */
function pOfSum(cohort: Cohort, members: Float64Array, terms: Float64Array, clusters: number): number {
  const total = terms.reduce((sum, term) => sum + term, 0);
  const variance = sumOfSquares(clustersOf(cohort.episodes, members), (i) => terms[i]);
  return total > 1e-9 ? twoSidedP(total / Math.sqrt(variance), Math.max(clusters - 1, 1)) : 1;
}

const countClusters = ({ episodes }: Cohort, members: Float64Array): number => clustersOf(episodes, members).count;

/** The clusters of the rarer outcome, in the tasks that have a failure. */
function fewestClusters(races: Race[], cohort: Cohort): number {
  const failed = races.filter(({ alarms }) => alarms.length > 0);
  const outcomes = [failed.map(({ task }) => task.failures), failed.map(({ successes }) => successes)];
  return Math.min(...outcomes.map((members) => countClusters(cohort, concat(members))));
}

/** The sign test of alarming before the timer. Null with too few clusters. */
export function pOfSign(races: Race[], cohort: Cohort): number | null {
  if (fewestClusters(races, cohort) < FEWEST_TO_COMPARE) return null;
  const [failures, wins] = [concat(races.map(({ task }) => task.failures)), concat(races.map(winsOf))];
  const decided = failures.filter((_, i) => wins[i] !== 0);
  return pOfSum(cohort, failures, wins, countClusters(cohort, decided));
}

/**
 * The p of "it alarms sooner": the larger of a sign test against the timer, and a log-rank test of failures against
 * successes. The first alone would favour noise wherever the timer hardly alarms. Null with too few clusters.
 */
export function pOfSooner(all: Race[], cohort: Cohort): number | null {
  const races = all.filter(({ alarms }) => alarms.length > 0);
  const sign = pOfSign(races, cohort);
  if (sign === null || sign === 1) return sign;
  const members = concat(races.flatMap(({ task, successes }) => [task.failures, successes]));
  const parts = concat(races.map((race) => logRankParts(race, cohort.episodes.end)));
  return Math.max(sign, pOfSum(cohort, members, parts, fewestClusters(races, cohort)));
}

/** The mean over failures of first alarm / end, with 1 for a miss. There must be a failure. */
export function detectionTime(policy: AlarmPolicy, { failures, episodes: { end } }: Cohort): number {
  const shareOf = (time: number, own: number): number => (time === Infinity ? 1 : own > 0 ? time / own : 0);
  const total = firstAlarms(policy, failures).reduce((sum, time, i) => sum + shareOf(time, end[failures[i]]), 0);
  return total / failures.length;
}
