import { groupBy, indicesWhere, sum } from "../../basics/arrays";
import { parseNumber } from "../../formats/numbers";
import { plainName } from "../../formats/plan";
import { TEST } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { ROLE_NAMES } from "../../run/roles";
import type { Assembly, LoggedEpisodes } from "../assembly/assembly";
import { type EpisodeFact, episodeFacts } from "../assembly/episode-facts";
import { coded } from "../assembly/episode-index";
import { knownName } from "../mapping/by-name";
import { isIndex } from "../mapping/monitors";
import { NAMES_CONDITION } from "../mapping/tell-apart";
import type { Timeline } from "../mapping/timeline";
import { type Cell, cellsOf, chiSquareTail, sizeOf } from "./dependence";

/** Episodes from one initial state fail alike, but they are a cluster within the task and no condition. */
const isCluster = (name: string): boolean =>
  /^init(?:ial)?(?:state|id)/.test(plainName(name)) ||
  ROLE_NAMES.episode.some((id) => plainName(id) === knownName(name));

interface Fact extends EpisodeFact {
  /** The rule that cuts it from another column. */
  derive?: Manifest["derive"];
}

/** An id or a video's path may hold a condition, as pi0_17 does. Each is cut at its last separator of a kind. */
function partsOf({ name, words, level }: EpisodeFact): Fact[] {
  if (words.length * 4 < level.length || name.startsWith("$") || /[{}]/.test(name)) return [];
  const isCut = (separator: string): boolean =>
    words.every((word) => word.lastIndexOf(separator) > 0 && !word.endsWith(separator));
  return ["/", "_", "-"].filter(isCut).flatMap((separator) => {
    const names = [`start of ${name}`, `end of ${name}`].map((part) => part.replace(/[/.]/g, " "));
    const derive = [{ from: name, pattern: `{${names[0]}}${separator}{${names[1]}}` }];
    const cuts = words.map((word) => [
      word.slice(0, word.lastIndexOf(separator)),
      word.slice(word.lastIndexOf(separator) + 1),
    ]);
    return names.map((part, side) => {
      const [distinct, codes] = coded(cuts.map((cut) => cut[side]));
      return { name: part, words: distinct, level: level.map((code) => codes[code] ?? code), derive };
    });
  });
}

export interface Candidate extends Fact {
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

/** What episodes have in common that could be a condition: each way to group them once. */
export function candidatesOf({ timelines, episodes, uses }: Assembly): Candidate[] {
  const isOpen = ({ log }: Timeline, name: string): boolean => {
    const { stream: _, episode: __, ...others } = log.roles;
    const isMonitor = uses.some(
      ({ files, column, as }) => files === log.files && column === name && as !== "task title",
    );
    return !Object.values(others).flat().includes(name) && !isMonitor && !isIndex(name);
  };
  const tested = indicesWhere(episodes.count, (e) => episodes.split[e] === TEST);
  const tasks = [...groupBy(tested, (e) => episodes.task[e]).values()];
  const ids = timelines.flatMap(({ log: { roles } }) => (roles.episode.length === 1 ? roles.episode : []));
  const facts = episodeFacts(timelines, isOpen);
  return [...facts.filter(({ name }) => !isCluster(name) && !ids.includes(name)), ...facts.flatMap(partsOf)]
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
