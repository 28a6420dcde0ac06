import { groupBy } from "../basics/arrays";
import { counted } from "../formats/counts";
import { kindOf } from "../formats/file-kinds";
import { quote } from "../formats/refusal";
import type { Episodes } from "../run/episodes";
import { EXCLUSIONS_FILE, isMisnamedExclusions } from "../run/exclusions";
import type { Manifest } from "../run/manifest";
import { ANSWERS, type Notice, note, warning } from "../run/notice";
import { describeAnswers } from "../run/reading-words";
import type { Inventory } from "./files/inventory";
import { SOURCE_COLUMN, SPLIT_COLUMN } from "./mapping/file-names";
import { spoken } from "./mapping/likely";
import type { MappedTable } from "./mapping/mapped-table";

const andMore = (paths: string[]): string =>
  paths.length > 1 ? `${paths[0]} and ${counted(paths.length - 1, "more file")}` : paths[0];

/** What was done with files beyond reading them. */
export function* noticesOfFiles(
  { logs, leftOut, passedOver }: Inventory,
  all: MappedTable[],
  copies: string[],
): Iterable<Notice> {
  if (copies.length > 0) yield note("copied-files", `${andMore(copies)}: the same as another file, so read once.`);
  const unlike = logs.map(({ path }) => path).filter((path) => !kindOf(path) && !copies.includes(path));
  if (unlike.length > 0 && unlike.length < logs.length)
    yield note("other-ending", `${andMore(unlike)}: read as a log, by its columns.`);
  const empty = all.flatMap(({ files, holds }) => files.filter(({ rows }) => rows === 0 && holds !== "nothing"));
  if (empty.length > 0) yield note("empty-files", `${andMore(empty.map(({ path }) => path))}: no rows.`);
  const misnamed = [...logs, ...passedOver].map(({ path }) => path).filter(isMisnamedExclusions);
  if (misnamed.length > 0) {
    const remedy = `Only a table that is saved as ${EXCLUSIONS_FILE} does.`;
    yield warning("exclusions-misnamed", `${andMore(misnamed)}: this excludes no episode. ${remedy}`);
  }
  if (leftOut.length > 0) yield note("files-left-out", `${andMore(leftOut)}: in the folder, but left out by run.json.`);
}

/** Names are text, so these stay two tasks; but a typing slip is the likelier cause. */
function* lookalikeTasks({ taskNames }: Episodes): Iterable<Notice> {
  const alike = groupBy(taskNames, (name) => name.toLowerCase().replace(/\s+/g, " "));
  const [first, second] = [...alike.values()].find((names) => names.length > 1) ?? [];
  if (second === undefined) return;
  yield warning(
    "lookalike-tasks",
    `The tasks ${quote(first)} and ${quote(second)} differ only in case or spacing, and are ranked apart.`,
  );
}

export function* noticesOfTasks(logs: MappedTable[], episodes: Episodes, { columns = {} }: Manifest): Iterable<Notice> {
  const has = (role: "task" | "split", column: string): boolean =>
    logs.some(({ roles }) => roles[role].includes(column));
  if (has("split", SPLIT_COLUMN))
    yield note("split-from-name", "Splits are taken from the names of the files or their folders.");
  if (has("task", SOURCE_COLUMN) && !columns.task) {
    yield note(
      "task-from-file",
      "No column names the task, and episode ids repeat across files, so each file is taken for a task.",
    );
  }
  if (columns.task === undefined && logs.every(({ roles }) => roles.task.length === 0)) {
    const message =
      "No column names the task, so all episodes are ranked as one. If there are several tasks, their difficulty counts as skill: name the task in the Data view or run.json, or cut it from an id there.";
    yield warning("one-task", message);
  }
  yield* lookalikeTasks(episodes);
}

/** The answers that shaped the run, for whoever reads its figures. They are worded from run.json, so they stay true. */
export function noticesOfAnswers(manifest: Manifest): Notice[] {
  const { columns = {}, clock, outcomeFrom } = manifest;
  const joined = (names: string | string[] | null | undefined): string | false =>
    Array.isArray(names) && names.length > 1 && names.map(spoken).join(" and ");
  const answers = [
    joined(columns.task) && `Episodes are ranked within ${joined(columns.task)}`,
    joined(columns.episode) && `An episode is known by ${joined(columns.episode)}`,
    clock && "The time restarts at each episode's first sample",
    outcomeFrom &&
      (outcomeFrom === "last" ? "The last row decides the outcome" : "An outcome that was ever true counts"),
    ...describeAnswers(manifest).map(({ text }) => text),
  ].filter(Boolean);
  return answers.length > 0 ? [note(ANSWERS, `As answered in run.json: ${answers.join(". ")}.`)] : [];
}
