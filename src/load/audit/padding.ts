import { groupBy, indicesWhere, median, sum } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { quote } from "../../formats/refusal";
import { valueAt } from "../../formats/spans";
import type { Manifest } from "../../run/manifest";
import type { Assembly, LoggedEpisodes } from "../assembly/assembly";
import { leadingScores } from "../assembly/monitors";
import { endsInPause, endsInRepeats, fillerOf, lastRealTimes, type Tails, tailsOf } from "../assembly/padding";
import type { Proposal } from "../doubt";
import { fileOf } from "../mapping/mapped-table";
import { leadingFillers } from "../mapping/movement";
import type { Timeline } from "../mapping/timeline";
import { flagColumns, lengthColumns, TELLING_SUCCESSES } from "./end-columns";
import { type Finding, orAsItIs } from "./finding";

const ID = "padding";
const AS_IT_IS = "Every row is a real sample";

interface TaskEnds {
  successes: number[];
  /** Those that last as long as the task's median failure and end with another episode. With no failure, with their neighbour. */
  long: number[];
}

/** Padding carries an episode on to where another ends: one of its task, or of its batch. */
function longSuccesses({ task, failed, end, logOrder }: LoggedEpisodes): TaskEnds[] {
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
    const shortened = indicesWhere(end.length, (e) => real[e] < end[e]).length;
    return { label: `Yes: drop ${what}, which shortens ${counted(shortened, "episode")}`, change: { padding } };
  };
  // Among blanks, a last score may equal the one before it by chance.
  const repeating = padded.filter((e) => tails.some((own) => endsInRepeats(own, e)));
  if (repeating.length * 5 < padded.length) return [drop("blanks", "the rows with no score")];
  const { filler, share } = fillerOf(tails[0], failed);
  const [asFiller, asRepeats] = [
    drop("filler", `the last rows whose score is ${filler}`),
    drop("repeats", "the repeats of the last score"),
  ];
  return share >= 0.8 ? [asFiller, asRepeats] : [asRepeats];
}

/** Arrays may be padded at their start instead. Then long successes begin with more fillers than failures do. */
function* leadingPadding({ timelines, episodes }: Assembly, long: number[], manifest: Manifest): Iterable<Finding> {
  for (const { log, episodeOf } of timelines) {
    const fillers = new Float64Array(episodes.count);
    for (const rows of leadingFillers(log, manifest))
      if (rows.length > 0) fillers[valueAt(episodeOf, rows[0])] = rows.length;
    const usual = median(fillers.filter((_, e) => episodes.failed[e] === 1).sort());
    const padded = long.filter((e) => fillers[e] > 3 * usual + 2);
    if (padded.length < 0.7 * long.length) continue;
    const message = `${counted(padded.length, "success")} run as long as a failure, but begin with scores that are blank or all alike: the log seems padded at the start.`;
    const proposal: Proposal = { label: "Yes: drop those first rows", change: { padding: "leading", clock: true } };
    yield paddingFinding(log, message, 'Set "padding" in run.json to "leading", and "clock" to true.', () => [
      proposal,
    ]);
  }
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
  const tails = manifest.padding === "repeats" ? [] : leadingScores(monitors, manifest).map(tailsOf);
  const padded = tails.length > 0 ? paddedByScores(tails, tasks, episodes.failed) : [];
  const byScores = (): Proposal[] =>
    (padded.length > 0 ? dropProposals(assembly, tails, padded) : []).filter(
      ({ change }) => change.padding !== manifest.padding,
    );
  if (byColumn.length > 0) {
    const [column] = Object.values(byColumn[0].change.columns ?? {}) as string[];
    const message = `Most successes run as long as a failure, although ${quote(column)} says that they ended sooner: the log seems padded.`;
    const remedy = 'Name it under "columns" in run.json: as "sampleCount", "duration", "done" or "mask".';
    yield paddingFinding(log, message, remedy, () => [...byColumn.slice(0, 3), ...byScores()]);
  } else if (padded.length > 0) {
    const message = `${counted(padded.length, "success")} run as long as a failure, but end in scores that are blank or never change: the log seems padded.`;
    yield paddingFinding(log, message, 'Set "padding" in run.json to "blanks", "repeats" or "filler".', byScores);
  } else if (level.length >= TELLING_SUCCESSES && !manifest.padding) yield* leadingPadding(assembly, level, manifest);
}
