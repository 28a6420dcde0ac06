import { quote, Refusal } from "../formats/refusal";
import { columnOf, findColumn, numbersIn, textOf } from "./columns";
import type { FileGroup } from "./files/tables";
import { candidatesByName, sharedNameFirst } from "./guesses/by-name";
import { askFor } from "./guesses/likely";
import { isConstantPerFile, isCounter, isStamp, listColumns, occursOnce, variesInLength } from "./guesses/shape";
import { MANIFEST_FILE, type Manifest } from "./manifest";
import { Doubt } from "./refused";
import { ROLES } from "./roles";
import { isGuessed, type Sheet, withdraw } from "./sheet";
import { spreadLists } from "./spread-lists";
import { flagOf } from "./words";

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

const outcomeColumns = ({ roles }: Sheet): string[] => [...roles.success, ...roles.failed];
const isList = ({ table }: Sheet, name: string): boolean => columnOf(table, name).lists !== null;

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

/** Settles whether a sheet holds samples or episodes, and spreads its lists if they are samples. */
function shape(sheet: Sheet, manifest: Manifest, once: boolean, samplesElsewhere: boolean): void {
  const { roles, table } = sheet;
  const lists = listColumns(sheet);
  const ownTimes = roles.time.filter((name) => !isList(sheet, name));
  if (ownTimes.length < roles.time.length) withdraw(sheet, "time", ownTimes, "given once per episode");
  else if (isGuessed(manifest, "time") && once && (roles.duration.length > 0 || lists.length > 0 || samplesElsewhere)) {
    withdraw(sheet, "time", ownTimes.filter(isStamp), "given once per episode");
  }
  if (roles.time.some((name) => !isList(sheet, name))) {
    sheet.holds = "samples";
    return;
  }
  const declared = manifest.monitors?.flatMap(({ name, column = name }) => findColumn(table, column) ?? []);
  const isNeeded = (name: string): boolean =>
    [...(declared ?? []), ...Object.values(roles).flat(), "score"].includes(name);
  const needed = lists.filter(isNeeded);
  const hasEndsAlready = samplesElsewhere || (declared !== undefined && roles.duration.length > 0);
  // Where an episode has many rows, those are its samples, and a list of fixed length in each is a vector.
  const rowsAreSamples = !once && (roles.episode.length > 0 || sheet.files.length > 1);
  const mayBeSamples = (name: string): boolean =>
    variesInLength(table, name) ? !(declared && hasEndsAlready) : !hasEndsAlready && !rowsAreSamples;
  const wanted = declared && needed.length > 0 ? needed : lists.filter((name) => isNeeded(name) || mayBeSamples(name));
  if (wanted.length > 0) spreadLists(sheet, wanted, needed);
  // A table that was saved column by column is a list of rows, with lists in no row.
  const byColumn = roles.episode.some((name) => wanted.includes(name));
  const rowPerEpisode = byColumn ? roles.time.length === 0 && occursOnce(sheet) : wanted.length === 0 && once;
  sheet.holds = rowPerEpisode ? "episodes" : "samples";
}

/** A configuration or a summary: nothing in it is an episode, or a time within one. */
function holdsNoEpisodes(sheet: Sheet, manifest: Manifest): boolean {
  const { roles, table, files } = sheet;
  if (roles.episode.length > 0) return false;
  if (roles.time.some((name) => table.rows > 1 || !isStamp(name) || isList(sheet, name))) return false;
  const isOutcome = (word: string): boolean => flagOf(word, "success", manifest.values?.success) !== undefined;
  const hasOutcome = outcomeColumns(sheet).some(
    (name) => isList(sheet, name) || textOf(table, name).words.every(isOutcome),
  );
  const lists = listColumns(sheet);
  if (!hasOutcome) return !(files.length > 1 && lists.some((name) => variesInLength(table, name)));
  return files.length === 1 && lists.length === 0 && (table.rows === 1 || roles.duration.length === 0);
}

function refuseEmptyFiles(sheets: Sheet[]): void {
  const empty = sheets.flatMap(({ files, header }) =>
    files.filter(({ rows }) => rows === 0).map(({ path }) => ({ path, header })),
  );
  if (empty.length === 0) return;
  const problems = empty.map(({ path, header }) => ({
    file: path,
    message: header.length > 0 ? "It has a header and no rows." : "It is empty.",
    remedy: "Write it again, or leave it out.",
    code: sheets.every(({ table }) => table.rows === 0) ? ("no-test-episode" as const) : undefined,
  }));
  throw new Refusal(problems);
}

/** Gives the sheets that take part in the run; the others stay marked as holding nothing. */
export function shapeSheets(all: Sheet[], manifest: Manifest): Sheet[] {
  refuseEmptyFiles(all);
  refuseAbsentColumns(all, manifest);
  const withEpisodes = all.filter((sheet) => !holdsNoEpisodes(sheet, manifest));
  const sheets = withEpisodes.length > 0 ? withEpisodes : all;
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
      holdsSamples.some((holds, other) => holds && other !== i),
    );
  }
  return sheets;
}
