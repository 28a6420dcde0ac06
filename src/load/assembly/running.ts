// While a log is being written, an episode at its end may be only a beginning. Counted as it stands, it would be a
// failure that ends early, or a success that pulls its task's cutoff forward.

import { groupBy, indicesWhere } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { Refusal } from "../../formats/refusal";
import { NONE, valueAt } from "../../formats/spans";
import { STILL_RUNNING } from "../../run/in-progress";
import type { Manifest } from "../../run/manifest";
import { type Notice, note } from "../../run/notice";
import { flagOf } from "../../run/words";
import { flagCourse, flagsOf, UNKNOWN } from "../mapping/flags";
import { monitorCandidates } from "../mapping/monitors";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";
import { EpisodeIndex } from "./episode-index";
import { flaggedEpisodes } from "./unfinished";

/** So many failures must be equally long before that is taken for a time limit. */
const TELLING_FAILURES = 3;

export const noEpisodeYet = (): Refusal =>
  new Refusal({ message: "No episode has ended yet.", remedy: "Wait for one.", code: "no-test-episode" });

const lengthOf = ({ start, stop }: Timeline, e: number): number => stop[e] - start[e];

const isIn = (tables: Timeline[], e: number): boolean => tables.some((table) => lengthOf(table, e) > 0);

/** A record that holds its episode's samples as lists is whole once it can be read. */
const hasRowPerSample = ({ log }: Timeline): boolean => log.holds === "samples" && log.spread === null;

/** The episodes that may get another row: a file's last or, where environments take turns, those of its last two turns. */
function atEnds({ episodeOf: { edges, values }, log }: Timeline, isOpen: (path: string) => boolean): number[] {
  const { files } = log.table;
  const stops = new Map<number, number>();
  let [longestWait, hasSecondRow] = [0, false];
  for (const [s, e] of values.entries()) {
    if (e === NONE) continue;
    const before = stops.get(e);
    if (before !== undefined) longestWait = Math.max(longestWait, edges[s] - before);
    hasSecondRow ||= before !== undefined || edges[s + 1] - edges[s] > 1;
    stops.set(e, edges[s + 1]);
  }
  const fileEnds = new Map(Array.from(files.values, (file, s) => [file, files.edges[s + 1]]));
  return [...stops].flatMap(([e, stop]) => {
    const file = valueAt(files, stop - 1);
    const isAtEnd = !hasSecondRow || (fileEnds.get(file) as number) - stop <= 2 * longestWait;
    return isAtEnd && isOpen(files.words[file]) ? e : [];
  });
}

function outcomeColumns(timeline: Timeline, { values }: Manifest) {
  return (["success", "failed"] as const).flatMap((role) =>
    timeline.log.roles[role].map((column) => {
      const reading = { meaning: (word: string) => flagOf(word, role, values?.[role]) };
      return { role, column, reading, course: flagCourse(timeline, column, reading) };
    }),
  );
}

/** 1 for a failure, 0 for a success, and UNKNOWN where no table tells. */
function failuresSoFar(timelines: Timeline[], count: number, manifest: Manifest): Int8Array {
  const failed = new Int8Array(count).fill(UNKNOWN);
  for (const { role, course } of timelines.flatMap((timeline) => outcomeColumns(timeline, manifest))) {
    for (const [e, last] of course.last.entries())
      if (last !== UNKNOWN) failed[e] = role === "failed" ? last : 1 - last;
  }
  return failed;
}

interface SoFar {
  task: Int32Array;
  failed: Int8Array;
}

/** Tells whether an episode is as long as its task's longest, at a length that several failures have. */
function atTimeLimit(timeline: Timeline, open: number[], { task, failed }: SoFar): (e: number) => boolean {
  const isOpen = new Set(open);
  const finished = indicesWhere(task.length, (e) => !isOpen.has(e));
  const longest = new Map<number, number>();
  for (const e of finished) longest.set(task[e], Math.max(longest.get(task[e]) ?? 0, lengthOf(timeline, e)));
  const failuresByLength = groupBy(
    finished.filter((e) => failed[e] === 1),
    (e) => lengthOf(timeline, e),
  );
  return (e) => {
    const alike = failuresByLength.get(lengthOf(timeline, e)) ?? [];
    const isTelling = alike.length >= TELLING_FAILURES && alike.some((other) => task[other] === task[e]);
    return isTelling && lengthOf(timeline, e) === longest.get(task[e]);
  };
}

