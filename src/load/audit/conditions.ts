import { groupBy } from "../../basics/arrays";
import { parseNumber } from "../../formats/numbers";
import { plainName } from "../../formats/plan";
import { quote } from "../../formats/refusal";
import { cohortOf } from "../../metrics/cohort";
import { placementsOf } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { estimateAuc } from "../../metrics/uncertainty";
import { TEST } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { ROLE_NAMES, ROLE_QUESTIONS } from "../../run/roles";
import type { Run } from "../../run/run";
import type { Assembly, LoggedEpisodes } from "../assembly/assembly";
import { type EpisodeFact, episodeFacts } from "../assembly/episode-facts";
import { coded } from "../assembly/episode-index";
import type { Inquiry, Proposal } from "../doubt";
import { knownName } from "../mapping/by-name";
import { spoken } from "../mapping/likely";
import { isGuessed } from "../mapping/mapped-table";
import { isIndex } from "../mapping/monitors";
import { areWords, columnsOfRole, NAMES_CONDITION, NAMES_TASK } from "../mapping/tell-apart";
import type { Timeline } from "../mapping/timeline";
import { type Cell, cellsOf, chiSquareTail, dependence, sizeOf, sum } from "./dependence";
import { type Finding, orAsItIs } from "./finding";

/** The chance that a log with no conditions is asked about them, shared among its columns and the two tests. */
const FALSE_QUESTIONS = { common: 0.008, byTask: 0.001 };
/** Two readings give the same figures if no ranking moves by more than this share of its interval's width. */
const SMALL_PART = 0.05;
const COMPARED_MONITORS = 8;
const MOST_PROPOSED = 3;

/** Episodes from one initial state fail alike, but they are a cluster within the task and no condition. */
const isCluster = (name: string): boolean =>
  /^init(?:ial)?(?:state|id)/.test(plainName(name)) ||
  ROLE_NAMES.episode.some((id) => plainName(id) === knownName(name));

interface Candidate extends EpisodeFact {
  cells: Cell[][];
  isDesigned: boolean;
}

/** An experimenter fills each value evenly, or runs one after the other. */
function isDesigned(tasks: Cell[][], { logOrder }: LoggedEpisodes): boolean {
  const isEven = (cells: Cell[]): boolean => {
    const mean = sum(cells, sizeOf) / cells.length;
    return cells.every((cell) => Math.abs(sizeOf(cell) - mean) <= 0.6 + 0.03 * mean);
  };
  const isInBlocks = (cells: Cell[]): boolean => {
    const logged = cells
      .flatMap(({ level, members }) => members.map((e) => [logOrder[e], level]))
      .sort(([a], [b]) => a - b);
    return logged.filter(([, level], i) => level !== logged[i - 1]?.[1]).length === cells.length;
  };
  const mixed = tasks.filter((cells) => cells.length > 1);
  return sum(mixed.flat(), sizeOf) >= 2 * mixed.flat().length && (mixed.every(isEven) || mixed.every(isInBlocks));
}

const isMixed = (cell: Cell): boolean => cell.failures > 0 && cell.failures < sizeOf(cell);

const NAMES_RESULT =
  /^(?:n|num|total|final|max|min|mean)[_ ]|count|reason|status|error|fail|succe|reward|return|collision|retr[yi]|[^e]ed$/i;

/** A tally or a verdict that was written down after the episode goes with the outcome because it follows from it. */
function isAfterTheFact({ name, cells: tasks, words, level }: Candidate, { failed }: LoggedEpisodes): boolean {
  if (NAMES_RESULT.test(name)) return true;
  const cells = tasks.flat();
  const inMixed = (count: (cell: Cell) => number): number => sum(cells.filter(isMixed), count) / sum(cells, count);
  if (inMixed(({ failures }) => failures) < 0.3 || inMixed((cell) => sizeOf(cell) - cell.failures) < 0.3) return true;
  const members = cells.flatMap((cell) => cell.members);
  const hasOneValue = (outcome: number): boolean =>
    new Set(members.filter((e) => failed[e] === outcome).map((e) => level[e])).size === 1;
  if (hasOneValue(0) || hasOneValue(1)) return true;
  const numbers = words.map((word) => parseNumber(word, true));
  if (words.length <= 2 || numbers.includes(Number.NaN)) return false;
  // Numbers that were drawn at random still fill their values about evenly. Counts and lengths do not.
  const expected = members.length / words.length;
  const sizes = [...groupBy(members, (e) => level[e]).values()];
  const evenness = chiSquareTail(
    sum(sizes, ({ length }) => (length - expected) ** 2 / expected),
    sizes.length - 1,
  );
  const mayCount = numbers.every((number) => Number.isInteger(number) && number < 2 * words.length);
  return expected < 5 || evenness < (mayCount && !NAMES_CONDITION.test(name) ? 0.2 : 0.001);
}

function candidatesOf({ timelines, episodes, uses }: Assembly): Candidate[] {
  const isOpen = ({ log }: Timeline, name: string): boolean => {
    const { stream: _, episode, ...others } = log.roles;
    const isMonitor = uses.some(
      ({ files, column, as }) => files === log.files && column === name && as !== "task title",
    );
    const isId = episode.length === 1 && episode[0] === name;
    return !Object.values(others).flat().includes(name) && !isMonitor && !isId && !isCluster(name) && !isIndex(name);
  };
  const tested = [...episodes.split.keys()].filter((e) => episodes.split[e] === TEST);
  const tasks = [...groupBy(tested, (e) => episodes.task[e]).values()];
  return episodeFacts(timelines, isOpen)
    .filter(({ words }) => words.length > 0 && words.length < tested.length)
    .map((fact) => ({ ...fact, cells: cellsOf(tasks, fact.level, episodes.failed) }))
    .filter(({ cells }) => cells.some((own) => own.length > 1 && own.some(isMixed)))
    .map((candidate) => ({ ...candidate, isDesigned: isDesigned(candidate.cells, episodes) }))
    .filter((candidate) => candidate.isDesigned || !isAfterTheFact(candidate, episodes))
    .filter((candidate, i, all) => all.findIndex((other) => sortAlike(other, candidate)) === i);
}

