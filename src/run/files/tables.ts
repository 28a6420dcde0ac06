import type { Column } from "../../formats/column";
import { checkLimit } from "../../formats/limits";
import { PREVIEW_ROWS } from "../../formats/piece";
import { type Plan, plannedUse } from "../../formats/plan";
import type { ReadFile } from "../../formats/read-file";
import { joinFiles, type Table } from "../../formats/table";
import type { TableReading } from "../reading";

/** Files with the same columns, as one table. */
export interface FileGroup {
  table: Table;
  /** Previews hold these columns, in this order. */
  header: string[];
  files: TableReading["files"];
}

function toGroup(files: ReadFile[]): FileGroup {
  const header = [...new Set(files.flatMap(({ names }) => names))];
  const previewOf = ({ pieces }: ReadFile): string[][] => {
    const first = pieces.find(({ rows }) => rows > 0);
    const length = Math.min(PREVIEW_ROWS, first?.rows ?? 0);
    return Array.from({ length }, (_, row) => header.map((name) => first?.preview.get(name)?.[row] ?? ""));
  };
  return {
    header,
    files: files.map((file) => ({
      path: file.path,
      rows: file.rows,
      preview: previewOf(file),
    })),
    table: joinFiles(files),
  };
}

/** The columns with no role that hold numbers, or held them before they were found to be spare. */
function numericNames({ names, pieces }: ReadFile, plan: Plan): string[] {
  const holdsNumbers = (column?: Column): boolean =>
    Boolean(column && (column.numbers || column.lists || column.givenUp));
  return names.filter(
    (name) =>
      (plannedUse(plan, name) ?? "number") === "number" &&
      pieces.some(({ columns }) => holdsNumbers(columns.get(name))),
  );
}

/** JSON leaves out keys that have no value, so there files need only the same main roles and mostly the same numbers. */
export function groupFiles(files: ReadFile[], plan: Plan): FileGroup[] {
  const groups: { key: string; numeric: Set<string>; files: ReadFile[] }[] = [];
  const isOptional = (name: string): boolean =>
    ["number", "onset", "length", "flag", undefined].includes(plannedUse(plan, name));
  for (const file of files) {
    const loose = file.format === "json" || file.format === "jsonl";
    const main = file.names.filter((name) => !(loose && isOptional(name))).sort();
    const key = JSON.stringify([loose && main.length > 0 ? "loose" : file.names.toSorted(), main]);
    const numeric = loose ? numericNames(file, plan) : [];
    const isAlike = (others: Set<string>): boolean =>
      numeric.length + others.size === 0 ||
      numeric.filter((name) => others.has(name)).length * 2 > Math.min(others.size, numeric.length);
    let group = groups.find((other) => other.key === key && isAlike(other.numeric));
    if (!group) {
      group = { key, numeric: new Set(), files: [] };
      checkLimit("tables", groups.push(group), file.path);
    }
    for (const name of numeric) group.numeric.add(name);
    group.files.push(file);
  }
  return groups.map(({ files }) => toGroup(files));
}
