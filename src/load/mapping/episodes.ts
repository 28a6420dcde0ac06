import { asText } from "../../formats/column";
import { GROUP_KEY } from "../../formats/json-groups";
import { baseName } from "../../formats/plan";
import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { IDENTITY_ROLES, ROLE_QUESTIONS } from "../../run/roles";
import { splitOf } from "../../run/words";
import { textOf } from "../columns";
import { Doubt, type Proposal } from "../doubt";
import { countKeys } from "../keys";
import { withColumns } from "./derive";
import { namesTellSplits, pathColumn, SOURCE_COLUMN, SPLIT_COLUMN, splitOfPath } from "./file-names";
import { identify, withRowsAsEpisodes, withStretchesSettled } from "./identify";
import { askFor, examplesOf, naming } from "./likely";
import { columnsWithRoles, fileOf, isGuessed, type KeyedTable, type MappedTable, withRole } from "./mapped-table";
import { findStretches } from "./stretches";
import { filesAreTasks } from "./task-from-file";

/** The keys of JSON groups that stand side by side are splits if they are splits' words. Others may be anything. */
function withGroups(log: MappedTable, manifest: Manifest): MappedTable {
  const { table, roles } = log;
  if (!table.columns.has(GROUP_KEY) || columnsWithRoles(log).includes(GROUP_KEY)) return log;
  const groups = textOf(table, GROUP_KEY);
  if (roles.split.length === 0 && isGuessed(manifest, "split") && groups.words.every((word) => splitOf(word))) {
    return withRole(log, "split", [GROUP_KEY]);
  }
  const known = [...roles.task, ...roles.split, ...roles.stream, ...roles.monitor].map((name) => textOf(table, name));
  const isToldAlready = countKeys([...known, groups], table.rows) === countKeys(known, table.rows);
  const byOutcome = groups.words.every((word) => /^(?:succe|fail)/i.test(word));
  if (isToldAlready || byOutcome || manifest.derive?.some(({ from }) => from === GROUP_KEY)) return log;
  const examples = groups.words.slice(0, 4);
  const proposals = [
    {
      label: roles.task.length > 0 ? "Rank within each group too" : "Each group is a task",
      change: { columns: { task: [...roles.task.slice(0, 1), GROUP_KEY] } },
    },
    ...["stream", "monitor"].map((role) => ({
      label: `Each group is a ${role}`,
      change: { columns: { [role]: GROUP_KEY } },
    })),
  ].map((proposal) => ({ ...proposal, examples }));
  const message = `The episodes stand in groups such as ${quote(groups.words[0])}, and no field says what those are.`;
  const remedy = `Name "${GROUP_KEY}" as the task, a part of it, or the stream, under "columns" in run.json.`;
  throw new Doubt({ file: fileOf(log), message, remedy }, { text: "What are the groups?", proposals });
}

/** A suite's name under `task`, beside a `task_id`, would pool the very tasks that must be kept apart. */
function refuseRivalTasks(log: MappedTable): void {
  const { table } = log;
  const [first, ...others] = log.roles.task;
  const tasks = textOf(table, first);
  const divides = (name: string): boolean => countKeys([tasks, textOf(table, name)], table.rows) > tasks.words.length;
  const rival = others.find((name) => baseName(name) !== "taskdescription" && divides(name));
  if (rival === undefined) return;
  const message = `Both ${quote(first)} and ${quote(rival)} may be the task, and they group the episodes differently.`;
  const both = { label: `Both ${quote(first)} and ${quote(rival)}`, change: { columns: { task: [first, rival] } } };
  const proposals = [both, naming("task", rival, table), naming("task", first, table)];
  throw new Doubt(
    { file: fileOf(log), message, remedy: 'Name the task under "columns" in run.json.' },
    { text: ROLE_QUESTIONS.task, role: "task", proposals },
  );
}

/** One column for each guessed role of identity. */
function withBestNames(log: MappedTable, manifest: Manifest): MappedTable {
  if (isGuessed(manifest, "task") && log.roles.task.length > 1) refuseRivalTasks(log);
  return IDENTITY_ROLES.filter((role) => isGuessed(manifest, role)).reduce(
    (narrowed, role) => withRole(narrowed, role, narrowed.roles[role].slice(0, 1)),
    log,
  );
}

function withPathRole(log: MappedTable, role: "split" | "task", column: string, bySplit: boolean): MappedTable {
  const text = pathColumn(log.table, column, { folder: "", bySplit });
  return text ? withRole(withColumns(log, [[column, text]]), role, [column]) : log;
}

