import { quote } from "../../formats/refusal";
import { MANIFEST_FILE, type Manifest } from "../../run/manifest";
import { ROLES } from "../../run/roles";
import { findColumn, numbersIn } from "../columns";
import { Doubt } from "../doubt";
import type { FileGroup } from "../files/tables";
import { candidatesByName, sharedNameFirst } from "./by-name";
import { askFor } from "./likely";
import { fileOf, isGuessed, type MappedTable, withdrawn, withRole } from "./mapped-table";
import { sampleLists } from "./sample-lists";
import { isConstantPerFile, isCounter, isList, isStamp, listColumns, occursOnce, variesInLength } from "./shape";
import { spreadLists } from "./spread-lists";
import { withoutSummaries } from "./summaries";
import { withTagsJoined } from "./tags";

/** With every column that its name makes a candidate for a role. */
export const mappedByName = (group: FileGroup, manifest: Manifest): MappedTable => ({
  ...group,
  holds: "nothing",
  roles: candidatesByName(group.table, manifest),
  unused: new Map(),
  spread: null,
});

function refuseAbsentColumns(logs: MappedTable[], manifest: Manifest): void {
  for (const role of ROLES) {
    for (const name of [manifest.columns?.[role] ?? []].flat()) {
      if (logs.some(({ table }) => findColumn(table, name) !== undefined)) continue;
      const known = [...new Set(logs.flatMap(({ header }) => header))].slice(0, 30).map(quote).join(", ");
      const message = `No file has the column ${quote(name)}.`;
      const problem = { file: MANIFEST_FILE, place: `at columns.${role}`, message, remedy: `Name one of ${known}.` };
      throw new Doubt(problem, askFor(role, logs));
    }
  }
}

/** With no episode column, a row is an episode if it has a duration of its own. */
function rowsHaveDurations({ table, roles, files }: MappedTable): boolean {
  if (roles.duration.length === 0) return false;
  return (
    files.length === 1 || table.rows === files.length || !isConstantPerFile(table, numbersIn(table, roles.duration[0]))
  );
}

const hasVaryingLists = (log: MappedTable): boolean => listColumns(log).some((name) => variesInLength(log.table, name));

function hasRowPerEpisode(log: MappedTable): boolean {
  if (log.roles.episode.length > 0) return occursOnce(log);
  return hasVaryingLists(log) || log.table.rows === log.files.length || rowsHaveDurations(log);
}

/** A checkpoint's step above an episode's scores would make them vectors, and the step the episode's end. */
function refuseListsBesideTime(log: MappedTable): void {
  const { table, roles } = log;
  const list = listColumns(log)[0] ?? [...table.columns].find(([, { tally }]) => tally.vectors > 0)?.[0];
  if (list === undefined || table.rows < 2) return;
  const [time] = roles.time;
  const message = `${quote(time)} is given once per episode, beside lists such as ${quote(list)} that may be the samples.`;
  const remedy = `Set "time" under "columns" in run.json: to null if the lists are samples, or to that column if they are vectors.`;
  const proposals = [
    { label: "The lists are the samples", change: { columns: { time: null } } },
    { label: `${quote(time)} is the time, and the lists are vectors`, change: { columns: { time } } },
  ];
  throw new Doubt({ file: fileOf(log), message, remedy }, { text: `Is ${quote(list)} a list of samples?`, proposals });
}

function withoutCounters(log: MappedTable, manifest: Manifest): MappedTable {
  const { table, roles } = log;
  if (!isGuessed(manifest, "duration") || roles.duration.length === 0) return log;
  if (roles.episode.length > 0 && occursOnce(log)) return log;
  const counters = roles.duration.filter((name) => isCounter(numbersIn(table, name)));
  return withdrawn(log, "duration", counters, "counts rows, so it is no duration");
}

/** Beside a list of times, a duration or other samples, a time that each episode has once is a fact about it. */
function withoutStamps(log: MappedTable, manifest: Manifest, once: boolean, elsewhere: MappedTable[]): MappedTable {
  const { roles, table } = log;
  const ownTimes = roles.time.filter((name) => !isList(table, name));
  if (ownTimes.length < roles.time.length) return withdrawn(log, "time", ownTimes, "given once per episode");
  const endsAreTold = roles.duration.length > 0 || listColumns(log).length > 0 || elsewhere.length > 0;
  const stamps = isGuessed(manifest, "time") && once && endsAreTold ? ownTimes.filter(isStamp) : [];
  return withdrawn(log, "time", stamps, "given once per episode");
}

/** `once` says that each episode has one row, and `elsewhere` are the other tables that hold samples. */
function shaped(named: MappedTable, manifest: Manifest, once: boolean, elsewhere: MappedTable[]): MappedTable {
  const log = withoutStamps(named, manifest, once, elsewhere);
  if (log.roles.time.some((name) => !isList(log.table, name))) {
    if (once && isGuessed(manifest, "time")) refuseListsBesideTime(log);
    return { ...log, holds: "samples" };
  }
  const { wanted, needed } = sampleLists(log, manifest, once, elsewhere);
  const spread = wanted.length > 0 ? spreadLists(log, wanted, needed) : log;
  // A table that was saved column by column is a list of rows, with lists in no row.
  const byColumn = log.roles.episode.some((name) => wanted.includes(name));
  const rowPerEpisode = byColumn ? spread.roles.time.length === 0 && occursOnce(spread) : wanted.length === 0 && once;
  return { ...spread, holds: rowPerEpisode ? "episodes" : "samples" };
}

function withSharedNames(logs: MappedTable[], role: "episode" | "task" | "time"): MappedTable[] {
  const names = sharedNameFirst(logs.map(({ roles }) => roles[role]));
  return logs.map((log, i) => withRole(log, role, names[i]));
}

/** Settles what each table holds, and spreads lists of samples over rows. A summary is left holding nothing. */
export function layOut(all: MappedTable[], manifest: Manifest): MappedTable[] {
  const used = withoutSummaries(all, manifest);
  refuseAbsentColumns(all, manifest);
  const logs = (["episode", "task", "time"] as const)
    .filter((role) => isGuessed(manifest, role))
    .reduce(withSharedNames, used)
    .map((log) => withoutCounters(withTagsJoined(log), manifest));
  const once = logs.map(hasRowPerEpisode);
  const withSamples = logs.filter((log, i) => !once[i] || hasVaryingLists(log));
  const laidOut = logs.map((log, i) =>
    shaped(
      log,
      manifest,
      once[i],
      withSamples.filter((other) => other !== log),
    ),
  );
  return all.map((log) => laidOut[used.indexOf(log)] ?? log);
}
