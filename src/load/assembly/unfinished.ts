import { groupBy, indicesWhere } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { isFromLog } from "../../formats/log-mark";
import { valueAt } from "../../formats/spans";
import type { Episodes } from "../../run/episodes";
import { truthOf } from "../../run/words";
import type { Proposal } from "../doubt";
import { endFlags, flagCourse, isPerStep, UNKNOWN } from "../mapping/flags";
import { movementOf } from "../mapping/movement";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";

/** So many failures of a task must run to the limit before a shorter one stands out. */
const TELLING_FAILURES = 3;

export const leaveOut = (episodes: number[]): Proposal => ({
  label: `Leave out ${counted(episodes.length, "unfinished episode")}`,
  change: { dropUnfinished: true },
});

/** Tells whether an episode was still running when its task's rows in a file ended. Parallel environments leave one each. */
export function lastInLog(timelines: Timeline[], { task }: Pick<Episodes, "task">): (e: number) => boolean {
  const last = new Set<number>();
  for (const timeline of timelines.filter(({ log }) => log.holds === "samples")) {
    const { start, stop, log } = timeline;
    const parallel = movementOf(log.rows, (row) => row).gap || 1;
    const own = indicesWhere(task.length, (e) => stop[e] > start[e]);
    const rowOf = (e: number): number => rowAt(timeline, stop[e] - 1);
    const blockOf = (e: number): string => `${valueAt(log.table.files, rowOf(e))} ${task[e]}`;
    const blockEnds = new Map<string, number>();
    for (const e of own) blockEnds.set(blockOf(e), Math.max(blockEnds.get(blockOf(e)) ?? 0, rowOf(e)));
    for (const e of own) if ((blockEnds.get(blockOf(e)) as number) - rowOf(e) < 2 * parallel - 1) last.add(e);
  }
  return (e) => last.has(e);
}

/** 1 for each episode in which a flag that is logged step by step says that it is over. */
export function flaggedEpisodes(timelines: Timeline[], count: number): Uint8Array {
  const flagged = new Uint8Array(count);
  for (const timeline of timelines.filter(({ log }) => log.holds === "samples")) {
    for (const column of new Set([...timeline.log.roles.done, ...endFlags(timeline.log)])) {
      const course = flagCourse(timeline, column, { meaning: truthOf });
      if (!isPerStep(course)) continue;
      for (const [e, place] of course.firstTrue.entries()) if (place !== UNKNOWN) flagged[e] = 1;
    }
  }
  return flagged;
}

export interface Unfinished {
  episodes: number[];
  /** They are the log's last, and lack the flag that every other episode has. */
  isSure: boolean;
}

/** Failures that look like episodes in which the log broke off. */
export function findUnfinished(timelines: Timeline[], episodes: Pick<Episodes, "task" | "failed" | "end">): Unfinished {
  const { task, failed, end } = episodes;
  const none = { episodes: [], isSure: false };
  if (timelines.every(({ log }) => isFromLog(log))) return none;
  const all = [...failed.keys()];
  const flagged = flaggedEpisodes(timelines, all.length);
  const failures = all.filter((e) => failed[e]);
  const lacking = failures.filter((e) => !flagged[e]);
  const longest = new Float64Array(all.length);
  for (const e of all) longest[task[e]] = Math.max(longest[task[e]], end[e]);
  const longestFlagged = failures.reduce((most, e) => Math.max(most, flagged[e] ? end[e] : 0), 0);
  // Gymnasium's `terminated` is not set at the time limit, so a flag counts only if failures as long have it.
  const isUsual =
    lacking.length < failures.length &&
    all.every((e) => failed[e] || flagged[e]) &&
    lacking.every((e) => end[e] <= longestFlagged);
  const suspects = isUsual ? lacking : lacking.filter((e) => end[e] < 0.95 * longest[task[e]]);
  const atLimit = groupBy(
    failures.filter((e) => end[e] >= 0.95 * longest[task[e]]),
    (e) => task[e],
  );
  const standsOut = (e: number): boolean => (atLimit.get(task[e])?.length ?? 0) >= TELLING_FAILURES;
  if (suspects.length === 0 || !(isUsual || suspects.every(standsOut))) return none;
  const areLast = suspects.every(lastInLog(timelines, episodes));
  const hasFilePerEpisode = timelines.some(({ log }) => log.files.length * 2 > all.length);
  if (isUsual && (areLast || suspects.length * 10 <= all.length)) {
    return { episodes: suspects, isSure: areLast && (!hasFilePerEpisode || suspects.length === 1) };
  }
  return areLast && !hasFilePerEpisode ? { episodes: suspects, isSure: false } : none;
}