/** A split's word in a file's name is its split only if the names leave no other reading. */
function withSplitsFromPaths(logs: MappedTable[], manifest: Manifest): MappedTable[] {
  const open = logs.filter(({ roles }) => roles.split.length === 0);
  const paths = logs.flatMap(({ table }) => table.files.words);
  const worded = paths.filter(splitOfPath);
  if (!isGuessed(manifest, "split") || open.length === 0 || new Set(worded.map(splitOfPath)).size < 2) return logs;
  if (namesTellSplits(paths)) {
    return logs.map((log) => (open.includes(log) ? withPathRole(log, "split", SPLIT_COLUMN, true) : log));
  }
  const other = worded.find((path) => splitOfPath(path) !== splitOfPath(worded[0])) as string;
  const examples = [worded[0], other];
  const proposals = [
    {
      label: "The words are no splits: all episodes are test episodes",
      examples,
      change: { columns: { split: null } },
    },
    { label: "The words name the splits", examples, change: { columns: { split: SPLIT_COLUMN } } },
  ];
  // A test tube may be a task, but hardly anything is called calibration or val by chance.
  const areSplits = worded.some((path) => splitOfPath(path) === "calibration") && worded.length === paths.length;
  const message = `${worded[0]} and ${other} have the words of splits in their names, but differ in more than those.`;
  const remedy = `Set "split" under "columns" in run.json: to "${SPLIT_COLUMN}" if they are splits, or else to null.`;
  const text = "Do the names of the files say which split they hold?";
  throw new Doubt({ message, remedy }, { text, proposals: areSplits ? proposals.reverse() : proposals });
}

/** Columns of a table with no episode column that hold the other tables' ids. */
export function joiningProposals(log: MappedTable, others: KeyedTable[]): Proposal[] {
  const named = others.find(({ roles }) => roles.episode.length === 1);
  if (!named) return [];
  const [episode] = named.roles.episode;
  const ids = new Set(textOf(named.table, episode).words);
  return [...log.table.columns]
    .filter(([name]) => !columnsWithRoles(log).includes(name))
    .filter(([, column]) => {
      const words = asText(column, log.table.rows, ids.size * 2)?.words ?? [];
      return words.filter((word) => ids.has(word)).length >= 0.8 * Math.max(ids.size, words.length);
    })
    .map(([name]) => ({
      label: `${quote(name)} in ${fileOf(log)} is the episode`,
      examples: examplesOf(log.table, name),
      change: { derive: [{ from: name, pattern: `{${episode}}` }] },
    }));
}

/** A lone file with no episode column would be one long episode, or could not be joined to the others. */
function refuseUnidentified(logs: KeyedTable[], all: MappedTable[], manifest: Manifest): void {
  const unnamed = logs.filter(({ roles }) => roles.episode.length === 0);
  const isSingle = (log: KeyedTable): boolean => log.identity.get("episode:0")?.words.length === 1;
  const log = unnamed.find(isSingle) ?? unnamed[0];
  if (!log) return;
  const joining = joiningProposals(log, logs);
  // Files that are an episode each may differ in their columns, but then each has an outcome.
  const hasOutcome = ({ roles }: MappedTable): boolean => roles.success.length + roles.failed.length > 0;
  const isAlone = unnamed.length === logs.length && isSingle(log) && (logs.length === 1 || !logs.every(hasOutcome));
  if (joining.length === 0 && !(isAlone && !manifest.repeatedIds) && !manifest.columns?.episode) return;
  const { breaks } = findStretches(log);
  const byRestarts = {
    label: "None: an episode begins where the time starts over",
    change: { repeatedIds: "separate" },
  } as const;
  const asked = askFor(
    "episode",
    unnamed.length === logs.length ? all : unnamed,
    breaks.length > 0 ? [byRestarts] : [],
  );
  const message = "No column identifies the episode, so the whole file would be one.";
  const remedy = 'Name the episode under "columns" in run.json, or leave the file out.';
  throw new Doubt(
    { file: fileOf(log), message, remedy },
    joining.length > 0 ? { ...asked, proposals: joining } : asked,
  );
}

function refuseNoOutcome(logs: MappedTable[]): void {
  if (logs.some(({ roles }) => roles.success.length + roles.failed.length > 0)) return;
  const message = "No column says whether an episode was a success.";
  const remedy = 'Add a column "success", or name "success" or "failed" under "columns" in run.json.';
  throw new Doubt({ file: fileOf(logs[0]), message, remedy }, askFor("success", logs));
}

/** The tables that take part in the run, each with its rows sorted into episodes. */
export function findEpisodes(all: MappedTable[], manifest: Manifest): KeyedTable[] {
  const used = all.filter(({ holds }) => holds !== "nothing");
  const named = used.map((log) => withBestNames(withGroups(log, manifest), manifest));
  const keyed = withSplitsFromPaths(named, manifest).map((log) => identify(log, manifest));
  refuseUnidentified(keyed, all, manifest);
  refuseNoOutcome(keyed);
  const hasTasks = !isGuessed(manifest, "task") || keyed.some(({ roles }) => roles.task.length > 0);
  const bySplit = keyed.some(({ roles }) => roles.split.includes(SPLIT_COLUMN));
  const isBesideTimed = keyed.some(({ roles }) => roles.time.length > 0);
  return keyed
    .map((log) =>
      hasTasks || !filesAreTasks(log) ? log : identify(withPathRole(log, "task", SOURCE_COLUMN, bySplit), manifest),
    )
    .map((log) => withStretchesSettled(withRowsAsEpisodes(log, isBesideTimed), manifest));
}
