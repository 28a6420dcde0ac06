import type { Text } from "../../formats/column";
import { baseName } from "../../formats/plan";
import type { Table } from "../../formats/table";
import { IDENTITY_ROLES, STAMP_NAMES } from "../../run/roles";
import { columnOf, isNumeric, textOf } from "../columns";
import { countKeys } from "../keys";
import type { MappedTable } from "./mapped-table";

export const isStamp = (column: string): boolean => STAMP_NAMES.includes(baseName(column));

export const isList = (table: Table, name: string): boolean => columnOf(table, name).lists !== null;

/** A guessed duration that mostly rises by one from row to row counts steps. */
export function isCounter(values: Float64Array): boolean {
  let rises = 0;
  for (let row = 1; row < values.length; row++) if (values[row] === values[row - 1] + 1) rises++;
  return rises > 0 && rises * 2 > values.length - 1;
}

export function isConstantPerFile({ files: { edges } }: Table, values: Float64Array): boolean {
  return edges.subarray(1).every((to, i) => values.subarray(edges[i], to).every((value) => value === values[edges[i]]));
}

/** Whether each episode that the columns identify has one row, in its file and for its monitor. */
export function occursOnce({ table, roles }: MappedTable): boolean {
  const names = [...IDENTITY_ROLES, "monitor" as const].flatMap((role) => roles[role]);
  const columns: Text[] = names.map((name) => textOf(table, name));
  // With fewer spans, or fewer combinations of words, than rows, there is no need to count.
  if (columns.reduce((sum, { values }) => sum + values.length, table.files.values.length) < table.rows) return false;
  if (columns.reduce((pairs, { words }) => pairs * (words.length + 1), table.files.words.length) < table.rows)
    return false;
  return countKeys([table.files, ...columns], table.rows) === table.rows;
}

/** Columns of lists that could be samples: of numbers, or with a role. */
export function listColumns({ table, roles }: MappedTable): string[] {
  const withRole = Object.values(roles).flat();
  return [...table.columns]
    .filter(
      ([name, { lists, tally }]) => lists && tally.vectors === 0 && (withRole.includes(name) || isNumeric(lists.items)),
    )
    .filter(([, { tally }]) => tally.lists >= tally.texts)
    .map(([name]) => name);
}

/** Episodes differ in length; a position or an image size does not. */
export function variesInLength(table: Table, name: string): boolean {
  const lengths = columnOf(table, name).lists?.lengths.filter((length) => length > 0) ?? [];
  return lengths.some((length) => length !== lengths[0]);
}
