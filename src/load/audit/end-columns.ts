import { indicesWhere } from "../../basics/arrays";
import { asText, type Column } from "../../formats/column";
import { parseNumber } from "../../formats/numbers";
import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { ROLE_NAMES } from "../../run/roles";
import { truthOf } from "../../run/words";
import type { Assembly } from "../assembly/assembly";
import { extentsOf } from "../assembly/clock";
import { episodeFacts } from "../assembly/episode-facts";
import type { Proposal } from "../doubt";
import { knownName } from "../mapping/by-name";
import { flagCourse, isEpisodeFlag, realValueOf, UNKNOWN } from "../mapping/flags";
import { examplesOf, ROLE_HINTS } from "../mapping/likely";
import { columnsWithRoles, fileOf, isGuessed } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import type { Finding } from "./finding";

/** Fewer successes may fit a column by chance. */
export const TELLING_SUCCESSES = 4;

const failuresOf = (failed: Uint8Array): number[] => indicesWhere(failed.length, (e) => failed[e] === 1);

const shareOf = (members: number[], test: (e: number) => boolean): number =>
  members.filter(test).length / members.length;

/** Per-episode numbers that are the failures' lengths, and less than the length of successes that are logged as long. */
export function lengthColumns({ timelines, episodes }: Assembly, long: number[], manifest: Manifest): Proposal[] {
  const { failed, end, task } = episodes;
  const failures = failuresOf(failed);
  const samplesOf = (e: number): number => Math.max(...timelines.map(({ start, kept }) => kept[e] - start[e]));
  const isFree = ({ log }: Timeline, name: string): boolean => !columnsWithRoles(log).includes(name) && name[0] !== "$";
  return episodeFacts(timelines, isFree).flatMap(({ name, words, level }) => {
    const numbers = words.map((word) => parseNumber(word, true));
    const stated = (e: number): number => numbers[level[e]];
    const counts = shareOf(failures, (e) => stated(e) === samplesOf(e));
    const ends = shareOf(
      failures,
      (e) => Math.abs(stated(e) - end[e]) <= (1.01 * end[e]) / Math.max(1, samplesOf(e) - 1),
    );
    // A column named like a duration may have any unit. Another must agree with the failures, of which some end early.
    const isNamed =
      isGuessed(manifest, "duration") && ROLE_NAMES.duration.some((role) => knownName(role) === knownName(name));
    const agrees =
      Math.max(counts, ends) > (ROLE_HINTS.duration?.test(name) ? 0.1 : 0.4) && long.length >= TELLING_SUCCESSES;
    const longest = new Map<number, number>();
    for (const e of failures) longest.set(task[e], Math.max(longest.get(task[e]) ?? 0, stated(e) || 0));
    const shorter = shareOf(long, (e) => stated(e) > 0 && stated(e) < (longest.get(task[e]) || end[e]));
    if (!(isNamed || agrees) || shorter <= 0.5) return [];
    const as = (role: "sampleCount" | "duration", meaning: string): Proposal => ({
      label: `Yes: ${quote(name)} ${meaning}`,
      examples: words.slice(0, 4),
      change: { columns: { [role]: name } },
    });
    const both = [as("sampleCount", "counts the real samples"), as("duration", "is the time of the last real sample")];
    return counts === 0 && ends > 0 ? both.reverse() : both;
  });
}

const NAMES_END = /done|finish|term|trunc|last|over|valid|mask|alive|active|pad|real/i;
const FLAG_ROLES = { mask: "tells real samples from padding", done: "turns true when an episode is over" };

/** The flag switches once, before the end of most long successes and of few failures. */
function endsSuccesses(timeline: Timeline, name: string, role: string, long: number[], failed: Uint8Array): boolean {
  const isDone = role === "done";
  const meaning = (word: string): boolean | undefined =>
    truthOf(word) === undefined ? undefined : truthOf(word) === (isDone || realValueOf(name) === 0);
  const { turns, firstTrue, turnsBack, trueForGood } = flagCourse(timeline, name, { meaning });
  const isEarly = (e: number): boolean => turns[e] === 1 && firstTrue[e] < timeline.kept[e] - Number(isDone);
  const isPulse = (e: number): boolean => isDone && turnsBack[e] === firstTrue[e] + 1 && trueForGood[e] === UNKNOWN;
  const failures = failuresOf(failed);
  return (
    shareOf(long, (e) => isEarly(e) && (turnsBack[e] === UNKNOWN || isPulse(e))) >= 0.8 &&
    shareOf(failures, isEarly) <= (NAMES_END.test(name) ? 0.7 : 0.1)
  );
}

export function flagColumns({ timelines, episodes: { failed } }: Assembly, long: number[]): Proposal[] {
  const sampled = timelines.filter(({ log }) => log.holds === "samples" && long.length >= TELLING_SUCCESSES);
  return sampled.flatMap((timeline) => {
    const { table } = timeline.log;
    const isFlag = ([name, column]: [string, Column]): boolean => {
      const words =
        columnsWithRoles(timeline.log).includes(name) || column.repeated ? null : asText(column, table.rows, 2)?.words;
      return words?.length === 2 && words.every((word) => truthOf(word) !== undefined);
    };
    return [...table.columns].filter(isFlag).flatMap(([name]) =>
      Object.entries(FLAG_ROLES)
        .filter(([role]) => endsSuccesses(timeline, name, role, long, failed))
        .map(([role, meaning]) => ({
          label: `Yes: ${quote(name)} ${meaning}`,
          examples: examplesOf(table, name),
          change: { columns: { [role]: name } },
        })),
    );
  });
}

/** A lone `grasp.done` is taken to end the episode. But padding ends level, and failures have the least of it. */
export function* earlyDone(
  { timelines, episodes: { failed, task, count } }: Assembly,
  manifest: Manifest,
): Iterable<Finding> {
  for (const timeline of isGuessed(manifest, "done") ? timelines : []) {
    const { log, kept, stop } = timeline;
    const [column] = log.roles.done;
    if (column === undefined || isEpisodeFlag(column)) continue;
    const failures = failuresOf(failed);
    if (failures.filter((e) => stop[e] - kept[e] > 2).length * 2 <= failures.length) continue;
    const logged = extentsOf([{ ...timeline, kept: stop }], count).last;
    const successes = indicesWhere(failed.length, (e) => !failed[e]);
    const ends = new Set(failures.map((e) => `${task[e]} ${logged[e]}`));
    const level = successes.filter((e) => ends.has(`${task[e]} ${logged[e]}`));
    if (level.length * 2 > successes.length) continue;
    const message =
      "It turns true well before the last row of most episodes, which go on to ends of their own: it may mark a subtask.";
    const remedy = 'Name it as "done" under "columns" in run.json if it ends the episode, or set "done" to null.';
    const proposals = [
      { label: "No: an episode ends at its last row", change: { columns: { done: null } } },
      { label: "Yes: drop the rows after it", change: { columns: { done: column } } },
    ];
    const ask = () => ({ text: `Does ${quote(column)} end the episode?`, proposals });
    yield { id: "done", problem: { file: fileOf(log), column, message, remedy }, asIs: null, ask };
  }
}
