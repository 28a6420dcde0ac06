import { groupBy, sum } from "../../basics/arrays";
import { quote } from "../../formats/refusal";
import { cohortOf } from "../../metrics/cohort";
import { placementsOf } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { estimateAuc } from "../../metrics/uncertainty";
import type { Manifest } from "../../run/manifest";
import { ROLE_QUESTIONS } from "../../run/roles";
import type { Run } from "../../run/run";
import type { Assembly } from "../assembly/assembly";
import { coded } from "../assembly/episode-index";
import type { Inquiry, Proposal } from "../doubt";
import { spoken } from "../mapping/likely";
import { isGuessed } from "../mapping/mapped-table";
import { areWords, columnsOfRole, NAMES_CONDITION, NAMES_TASK } from "../mapping/tell-apart";
import { type Candidate, candidatesOf } from "./condition-columns";
import { dependence, sizeOf } from "./dependence";
import { type Finding, orAsItIs } from "./finding";

/** The chance that a log with no conditions is asked about them, shared among its columns and the two tests. */
const FALSE_QUESTIONS = { common: 0.008, byTask: 0.001 };
/** Two readings give the same figures if no ranking moves by more than this share of its interval's width. */
const SMALL_PART = 0.05;
const COMPARED_MONITORS = 8;
const MOST_PROPOSED = 3;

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

const rankingWithin = (tasks: string[], { name, words, derive }: Candidate): Proposal => ({
  label: `Rank within ${tasks.length > 0 ? "each task and " : ""}${spoken(name)}`,
  examples: words.slice(0, 4),
  change: { columns: { task: tasks.length > 0 ? [...tasks, name] : name }, ...(derive && { derive }) },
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
