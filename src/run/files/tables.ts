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

/** JSON leaves out keys that have no value, so there one file's columns need only be among another's. */
export function groupFiles(files: ReadFile[], plan: Plan): FileGroup[] {
  const groups: { key: string; names: Set<string>; files: ReadFile[] }[] = [];
  const isOptional = (name: string): boolean =>
    ["number", "onset", "length", undefined].includes(plannedUse(plan, name));
  for (const file of files) {
    const loose = file.format === "json" || file.format === "jsonl";
    const key = JSON.stringify([loose, file.names.filter((name) => !(loose && isOptional(name))).sort()]);
    const overlaps = (names: Set<string>): boolean => {
      const shared = file.names.filter((name) => names.has(name)).length;
      return shared === Math.min(names.size, file.names.length) && shared * 2 > Math.max(names.size, file.names.length);
    };
    let group = groups.find((other) => other.key === key && (!loose || overlaps(other.names)));
    if (!group) {
      group = { key, names: new Set(), files: [] };
      checkLimit("tables", groups.push(group), file.path);
    }
    for (const name of file.names) group.names.add(name);
    group.files.push(file);
  }
  return groups.map(({ files }) => toGroup(files));
}
