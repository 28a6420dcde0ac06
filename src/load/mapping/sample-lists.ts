import type { Column } from "../../formats/column";
import type { Table } from "../../formats/table";
import type { Manifest } from "../../run/manifest";
import { columnOf, findColumn, numbersIn } from "../columns";
import type { MappedTable } from "./mapped-table";
import { listColumns, variesInLength } from "./shape";

/** A 4 × 4 pose is the longest. */
const LONGEST_VECTOR = 16;

/** Lists of one length are a position or the like if they are short and whole; padded scores are neither. */
export function mayBeVector(table: Table, name: string): boolean {
  const { lengths, items } = columnOf(table, name).lists as NonNullable<Column["lists"]>;
  return lengths.every((length) => length <= LONGEST_VECTOR) && !items.numbers?.includes(Number.NaN);
}

/** Padded samples are as long as the longest episode, so a list that most durations exceed is something else. */
function outlastsList({ table, roles }: MappedTable, name: string): boolean {
  const lengths = columnOf(table, name).lists?.lengths ?? [];
  const durations = roles.duration.length > 0 ? numbersIn(table, roles.duration[0]) : [];
  return durations.filter((duration, row) => duration > lengths[row]).length * 2 > table.rows;
}

const samplesColumn = ({ spread, table }: MappedTable, name: string): boolean =>
  table.columns.has(name) && (spread !== null || variesInLength(table, name));

/**
 * Which of a table's lists are samples rather than vectors; the `needed` ones have a role or are a declared monitor.
 * `once` says that each episode has one row, and `elsewhere` are the other tables that hold samples.
 */
export function sampleLists(
  log: MappedTable,
  manifest: Manifest,
  once: boolean,
  elsewhere: MappedTable[],
): { wanted: string[]; needed: string[] } {
  const { table, roles, files } = log;
  const lists = listColumns(log);
  const declared = manifest.monitors?.flatMap(({ name, column = name }) => findColumn(table, column) ?? []);
  const inUse = [...(declared ?? []), ...Object.values({ ...roles, time: roles.time.slice(0, 1) }).flat(), "score"];
  const needed = lists.filter((name) => inUse.includes(name));
  // With the monitors declared, other lists matter only where nothing else tells the ends.
  if (declared && (needed.length > 0 || elsewhere.length > 0 || roles.duration.length > 0))
    return { wanted: needed, needed };
  const rowsAreSamples = !once && (roles.episode.length > 0 || files.length > 1);
  const isSamples = (name: string): boolean => {
    if (needed.includes(name) || variesInLength(table, name)) return true;
    if (rowsAreSamples) return false;
    if (!mayBeVector(table, name) || elsewhere.some((other) => samplesColumn(other, name))) return true;
    return elsewhere.length === 0 && !outlastsList(log, name);
  };
  return { wanted: lists.filter(isSamples), needed };
}
