import type { Column } from "../../formats/column";
import { baseName } from "../../formats/plan";
import type { Manifest } from "../../run/manifest";
import { columnOf, findColumn, isNumeric } from "../columns";
import { hasRoleName } from "./by-name";
import { columnsWithRoles, type MappedTable } from "./mapped-table";

/** The row numbers that pandas, R and LeRobot write. */
export const isIndex = (column: string): boolean =>
  /^(?:Unnamed: \d+(?:\.\d+)*|__index_level_\d+__|index|level_0|\.\.\.\d+)$/i.test(column);

export const isScore = (column: string): boolean => baseName(column) === "score";

/** The column whose logged threshold this one would be. */
export const thresholded = (column: string): string | undefined => /^(.+?)[\s_.-]threshold$/i.exec(column)?.[1];

const wordsIn = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}]+/u);

const SCORE_WORD = /^(?:scores?|risk|anomaly|uncertainty|fail|failure|pfail|ood|novelty)$/;
const BOOKKEEPING_WORD =
  /^(?:rewards?|returns?|runtime|latency|elapsed|wall|walltime|time|timestamp|ms|fps|lr|idx|index|steps?|iter|x|y|z|q?pos|q?vel|quat|roll|pitch|yaw|joints?|gripper|eef|obs|observation|state|actions?)$/;
const DERIVED_WORD =
  /^(?:mse|error|err|mismatch|entropy|var|variance|std|norm|loss|dist|distance|div|kl|mmd|consistency)$/;

/** How likely a column is meant as a monitor, by its name alone: lower is likelier. */
export const LIKELINESS = { score: 0, likeScore: 1, other: 2, bookkeeping: 3, counter: 4 };

export function likelinessOf(name: string): number {
  const words = wordsIn(name);
  if (isScore(name)) return LIKELINESS.score;
  if (words.some((word) => SCORE_WORD.test(word))) return LIKELINESS.likeScore;
  // A tracker starts its own columns with an underscore. An action's entropy is no action.
  const isBookkeeping = name.startsWith("_") || words.some((word) => BOOKKEEPING_WORD.test(word));
  return isBookkeeping && !words.some((word) => DERIVED_WORD.test(word)) ? LIKELINESS.bookkeeping : LIKELINESS.other;
}

const HOPEFUL_WORD = /^(?:conf|confidence|certainty|likelihood|loglik|logprobs?|similarity|success|psuccess)$/;
const REVERSING_WORD = /^(?:neg|negative|minus|inv|inverse|no|non|not|low|drop|gap|width|change|delta)$/;

/** Whether the name alone says that a high score is a good sign. */
export function soundsHopeful(name: string): boolean {
  const words = wordsIn(name);
  const reverses = (word: string): boolean =>
    REVERSING_WORD.test(word) || DERIVED_WORD.test(word) || (SCORE_WORD.test(word) && !word.startsWith("score"));
  return words.some((word) => HOPEFUL_WORD.test(word)) && !words.some(reverses);
}

const isAlarmFlag = (name: string, { tally }: Column): boolean =>
  /alarm|alert/i.test(name) && tally.booleans > tally.texts;

/** The columns of a table of samples that are monitors if they vary within some episode, or are named score. */
export function monitorCandidates(log: MappedTable): string[] {
  const used = columnsWithRoles(log);
  return [...log.table.columns]
    .filter(
      ([name]) => !used.includes(name) && !hasRoleName(name) && !isIndex(name) && !log.spread?.perRecord.has(name),
    )
    .filter(
      ([name, column]) =>
        isNumeric(column) ||
        isAlarmFlag(name, column) ||
        (isScore(name) && column.tally.vectors + column.tally.lists === 0),
    )
    .map(([name]) => name);
}

/** The table's columns that run.json lists as monitors. */
export const declaredColumns = ({ table }: MappedTable, { monitors = [] }: Manifest): string[] =>
  monitors.flatMap(({ name, column = name, alarmTime = column }) => findColumn(table, alarmTime) ?? []);

/** The numbers of the column that is likeliest to be a monitor, for checks that come before monitors are settled. */
export function likeliestScores(log: MappedTable, manifest: Manifest): Float64Array | null {
  const guessed = monitorCandidates(log).sort((a, b) => likelinessOf(a) - likelinessOf(b));
  const [column] = [...declaredColumns(log, manifest), ...guessed];
  return column === undefined ? null : columnOf(log.table, column).numbers;
}
