import { groupBy, median } from "../../basics/arrays";
import { asText, type Column } from "../../formats/column";
import { counted } from "../../formats/counts";
import { parseNumber } from "../../formats/numbers";
import { quote } from "../../formats/refusal";
import type { Episodes } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { ROLE_NAMES } from "../../run/roles";
import { truthOf } from "../../run/words";
import type { Assembly } from "../assembly/assembly";
import { extentsOf } from "../assembly/clock";
import { leadingScores } from "../assembly/monitors";
import { endsInPause, endsInRepeats, fillerOf, lastRealTimes, type Tails, tailsOf } from "../assembly/padding";
import type { Proposal } from "../doubt";
import { knownName } from "../mapping/by-name";
import { flagCourse, isEpisodeFlag, UNKNOWN } from "../mapping/flags";
import { examplesOf, ROLE_HINTS } from "../mapping/likely";
import { columnsWithRoles, fileOf, isGuessed } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import { sum } from "./dependence";
import { episodeFacts } from "./episode-facts";
import { type Finding, orAsItIs } from "./finding";

const ID = "padding";
const AS_IT_IS = "Every row is a real sample";
/** Fewer successes may fit a column by chance. */
const TELLING_SUCCESSES = 4;

interface TaskEnds {
  successes: number[];
  /** The successes that last as long as the task's median failure and end with another episode, or end with the one logged next to them. */
  long: number[];
}

/** Padding carries an episode on to where another ends: one of its task, or of its batch. */
function longSuccesses({ task, failed, end, logOrder }: Episodes): TaskEnds[] {
  return [...groupBy(failed.keys(), (e) => task[e]).values()].map((members) => {
    const limit = median(
      Float64Array.from(
        members.filter((e) => failed[e]),
        (e) => end[e],
      ).sort(),
    );
    const sharing = groupBy(members, (e) => end[e]);
    const isBeside = (e: number): boolean =>
      Number.isNaN(limit) && (sharing.get(end[e]) ?? []).some((other) => Math.abs(logOrder[other] - logOrder[e]) === 1);
    const successes = members.filter((e) => !failed[e]);
    // A wall clock's ends differ by its jitter.
    const isLevel = (e: number): boolean =>
      (sharing.get(end[e])?.length ?? 0) > 1 || Math.abs(end[e] - limit) < 0.05 * limit;
    return { successes, long: successes.filter((e) => (end[e] >= 0.95 * limit && isLevel(e)) || isBeside(e)) };
  });
}

function paddingFinding(log: Timeline["log"], message: string, remedy: string, proposals: () => Proposal[]): Finding {
  return {
    id: ID,
    problem: { file: fileOf(log), message, remedy: `${remedy} ${orAsItIs(ID)}` },
    asIs: AS_IT_IS,
    ask: () => ({ text: "Are successes padded to the length of longer episodes?", proposals: proposals() }),
  };
}

const shareOf = (members: number[], test: (e: number) => boolean): number =>
  members.filter(test).length / members.length;

