import { countUpTo, groupBy, indicesWhere, median } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { quote } from "../../formats/refusal";
import { CALIBRATION } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { ROLE_QUESTIONS } from "../../run/roles";
import type { Assembly, LoggedEpisodes } from "../assembly/assembly";
import { extentsOf } from "../assembly/clock";
import { findCopies } from "../assembly/copies";
import { type LoggedMonitor, leadingScores } from "../assembly/monitors";
import { findUnfinished, leaveOut } from "../assembly/unfinished";
import { fileOf } from "../mapping/mapped-table";
import { COUNT_THE_ROWS, type Timeline } from "../mapping/timeline";
import { type Finding, orAsItIs } from "./finding";

const SAMPLED_GAPS = 20_000;
/** Fewer copies than this share move no figure by more than a small part of its interval. */
const HARMLESS_COPIES = 0.005;

const nameOf = ({ id, task, taskNames }: LoggedEpisodes, e: number): string =>
  `episode ${quote(id[e])} of task ${quote(taskNames[task[e]])}`;

/** Twice the median gap between samples or, where they come irregularly, one that few exceed. */
function longGap({ start, kept, time }: Timeline): number {
  const gaps: number[] = [];
  for (let e = 0; e < start.length && gaps.length < SAMPLED_GAPS; e++) {
    for (let place = start[e] + 1; place < kept[e] && gaps.length < SAMPLED_GAPS; place++) {
      if (time[place] > time[place - 1]) gaps.push(time[place] - time[place - 1]);
    }
  }
  const sorted = new Float64Array(gaps).sort();
  return Math.max(2 * sorted[sorted.length >> 1], sorted[Math.floor(sorted.length * 0.99)]);
}

/** Time runs from the episode's start. Under a counter that parallel environments share, later episodes start late. */
export function* sharedCounter({ timelines, episodes, hasClock }: Assembly, manifest: Manifest): Iterable<Finding> {
  const timed = timelines.filter(({ log }) => log.holds === "samples" && log.roles.time.length > 0);
  if (hasClock || manifest.clock !== undefined || timed.length === 0) return;
  const { first, last } = extentsOf(timed, episodes.count);
  const sampled = indicesWhere(first.length, (e) => !Number.isNaN(first[e]));
  const earliest = sampled.reduce((least, e) => Math.min(least, first[e]), Number.POSITIVE_INFINITY);
  if (sampled.every((e) => first[e] === earliest)) return;
  const gap = longGap(timed[0]);
  const inTask = new Float64Array(episodes.taskNames.length).fill(Number.POSITIVE_INFINITY);
  for (const e of sampled) inTask[episodes.task[e]] = Math.min(inTask[episodes.task[e]], first[e]);
  const ends = Float64Array.from(sampled, (e) => last[e]).sort();
  const takesOver = (e: number): boolean => first[e] - ends[countUpTo(ends, first[e]) - 1] <= gap;
  // A task may have a warm-up of its own, as long as no episode has ended by then.
  const isLate = (e: number): boolean =>
    first[e] > earliest + gap && (first[e] > inTask[episodes.task[e]] + gap || first[e] >= ends[0]);
  const late = sampled.filter(isLate);
  if (late.length === 0 || (late.length * 5 < sampled.length && late.filter(takesOver).length * 2 <= late.length))
    return;
  const { log } = timed[0];
  const message = `${counted(late.length, "episode")} start late, such as ${nameOf(episodes, late[0])} at ${first[late[0]]}: it may be a counter that all episodes share.`;
  const remedy = `Set "clock" in run.json to true, to restart it in each episode. ${orAsItIs("late starts")}`;
  const proposals = [{ label: "No: restart it at each episode's first sample", change: { clock: true } }];
  yield {
    id: "late starts",
    problem: { file: fileOf(log), column: log.roles.time[0], message, remedy },
    asIs: "It does, and some episodes have no score at first",
    ask: () => ({ text: `Does ${quote(log.roles.time[0])} count from each episode's start?`, proposals }),
  };
}

