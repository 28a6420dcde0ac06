import { quote } from "../formats/refusal";
import { findColumn, numbersIn } from "./columns";
import type { FileGroup } from "./files/tables";
import { candidatesByName, sharedNameFirst } from "./guesses/by-name";
import { askFor } from "./guesses/likely";
import { sampleLists } from "./guesses/sample-lists";
import {
  isConstantPerFile,
  isCounter,
  isList,
  isStamp,
  listColumns,
  occursOnce,
  variesInLength,
} from "./guesses/shape";
import { withoutSummaries } from "./guesses/summaries";
import { MANIFEST_FILE, type Manifest } from "./manifest";
import { answer, Doubt, offering } from "./refused";
import { ROLES } from "./roles";
import { fileOf, isGuessed, type Sheet, withdraw } from "./sheet";
import { spreadLists } from "./spread-lists";

export const sheetOf = (group: FileGroup, manifest: Manifest): Sheet => ({
  ...group,
  holds: "nothing",
  roles: candidatesByName(group.table, manifest),
  identity: new Map(),
  spread: null,
  takenFor: new Map(),
  notes: new Map(),
});

export function refuseAbsentColumns(sheets: Sheet[], manifest: Manifest): void {
  for (const role of ROLES) {
    for (const name of [manifest.columns?.[role] ?? []].flat()) {
      if (sheets.some(({ table }) => findColumn(table, name) !== undefined)) continue;
      const question = askFor(role, sheets);
      const known = [...new Set(sheets.flatMap(({ header }) => header))].slice(0, 30).map(quote).join(", ");
      const problem = {
        file: MANIFEST_FILE,
        place: `at columns.${role}`,
        message: `No file has the column ${quote(name)}.`,
      };
      throw new Doubt({ ...problem, remedy: `Name one of ${known}.` }, question);
    }
  }
}

/** With no episode column, a row is an episode if it has a duration of its own. */
function rowsHaveDurations({ table, roles, files }: Sheet): boolean {
  if (roles.duration.length === 0) return false;
  return (
    files.length === 1 || table.rows === files.length || !isConstantPerFile(table, numbersIn(table, roles.duration[0]))
  );
}

function hasRowPerEpisode(sheet: Sheet): boolean {
  if (sheet.roles.episode.length > 0) return occursOnce(sheet);
  const varying = listColumns(sheet).some((name) => variesInLength(sheet.table, name));
  return varying || sheet.table.rows === sheet.files.length || rowsHaveDurations(sheet);
}

/** A checkpoint's step above an episode's scores would make them vectors, and the step the episode's end. */
function refuseListsBesideTime(sheet: Sheet, manifest: Manifest): void {
  const { table, roles } = sheet;
  const list = listColumns(sheet)[0] ?? [...table.columns].find(([, { tally }]) => tally.vectors > 0)?.[0];
  if (list === undefined || table.rows < 2) return;
  const message = `${quote(roles.time[0])} is given once per episode, beside lists such as ${quote(list)} that may be the samples.`;
  const remedy = `Set "time" under "columns" in run.json: to null if the lists are samples, or to that column if they are vectors.`;
  const question = offering(
    answer("The lists are the samples", manifest, { columns: { time: null } }),
    answer(`${quote(roles.time[0])} is the time`, manifest, { columns: { time: roles.time[0] } }),
  );
  throw new Doubt({ file: fileOf(sheet), message, remedy }, question);
}

/** Settles whether a sheet holds samples or episodes, and spreads its lists if they are samples. */
function shape(sheet: Sheet, manifest: Manifest, once: boolean, elsewhere: Sheet[]): void {
  const { roles, table } = sheet;
  const lists = listColumns(sheet);
  const ownTimes = roles.time.filter((name) => !isList(table, name));
  if (ownTimes.length < roles.time.length) withdraw(sheet, "time", ownTimes, "given once per episode");
  else if (
    isGuessed(manifest, "time") &&
    once &&
    (roles.duration.length > 0 || lists.length > 0 || elsewhere.length > 0)
  ) {
    withdraw(sheet, "time", ownTimes.filter(isStamp), "given once per episode");
  }
  if (roles.time.some((name) => !isList(table, name))) {
    if (once && isGuessed(manifest, "time")) refuseListsBesideTime(sheet, manifest);
    sheet.holds = "samples";
    return;
  }
  const { wanted, needed } = sampleLists(sheet, manifest, once, elsewhere);
  if (wanted.length > 0) spreadLists(sheet, wanted, needed);
  // A table that was saved column by column is a list of rows, with lists in no row.
  const byColumn = roles.episode.some((name) => wanted.includes(name));
  const rowPerEpisode = byColumn ? roles.time.length === 0 && occursOnce(sheet) : wanted.length === 0 && once;
  sheet.holds = rowPerEpisode ? "episodes" : "samples";
}

/** Gives the sheets that take part in the run; the others stay marked as holding nothing. */
export function shapeSheets(all: Sheet[], manifest: Manifest): Sheet[] {
  const sheets = withoutSummaries(all, manifest);
  refuseAbsentColumns(all, manifest);
  for (const role of ["episode", "task", "time"] as const) {
    if (!isGuessed(manifest, role)) continue;
    for (const [i, names] of sharedNameFirst(sheets.map(({ roles }) => roles[role])).entries())
      sheets[i].roles[role] = names;
  }
  for (const sheet of sheets) {
    const { table, roles } = sheet;
    if (!isGuessed(manifest, "duration") || roles.duration.length === 0) continue;
    if (roles.episode.length > 0 && occursOnce(sheet)) continue;
    const counters = roles.duration.filter((name) => isCounter(numbersIn(table, name)));
    withdraw(sheet, "duration", counters, "counts rows, so it is no duration");
  }
  const once = sheets.map(hasRowPerEpisode);
  const holdsSamples = sheets.map(
    (sheet, i) => !once[i] || listColumns(sheet).some((name) => variesInLength(sheet.table, name)),
  );
  for (const [i, sheet] of sheets.entries()) {
    shape(
      sheet,
      manifest,
      once[i],
      sheets.filter((_, other) => holdsSamples[other] && other !== i),
    );
  }
  return sheets;
}
