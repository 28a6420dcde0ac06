import type { Column } from "../formats/column";
import type { Manifest } from "../run/manifest";
import type { Reading, TableReading } from "../run/reading";
import { ROLES } from "../run/roles";
import { isFilled, isNumeric } from "./columns";
import { type ColumnUse, isGuessed, type MappedTable } from "./mapping/mapped-table";
import { isIndex } from "./mapping/monitors";

function whyUnused(name: string, column: Column | undefined, log: MappedTable, manifest: Manifest): string | undefined {
  if (!column || log.holds !== "samples") return undefined;
  if (isIndex(name)) return "an index";
  if (manifest.monitors) return "not a listed monitor";
  if (column.lists || column.tally.vectors > 0) return "a vector";
  if (log.spread?.perRecord.has(name)) return "given once per episode";
  if (!isFilled(column)) return "empty";
  return isNumeric(column) ? undefined : "not numbers";
}

function describeTable(log: MappedTable, uses: ColumnUse[], manifest: Manifest): TableReading {
  const { table, header, files, holds, roles } = log;
  const own = uses.filter((use) => use.files === files);
  const names = [...new Set([...header, ...table.columns.keys()])];
  const columns = names.map((name, c) => {
    const ownRoles = holds === "nothing" ? [] : ROLES.filter((role) => roles[role].includes(name));
    const takenFor = [...ownRoles, ...new Set(own.filter(({ column }) => column === name).map(({ as }) => as))];
    const column = table.columns.get(name);
    const examples =
      c < header.length ? files[0].preview.map((row) => row[c]) : (column?.text?.words.slice(0, 5) ?? []);
    const guessed =
      ownRoles.length > 0
        ? ownRoles.every((role) => isGuessed(manifest, role))
        : takenFor.length > 0 && !manifest.monitors;
    const note = takenFor.length > 0 ? undefined : (log.unused.get(name) ?? whyUnused(name, column, log, manifest));
    return { name, takenFor, guessed, note, examples };
  });
  return { files, holds, columns };
}

/** What the tables and their columns were taken for. */
export function describeTables(
  all: MappedTable[],
  uses: ColumnUse[],
  manifest: Manifest,
): Pick<Reading, "tables" | "roles"> {
  const logs = all.filter(({ holds }) => holds !== "sensors");
  const used = logs.some(({ holds }) => holds !== "nothing") ? logs.filter(({ holds }) => holds !== "nothing") : logs;
  const roles = ROLES.flatMap((role) => {
    const columns = [...new Set(used.flatMap((log) => log.roles[role]))];
    return columns.length > 0 ? [[role, { columns, guessed: isGuessed(manifest, role) }] as const] : [];
  });
  return { tables: all.map((log) => describeTable(log, uses, manifest)), roles: Object.fromEntries(roles) };
}