const sortAlike = (a: Candidate, b: Candidate): boolean =>
  a.cells.every(
    (cells, t) =>
      cells.length === b.cells[t].length &&
      cells.every(({ members }) => members.every((e) => b.level[e] === b.level[members[0]])),
  );

/** Whether ranking within the candidate would move some monitor's ranking by more than a small part of its interval. */
function movesFigures(run: Run, { level }: Candidate): boolean {
  const [taskNames, task] = coded(Array.from(run.episodes.task, (own, e) => `${own} ${level[e]}`));
  const within = { ...run, episodes: { ...run.episodes, task, taskNames } };
  const rankingOf = (reading: Run, monitor: string) => {
    const placements = placementsOf(
      scorerOf(reading, monitor),
      cohortOf(reading, DEFAULT_SETTINGS),
      DEFAULT_SETTINGS.window,
    );
    return estimateAuc(placements, DEFAULT_SETTINGS.weighting);
  };
  return run.monitors.slice(0, COMPARED_MONITORS).some(({ name }) => {
    const [{ auc, interval }, other] = [rankingOf(run, name), rankingOf(within, name)];
    return Math.abs(auc - other.auc) > SMALL_PART * (interval ? interval[1] - interval[0] : 0);
  });
}

function failureRates({ cells, words }: Candidate): string {
  const levels = [...groupBy(cells.flat(), ({ level }) => level)]
    .map(([level, own]) => ({ level, failures: sum(own, ({ failures }) => failures), size: sum(own, sizeOf) }))
    .sort((a, b) => b.failures / b.size - a.failures / a.size);
  return [levels[0], levels[levels.length - 1]]
    .map(({ level, failures, size }) => `${failures} of ${size} fail under ${quote(words[level] ?? "(blank)")}`)
    .join(", and ");
}

const rankingWithin = (tasks: string[], { name, words }: Candidate): Proposal => ({
  label: `Rank within ${tasks.length > 0 ? "each task and " : ""}${spoken(name)}`,
  examples: words.slice(0, 4),
  change: { columns: { task: tasks.length > 0 ? [...tasks, name] : name } },
});

/** With no task at all, one cutoff serves every task, and that moves figures even where all fail as often. */
function* unnamedTask(candidates: Candidate[], run: Run): Iterable<Finding> {
  const likeliness = ({ name, words }: Candidate): number => {
    const hint = name.startsWith("$") ? words[0] : name;
    return NAMES_TASK.test(hint) ? 3 : Number(areWords(words)) + Number(NAMES_CONDITION.test(hint));
  };
  const likely = candidates
    .filter((candidate) => likeliness(candidate) > 0)
    .sort((a, b) => likeliness(b) - likeliness(a))
    .slice(0, MOST_PROPOSED);
  if (!likely.some((candidate) => movesFigures(run, candidate))) return;
  const message = `No column is known as the task, but ${spoken(likely[0].name)} may be it.`;
  const remedy = 'Name the "task" under "columns" in run.json, or set it to null if there is only one.';
  const proposals = likely.map((candidate) => rankingWithin([], candidate));
  const ask = (): Inquiry => ({ text: ROLE_QUESTIONS.task, role: "task", proposals });
  yield { id: "one task", problem: { message, remedy }, asIs: "There is only one task", ask };
}

/** Those along which the failure rate differs by more than chance: the designed ones first, then the surest. */
function shiftingRates(candidates: Candidate[]): Candidate[] {
  const chanceOf = ({ cells }: Candidate): number => {
    const { common, byTask } = dependence(cells);
    const allowed = common < 1 ? FALSE_QUESTIONS : { common: 1, byTask: FALSE_QUESTIONS.common };
    return Math.min(common / allowed.common, byTask / allowed.byTask) * candidates.length;
  };
  return candidates
    .map((candidate) => ({ ...candidate, chance: chanceOf(candidate) }))
    .filter(({ chance }) => chance < 1)
    .sort((a, b) => Number(b.isDesigned) - Number(a.isDesigned) || a.chance - b.chance);
}

/** A task compares like with like. A monitor that only tells an easy condition from a hard one would rank well. */
export function* conditions(assembly: Assembly, manifest: Manifest, run: Run): Iterable<Finding> {
  if (run.monitors.length === 0) return;
  const candidates = candidatesOf(assembly);
  const logs = assembly.timelines.map(({ log }) => log);
  const tasks = columnsOfRole(logs, "task", manifest);
  if (tasks.length === 0 && isGuessed(manifest, "task")) yield* unnamedTask(candidates, run);
  const shifting = shiftingRates(candidates);
  for (const [i, candidate] of shifting.entries()) {
    if (!movesFigures(run, candidate)) continue;
    const id = `along ${candidate.name}`;
    const message = `Within a task, the failure rate differs along ${spoken(candidate.name)}: ${failureRates(candidate)}. A monitor that only tells those apart would rank well.`;
    const remedy = `Add ${quote(candidate.name)} to "task" under "columns" in run.json. ${orAsItIs(id)}`;
    const proposals = shifting.slice(i, i + MOST_PROPOSED).map((one) => rankingWithin(tasks, one));
    const ask = (): Inquiry => ({ text: "Do the tasks mix conditions that should be ranked apart?", proposals });
    yield { id, problem: { message, remedy }, asIs: "Rank them together", ask };
  }
}
