import { PREVIEW_ROWS } from "../../formats/batch";
import { checkLimit } from "../../formats/limits";
import { type Plan, plannedUse } from "../../formats/plan";
import type { ReadFile } from "../../formats/read-file";
import { StoredTable, type Table } from "../../formats/table";
import type { TableReading } from "../../run/reading";

/** Files with the same columns, as one table. */
export interface FileGroup {
  table: Table;
  /** Previews hold these columns, in this order. */
  header: string[];
  files: TableReading["files"];
}

/** Files that were read and joined, which can be seen under any plan that would find the same rows in them. */
export class StoredGroup {
  private readonly stored: StoredTable;
  private readonly listing: FileGroup["files"];
  private readonly header: string[];
  private last: FileGroup | undefined;

  constructor(readonly files: ReadFile[]) {
    this.header = [...new Set(files.flatMap(({ names }) => names))];
    this.listing = files.map(({ path, rows, batches }) => {
      const first = batches.find((batch) => batch.rows > 0);
      const preview = Array.from({ length: Math.min(PREVIEW_ROWS, first?.rows ?? 0) }, (_, row) =>
        this.header.map((name) => first?.preview.get(name)?.[row] ?? ""),
      );
      return { path, rows, preview };
    });
    this.stored = new StoredTable(files);
  }

  /** Null if the plan needs something of the files that was not kept. */
  under(plan: Plan): FileGroup | null {
    const table = this.stored.under(plan);
    if (!table) return null;
    if (table !== this.last?.table) this.last = { table, header: this.header, files: this.listing };
    return this.last;
  }
}

/** Where keys with no value are left out, files need only the same main roles and mostly the same numbers. */
export function groupFiles(files: ReadFile[], plan: Plan): ReadFile[][] {
  const groups: { key: string; numeric: Set<string>; files: ReadFile[] }[] = [];
  const isOptional = (name: string): boolean =>
    ["number", "onset", "length", "flag", undefined].includes(plannedUse(plan, name));
  for (const file of files) {
    const loose = file.reader.omitsKeys;
    const main = file.names.filter((name) => !(loose && isOptional(name))).sort();
    const key = JSON.stringify([loose && main.length > 0 ? "loose" : file.names.toSorted(), main]);
    const numeric = file.numeric.filter((name) => (plannedUse(plan, name) ?? "number") === "number");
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
  return groups.map((group) => group.files);
}