/** Of those at the table's ends, the episodes whose rows do not show that they are over. */
function withoutEnd(timeline: Timeline, open: number[], soFar: SoFar, manifest: Manifest): number[] {
  const { start, stop, kept, time } = timeline;
  const { timeLimit = Number.POSITIVE_INFINITY, outcomeFrom } = manifest;
  const flagged = flaggedEpisodes([timeline], start.length);
  const isAtLimit = atTimeLimit(timeline, open, soFar);
  const outcomes = outcomeColumns(timeline, manifest).map((own) => ({
    ...own,
    flags: flagsOf(timeline, own.column, own.reading),
  }));
  const hasOutcome = (e: number): boolean =>
    outcomes.some(({ role, course, flags }) => {
      const comesLast = flags[stop[e] - 1] !== UNKNOWN && flags[start[e]] === UNKNOWN;
      return comesLast || (role === "success" && course.turns[e] === 1 && outcomeFrom !== "last");
    });
  const isTimeUp = (e: number): boolean => time[kept[e] - 1] - time[start[e]] >= timeLimit;
  return open.filter((e) => !(flagged[e] || hasOutcome(e) || isTimeUp(e) || isAtLimit(e)));
}

/** The episodes that a table of samples has after the last for which some other monitor's tables have any. */
function aheadOfOthers(sampled: Timeline[]): number[] {
  const scored = sampled.flatMap((timeline) => monitorCandidates(timeline.log).map((column) => ({ timeline, column })));
  return [...groupBy(scored, ({ column }) => column).values()].flatMap((sources) => {
    const tables = sources.map(({ timeline }) => timeline);
    return sampled
      .filter((leader) => !tables.includes(leader))
      .flatMap((leader) => {
        const rowOf = (e: number): number => rowAt(leader, leader.start[e]);
        const own = indicesWhere(leader.start.length, (e) => lengthOf(leader, e) > 0);
        const reached = own.reduce((row, e) => (isIn(tables, e) ? Math.max(row, rowOf(e)) : row), -1);
        return reached < 0 ? [] : own.filter((e) => rowOf(e) > reached);
      });
  });
}

/** As if the table had no rows of those keys. No row is copied. */
function withoutKeys(timeline: Timeline, isDropped: (key: number) => boolean): Timeline {
  const { log } = timeline;
  let count = 0;
  const renumbered = log.keys.firstRows.map((_, key) => (isDropped(key) ? NONE : count++));
  const stays = (_: number, key: number): boolean => renumbered[key] !== NONE;
  const values = log.keys.values.map((key) => renumbered[key] ?? NONE);
  const keys = { edges: log.keys.edges, values, firstRows: log.keys.firstRows.filter(stays) };
  const rows = { ...log.rows, start: log.rows.start.filter(stays), stop: log.rows.stop.filter(stays) };
  const [start, stop, kept] = [timeline.start, timeline.stop, timeline.kept].map((places) => places.filter(stays));
  return { ...timeline, log: { ...log, keys, rows }, episodeOf: keys, start, stop, kept };
}

/** The tables without the episodes that may still be running. `growing` are the paths of the logs that are being written. */
export function withoutRunning(
  timelines: Timeline[],
  growing: string[],
  manifest: Manifest,
): { timelines: Timeline[]; notices: Notice[] } {
  if (growing.length === 0) return { timelines, notices: [] };
  const index = new EpisodeIndex(timelines.map(({ log }) => log));
  const { task, count } = index.identities;
  const joined = timelines.map((timeline) => index.join(timeline));
  const failed = failuresSoFar(joined, count, manifest);
  const grows = new Set(growing);
  const growingTables = joined.filter(({ log }) => log.files.some(({ path }) => grows.has(path)));
  // A buffer may hold one file back for minutes while another of the same episodes grows.
  const lags = (timeline: Timeline): boolean =>
    timeline.log.files.length === 1 &&
    growingTables.some((other) => task.some((_, e) => lengthOf(timeline, e) > 0 && lengthOf(other, e) > 0));
  const unended = joined.filter(hasRowPerSample).flatMap((timeline) => {
    const isBehind = lags(timeline);
    const open = atEnds(timeline, (path) => isBehind || grows.has(path));
    return withoutEnd(timeline, open, { task, failed }, manifest);
  });
  const sampled = joined.filter(({ log }) => log.holds === "samples");
  const partial = indicesWhere(count, (e) => failed[e] === UNKNOWN || (sampled.length > 0 && !isIn(sampled, e)));
  const running = new Set([...unended, ...partial, ...aheadOfOthers(sampled)]);
  if (running.size === 0) return { timelines, notices: [] };
  if (running.size === count) throw noEpisodeYet();
  return {
    timelines: timelines.map((timeline, t) =>
      withoutKeys(timeline, (key) => running.has(valueAt(joined[t].episodeOf, timeline.log.keys.firstRows[key]))),
    ),
    notices: [note(STILL_RUNNING, `${counted(running.size, "episode")} may still be running: left out for now.`)],
  };
}
