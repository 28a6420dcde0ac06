import { gather } from "../basics/arrays";
import { type AlarmPolicy, alarmPolicy } from "../metrics/alarm-policy";
import { type Cohort, cohortOf } from "../metrics/cohort";
import { leadOf, onsetsOf, warningOf } from "../metrics/lead";
import { asLogged } from "../metrics/scorer";
import type { LeadSettings, WindowSettings } from "../metrics/settings";
import { thresholdSetOf } from "../metrics/threshold-set";
import { racesOf, winsOf } from "../metrics/timing";
import { cutoffOf } from "../metrics/windows";
import { CALIBRATION, type Episodes, EXCLUDED, TRAIN } from "../run/episodes";
import type { Run } from "../run/run";
import { sliceAt } from "../run/slices";
import { EPISODE_FILTERS, type EpisodeFilter, type KindFilter } from "./episode-filters";

export type EpisodeOrder = "log" | "peak" | "end" | "alarm" | "lead";

export interface EpisodeSearch {
  monitor: string;
  show: EpisodeFilter;
  task?: string;
  stream?: string;
  slice?: string;
  kind?: KindFilter;
  order: EpisodeOrder;
}

/** The columns run alongside `episodes`, with NaN for none. */
export interface EpisodeList {
  episodes: Int32Array;
  alarm: Float64Array;
  /** -Infinity for a miss. */
  lead: Float64Array;
  /** Within the window, in the logged column's sign. */
  peak: Float64Array;
  /** What each filter would list in the same task, stream, slice and kind. */
  counts: Record<EpisodeFilter, number>;
}

/** No setting moves it, so the page asks once. */
export const episodeTable = (run: Run): Episodes => run.episodes;

/** By the run's task index; NaN for none. */
export function cutoffsByTask(cohort: Cohort, settings: WindowSettings): Float64Array {
  const cutoffs = new Float64Array(cohort.episodes.taskNames.length).fill(Number.NaN);
  for (const task of cohort.tasks) cutoffs[task.index] = cutoffOf(cohort, task, settings.window) ?? Number.NaN;
  return cutoffs;
}

/** By episode: 1 where the monitor alarms before the matched timer, -1 where after. The timer does not race itself. */
function winsByEpisode(policy: AlarmPolicy, cohort: Cohort, heldOut: Uint8Array): Int8Array {
  const wins = new Int8Array(cohort.episodes.count);
  for (const race of policy.scorer.monitor ? racesOf(policy, cohort, heldOut) : []) {
    for (const [i, win] of winsOf(race).entries()) wins[race.task.failures[i]] = win;
  }
  return wins;
}

function filtersOfFailure(alarm: number, onset: number, win: number, isEarly: boolean): EpisodeFilter[] {
  const filters: EpisodeFilter[] = ["all", "failures", Number.isNaN(alarm) ? "uncaught" : "caught"];
  if (Number.isNaN(onset)) filters.push("no-onset");
  else filters.push("onsets", warningOf(leadOf(onset, alarm)));
  if (win !== 0) filters.push(win > 0 ? "first" : "timer-first");
  if (isEarly) filters.push("early");
  return filters;
}

/** Sorts by rising key with the missing ones last, and equal ones as they were logged. */
function sortBy(members: number[], keyOf: (e: number) => number, { count, logOrder }: Episodes): Int32Array {
  const keys = new Float64Array(count);
  for (const e of members) keys[e] = keyOf(e);
  const missing = (e: number): number => Number(Number.isNaN(keys[e]));
  return new Int32Array(
    members.sort((a, b) => missing(a) - missing(b) || keys[a] - keys[b] || logOrder[a] - logOrder[b]),
  );
}

export function episodeList(run: Run, settings: LeadSettings & WindowSettings, search: EpisodeSearch): EpisodeList {
  const { count, task, stream, split, failed, end, logOrder, taskNames, streamNames } = run.episodes;
  const cohort = cohortOf(run, settings);
  const policy = alarmPolicy(run, settings, search.monitor);
  const { firstAlarm, scorer } = policy;
  const { heldOut } = thresholdSetOf(run, settings);
  const { time: onset, kind } = onsetsOf(run, settings);
  const cutoffs = cutoffsByTask(cohort, settings);
  const wins = winsByEpisode(policy, cohort, heldOut);

  const counts = Object.fromEntries(Object.keys(EPISODE_FILTERS).map((name) => [name, 0])) as EpisodeList["counts"];
  const members: number[] = [];
  const offer = (e: number, filters: EpisodeFilter[]): void => {
    if (search.task !== undefined && taskNames[task[e]] !== search.task) return;
    if (search.stream !== undefined && streamNames[stream[e]] !== search.stream) return;
    if (search.slice !== undefined && sliceAt(run, e) !== search.slice) return;
    if (search.kind && (Number.isNaN(onset[e]) || (kind[e] ?? "unclassified") !== search.kind)) return;
    for (const filter of filters) counts[filter]++;
    if (filters.includes(search.show)) members.push(e);
  };
  for (const e of cohort.members) {
    const [alarm, cutoff] = [firstAlarm(e), cutoffs[task[e]]];
    if (failed[e]) offer(e, filtersOfFailure(alarm, onset[e], wins[e], end[e] < cutoff && cutoff < Infinity));
    else offer(e, ["all", "successes", heldOut[e] ? "held-out" : Number.isNaN(alarm) ? "quiet" : "false-alarms"]);
  }
  for (let e = 0; e < count; e++) {
    if (split[e] === CALIBRATION) offer(e, ["calibration"]);
    if (split[e] === TRAIN) offer(e, ["train"]);
    if (split[e] === EXCLUDED) offer(e, ["excluded"]);
  }

  const lead = (e: number): number => (Number.isNaN(onset[e]) ? Number.NaN : leadOf(onset[e], firstAlarm(e)));
  const peak = (e: number): number => {
    const value = Number.isNaN(cutoffs[task[e]]) ? -Infinity : scorer.peak(e, cutoffs[task[e]]);
    return value === -Infinity ? Number.NaN : value;
  };
  const keys = {
    log: (e: number) => logOrder[e],
    peak: (e: number) => -peak(e),
    end: (e: number) => end[e],
    alarm: firstAlarm,
    lead,
  };
  const episodes = sortBy(members, keys[search.order], run.episodes);
  return {
    episodes,
    alarm: gather(episodes, firstAlarm),
    lead: gather(episodes, lead),
    peak: gather(episodes, (e) => asLogged(scorer, peak(e))),
    counts,
  };
}
