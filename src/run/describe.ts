import type { Column } from "../formats/column";
import { isFilled, isNumeric } from "./columns";
import { isIndex } from "./guesses/monitors";
import type { Manifest } from "./manifest";
import type { Reading, TableReading } from "./reading";
import { ROLES } from "./roles";
import { isGuessed, type Sheet } from "./sheet";

function whyUnused(name: string, column: Column | undefined, sheet: Sheet, manifest: Manifest): string | undefined {
  if (!column || sheet.holds !== "samples") return undefined;
  if (isIndex(name)) return "an index";
  if (manifest.monitors) return "not a listed monitor";
  if (column.lists || column.tally.vectors > 0) return "a vector";
  if (sheet.spread?.perRecord.has(name)) return "given once per episode";
  if (!isFilled(column)) return "empty";
  return isNumeric(column) ? undefined : "not numbers";
}

function describeSheet(sheet: Sheet, manifest: Manifest): TableReading {
  const { table, header, files, holds, roles } = sheet;
  const names = [...new Set([...header, ...table.columns.keys()])];
  const columns = names.map((name, c) => {
    const ownRoles = holds === "nothing" ? [] : ROLES.filter((role) => roles[role].includes(name));
    const takenFor = [...ownRoles, ...(sheet.takenFor.get(name) ?? [])];
    const column = table.columns.get(name);
    const examples =
      c < header.length ? files[0].preview.map((row) => row[c]) : (column?.text?.words.slice(0, 5) ?? []);
    const guessed =
      ownRoles.length > 0
        ? ownRoles.every((role) => isGuessed(manifest, role))
        : takenFor.length > 0 && !manifest.monitors;
    const note = takenFor.length > 0 ? undefined : (sheet.notes.get(name) ?? whyUnused(name, column, sheet, manifest));
    return { name, takenFor, guessed, note, examples };
  });
  return { files, holds, columns };
}

/** What has been made of the sheets so far. */
export function describeSheets(sheets: Sheet[], manifest: Manifest): Pick<Reading, "tables" | "roles"> {
  const logs = sheets.filter(({ holds }) => holds !== "sensors");
  const used = logs.some(({ holds }) => holds !== "nothing") ? logs.filter(({ holds }) => holds !== "nothing") : logs;
  const roles = ROLES.flatMap((role) => {
    const columns = [...new Set(used.flatMap((sheet) => sheet.roles[role]))];
    return columns.length > 0 ? [[role, { columns, guessed: isGuessed(manifest, role) }] as const] : [];
  });
  return { tables: sheets.map((sheet) => describeSheet(sheet, manifest)), roles: Object.fromEntries(roles) };
}