/** Time runs alike in all episodes. Progress from 0 to 1 does not: it ends level, however many samples there are. */
export function* stretchedTime({ timelines, episodes }: Assembly): Iterable<Finding> {
  const { failed, end, task } = episodes;
  for (const { log, start, kept } of timelines.filter(({ log }) => log.roles.time.length > 0)) {
    const samplesOf = (members: number[]): number =>
      median(Float64Array.from(members, (e) => kept[e] - start[e]).sort());
    const isStretched = (members: number[]): boolean => {
      const [failures, successes] = [1, 0].map((outcome) => members.filter((e) => failed[e] === outcome));
      return successes.length > 3 && samplesOf(successes) < 0.75 * samplesOf(failures);
    };
    const isShare = [1, 100].some((whole) => end.every((length) => length <= whole && length >= 0.75 * whole));
    if (!isShare || ![...groupBy(task.keys(), (e) => task[e]).values()].some(isStretched)) continue;
    const [column] = log.roles.time;
    const message =
      "It ends at the same value in short and long episodes, so it looks like a share of the episode's length.";
    const remedy = `Name another "time" under "columns" in run.json, or set it to null to count rows. ${orAsItIs("progress")}`;
    yield {
      id: "progress",
      problem: { file: fileOf(log), column, message, remedy },
      asIs: `${quote(column)} is the time, and successes have fewer samples`,
      ask: () => ({ text: ROLE_QUESTIONS.time, role: "time", proposals: [COUNT_THE_ROWS] }),
    };
  }
}

/** An episode has ended. */
export function* unfinished({ timelines, episodes }: Assembly, manifest: Manifest): Iterable<Finding> {
  const suspects = manifest.dropUnfinished === undefined ? findUnfinished(timelines, episodes).episodes : [];
  if (suspects.length === 0) return;
  const message = `The log may have broken off in ${counted(suspects.length, "failure")}, such as ${nameOf(episodes, suspects[0])}, which stops at ${episodes.end[suspects[0]]} and does not end as the others do.`;
  const remedy = `Set "dropUnfinished" in run.json to true. ${orAsItIs("unfinished")}`;
  yield {
    id: "unfinished",
    problem: { file: fileOf(timelines[0].log), message, remedy },
    asIs: "Count them as failures",
    ask: () => ({ text: "Were those episodes still running?", proposals: [leaveOut(suspects)] }),
  };
}

/** Episodes are distinct. A copy narrows intervals, and one among the calibration episodes flatters false alarms. */
export function* copiedEpisodes({ episodes, monitors }: Assembly, manifest: Manifest): Iterable<Finding> {
  const copies = [...findCopies(episodes, manifest.dropCopies === undefined ? leadingScores(monitors, manifest) : [])];
  if (copies.length <= HARMLESS_COPIES * episodes.count) return;
  const { split } = episodes;
  const leak = copies.find(([copy, original]) => split[copy] === CALIBRATION && split[original] !== CALIBRATION);
  const [copy, original] = leak ?? copies[0];
  const example = `${nameOf(episodes, copy)}${leak ? ", for calibration," : ""} has those of ${leak ? "the test " : ""}${nameOf(episodes, original)}`;
  const message = `${counted(copies.length, "episode")} with the very scores of another: ${example}.`;
  const remedy = `Set "dropCopies" in run.json to true. ${orAsItIs("copies")}`;
  const label = `Yes: read each once${leak ? ", as a test episode if it is one" : ""}`;
  yield {
    id: "copies",
    problem: { message, remedy },
    asIs: "They are different episodes",
    ask: () => ({ text: "Are some episodes in the log twice?", proposals: [{ label, change: { dropCopies: true } }] }),
  };
}

/** Every log is accounted for. Where files name the score differently, each name would be a monitor with holes. */
export function* renamedScores({ monitors }: Assembly, manifest: Manifest): Iterable<Finding> {
  const [first, ...others] = manifest.monitors ? [] : monitors;
  const hasRows = ({ scores: { start, stop } }: LoggedMonitor, e: number): boolean => stop[e] > start[e];
  const twin = others.find(
    (other) =>
      other.columns.scores[0].timeline.log !== first.columns.scores[0].timeline.log &&
      first.scores.start.every((_, e) => !hasRows(first, e) || !hasRows(other, e)),
  );
  if (!twin) return;
  const [name, from] = [first, twin].map(({ columns }) => columns.definition.name);
  const message = `No episode has both ${quote(name)} and ${quote(from)}, so they may be one monitor under two names.`;
  const remedy = `Give the column one name in every file. ${orAsItIs("two names")}`;
  const rest = others
    .filter((other) => other !== twin)
    .map(({ columns: { definition } }) => ({ name: definition.name, column: definition.column }));
  const change = { derive: [{ from, pattern: `{${name}}` }], monitors: [{ name }, ...rest] };
  yield {
    id: "two names",
    problem: { file: fileOf(twin.columns.scores[0].timeline.log), message, remedy },
    asIs: "They are two monitors",
    ask: () => ({
      text: `Is ${quote(from)} the same monitor as ${quote(name)}?`,
      proposals: [{ label: "Yes", change }],
    }),
  };
}