/** Per-episode numbers that are the failures' lengths, and less than the length of successes that are logged as long. */
function lengthColumns({ timelines, episodes }: Assembly, long: number[], manifest: Manifest): Proposal[] {
  const { failed, end, task } = episodes;
  const failures = [...failed.keys()].filter((e) => failed[e]);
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
const FLAG_ROLES = { done: "turns true when an episode is over", mask: "is true on the real samples" };

/** The flag switches once, before the end of most long successes and of few failures. */
function endsSuccesses(timeline: Timeline, name: string, role: string, long: number[], failed: Uint8Array): boolean {
  const isDone = role === "done";
  const meaning = (word: string): boolean | undefined =>
    truthOf(word) === undefined ? undefined : truthOf(word) === isDone;
  const { turns, firstTrue, turnsBack, trueForGood } = flagCourse(timeline, name, { meaning });
  const isEarly = (e: number): boolean => turns[e] === 1 && firstTrue[e] < timeline.kept[e] - Number(isDone);
  const isPulse = (e: number): boolean => isDone && turnsBack[e] === firstTrue[e] + 1 && trueForGood[e] === UNKNOWN;
  const failures = [...failed.keys()].filter((e) => failed[e]);
  return (
    shareOf(long, (e) => isEarly(e) && (turnsBack[e] === UNKNOWN || isPulse(e))) >= 0.8 &&
    shareOf(failures, isEarly) <= (NAMES_END.test(name) ? 0.7 : 0.1)
  );
}

function flagColumns({ timelines, episodes: { failed } }: Assembly, long: number[]): Proposal[] {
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

/** The long successes of tasks in which most of them end in a pause of every score. */
function paddedByScores(tails: Tails[], tasks: TaskEnds[], failed: Uint8Array): number[] {
  const pauses = (e: number): boolean => tails.every((own) => endsInPause(own, e));
  // A probability that settles at exactly 0 ends as a filler does, so there it takes more successes to tell.
  const mayHaveSettled = tails.some((own) => fillerOf(own, failed).share > 0.5);
  const padded = tasks.flatMap(({ successes, long }) => {
    const paused = long.filter(pauses);
    const isTelling = paused.length * 2 > long.length && (!mayHaveSettled || paused.length * 3 >= successes.length);
    return isTelling ? paused : [];
  });
  return padded.length > 1 ? padded : [];
}

function dropProposals({ episodes: { failed, end } }: Assembly, tails: Tails[], padded: number[]): Proposal[] {
  const scores = tails.map(({ series }) => series);
  const drop = (padding: Manifest["padding"], what: string): Proposal => {
    const real = lastRealTimes(scores, padding, failed);
    const shortened = [...end.keys()].filter((e) => real[e] < end[e]).length;
    return { label: `Yes: drop ${what}, which shortens ${counted(shortened, "episode")}`, change: { padding } };
  };
  if (!padded.some((e) => tails.some((own) => endsInRepeats(own, e))))
    return [drop("repeats", "the rows with no score")];
  const { filler, share } = fillerOf(tails[0], failed);
  const [asFiller, asRepeats] = [
    drop("filler", `the closing ${filler}s`),
    drop("repeats", "the repeats of the last score"),
  ];
  return share >= 0.8 ? [asFiller, asRepeats] : [asRepeats];
}

/** Samples are real. Padding hides how early successes end, and so lets time back into the ranking. */
export function* padding(assembly: Assembly, manifest: Manifest): Iterable<Finding> {
  const { episodes, timelines, monitors } = assembly;
  const log = timelines.find((timeline) => timeline.log.holds === "samples")?.log;
  const tasks = log ? longSuccesses(episodes) : [];
  if (!log || tasks.every(({ long }) => long.length === 0)) return;
  // One slow success in a small task is no sign of padding, unless most successes of the run are so.
  const isUsual = sum(tasks, ({ long }) => long.length) * 2 > sum(tasks, ({ successes }) => successes.length);
  const level = tasks.flatMap(({ successes, long }) =>
    long.length * 2 > successes.length && (isUsual || long.length >= TELLING_SUCCESSES) ? long : [],
  );
  const isStated = manifest.columns?.sampleCount || manifest.columns?.duration || manifest.columns?.mask;
  const byColumn =
    level.length === 0 || isStated
      ? []
      : [...lengthColumns(assembly, level, manifest), ...flagColumns(assembly, level)];
  const tails = manifest.padding ? [] : leadingScores(monitors, manifest).map(tailsOf);
  const padded = tails.length > 0 ? paddedByScores(tails, tasks, episodes.failed) : [];
  const byScores = (): Proposal[] => (padded.length > 0 ? dropProposals(assembly, tails, padded) : []);
  if (byColumn.length > 0) {
    const [column] = Object.values(byColumn[0].change.columns ?? {}) as string[];
    const message = `Most successes run as long as a failure, although ${quote(column)} says that they ended sooner: the log seems padded.`;
    const remedy = 'Name it under "columns" in run.json: as "sampleCount", "duration", "done" or "mask".';
    yield paddingFinding(log, message, remedy, () => [...byColumn.slice(0, 3), ...byScores()]);
  } else if (padded.length > 0) {
    const message = `${counted(padded.length, "success")} run as long as a failure, but end in scores that are blank or never change: the log seems padded.`;
    yield paddingFinding(log, message, 'Set "padding" in run.json to "repeats" or "filler".', byScores);
  }
}

/** A lone `grasp.done` is taken to end the episode. But padding ends level, and failures have the least of it. */
export function* earlyDone(
  { timelines, episodes: { failed, task, count } }: Assembly,
  manifest: Manifest,
): Iterable<Finding> {
  for (const timeline of isGuessed(manifest, "done") ? timelines : []) {
    const { log, kept, stop } = timeline;
    const [column] = log.roles.done;
    const failures = [...failed.keys()].filter((e) => failed[e]);
    if (column === undefined || isEpisodeFlag(column)) continue;
    if (failures.filter((e) => stop[e] - kept[e] > 2).length * 2 <= failures.length) continue;
    const logged = extentsOf([{ ...timeline, kept: stop }], count).last;
    const successes = [...failed.keys()].filter((e) => !failed[e]);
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
