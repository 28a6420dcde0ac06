import {
  type Batch,
  batchType,
  bool,
  Column,
  columnFromArray,
  type DataType,
  dictionary,
  float64,
  list,
  struct,
  TimeUnit,
  tableFromColumns,
  tableToIPC,
  timestamp,
  utf8,
} from "@uwdata/flechette";
import { sum, unique } from "../basics/arrays";
import { counted } from "../formats/counts";
import { quote, Refusal } from "../formats/refusal";

type Kind = "number" | "boolean" | "text" | "date" | "list" | "record";

const isMissing = (cell: unknown): boolean => cell === null || cell === undefined || Number.isNaN(cell);

function kindOf(cell: unknown): Kind {
  if (typeof cell === "number") return "number";
  if (typeof cell === "boolean") return "boolean";
  if (typeof cell !== "object") return "text";
  if (cell instanceof Date) return "date";
  return Array.isArray(cell) || ArrayBuffer.isView(cell) ? "list" : "record";
}

interface Typed {
  type: DataType;
  cells: unknown[];
}

function typedLists(lists: (ArrayLike<unknown> | null)[], column: string): Typed {
  const items = typed(
    lists.flatMap((own) => Array.from(own ?? [])),
    column,
  );
  let end = 0;
  const next = (length: number): unknown[] => {
    end += length;
    return items.cells.slice(end - length, end);
  };
  return { type: list(items.type), cells: lists.map((own) => own && next(own.length)) };
}

function typedRecords(records: (Record<string, unknown> | null)[], column: string): Typed {
  const keys = unique(records.flatMap((record) => Object.keys(record ?? {})));
  const valuesOf = (key: string): unknown[] => records.map((record) => record?.[key]);
  const fields = keys.map((key) => ({ key, ...typed(valuesOf(key), `${column}/${key}`) }));
  return {
    type: struct(Object.fromEntries(fields.map(({ key, type }) => [key, type]))),
    cells: records.map((_, row) => Object.fromEntries(fields.map(({ key, cells }) => [key, cells[row]]))),
  };
}

/** Arrow has one type for a column. Cells of several kinds become text, which is read as a CSV's would be. */
function typed(given: ArrayLike<unknown>, column: string): Typed {
  const cells = new Array<unknown>(given.length).fill(null);
  const kinds = new Set<Kind>();
  for (let row = 0; row < given.length; row++) {
    if (isMissing(given[row])) continue;
    cells[row] = given[row];
    kinds.add(kindOf(given[row]));
  }
  if (kinds.size > 1 && (kinds.has("list") || kinds.has("record"))) {
    const message = "It mixes lists, records and single values.";
    throw new Refusal({ column, message, remedy: "Give one kind in all rows, or leave the column out." });
  }
  const [kind = "number"] = kinds.size > 1 ? ["text"] : kinds;
  if (kind === "list") return typedLists(cells as unknown[][], column);
  if (kind === "record") return typedRecords(cells as Record<string, unknown>[], column);
  if (kind !== "text") return { type: kind === "number" ? float64() : kind === "date" ? timestamp() : bool(), cells };
  const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell));
  return { type: dictionary(utf8()), cells: cells.map((cell) => (cell === null ? null : textOf(cell))) };
}

const isNumber = (item: unknown): boolean => typeof item === "number";

/** `every` passes over an array's holes, and `findIndex` does not. */
const holdsOnly = (list: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(list) && list.length > 0 && list.findIndex((item) => !test(item)) < 0;

const isNumberList = (cell: unknown): boolean =>
  ArrayBuffer.isView(cell) ? isNumber((cell as Float64Array)[0]) : holdsOnly(cell, isNumber);

/** As columns, which spares printing each number. Null unless each field holds single values or lists of numbers. */
export function flatColumns(records: object[]): [string, unknown[]][] | null {
  const fields = records.map((record) => new Map(Object.entries(record ?? {})));
  const keys = unique(fields.flatMap((own) => [...own.keys()]));
  const columns = keys.map((key): [string, unknown[]] => [key, fields.map((own) => own.get(key))]);
  const areFlat = (cells: unknown[]): boolean =>
    cells.every((cell) => Object(cell) !== cell) || cells.every(isNumberList);
  return columns.length > 0 && columns.every(([, cells]) => areFlat(cells)) ? columns : null;
}

function joinedLists(lists: ArrayLike<number>[]): ArrayLike<unknown> {
  const items = new Float64Array(sum(lists, ({ length }) => length));
  let at = 0;
  for (const own of lists) {
    items.set(own, at);
    at += own.length;
  }
  return listsOf(
    items,
    Int32Array.from(lists, ({ length }) => length),
  );
}

function columnOf(name: string, cells: ArrayLike<unknown>): Column<unknown> {
  if (cells instanceof Column) return cells;
  if (ArrayBuffer.isView(cells)) return columnFromArray(cells as unknown as Float64Array);
  if (holdsOnly(cells, isNumberList)) return columnOf(name, joinedLists(cells as number[][]));
  const { type, cells: values } = typed(cells, name);
  return columnFromArray(values, type);
}

/** Columns in memory become an Arrow file, so that they are read, audited and exported as any log is. */
export function arrowFile(columns: [string, ArrayLike<unknown>][]): Blob {
  const notList = columns.find(([, cells]) => typeof cells !== "object" || cells?.length === undefined);
  if (notList)
    throw new Refusal({ column: notList[0], message: "It is no array.", remedy: "Give a cell for each row." });
  const [first, { length }] = columns[0] ?? ["", []];
  const uneven = columns.find(([, cells]) => cells.length !== length);
  if (uneven) {
    const message = `It has ${counted(uneven[1].length, "row")}, and ${quote(first)} has ${length}.`;
    throw new Refusal({ column: uneven[0], message, remedy: "Give columns of one length." });
  }
  if (length === 0) throw new Refusal({ message: "The table has no rows.", remedy: "Give at least one episode." });
  const table = tableFromColumns(
    columns.map(([name, cells]): [string, Column<unknown>] => [name, columnOf(name, cells)]),
  );
  return new Blob([tableToIPC(table, { format: "file" }) as Uint8Array<ArrayBuffer>]);
}

/** `arrowFile` takes a finished column as it is. */
const asCells = (column: Column<unknown>): ArrayLike<unknown> => column as unknown as ArrayLike<unknown>;

/** Dates that are finer than a `Date`. NaN is missing. */
export function momentsOf(microseconds: Float64Array): ArrayLike<unknown> {
  const cells = Array.from(microseconds, (value) => (Number.isNaN(value) ? null : BigInt(Math.round(value))));
  return asCells(columnFromArray(cells, timestamp(TimeUnit.MICROSECOND)));
}

/** Lists of numbers, given as all their items and the length of each. */
export function listsOf(items: Float64Array, lengths: Int32Array): ArrayLike<unknown> {
  const offsets = new Int32Array(lengths.length + 1);
  for (const [row, length] of lengths.entries()) offsets[row + 1] = offsets[row] + length;
  const type = list(float64());
  const children = [...columnFromArray(items).data];
  const parts = { length: lengths.length, nullCount: 0, type, validity: new Uint8Array(), offsets, children };
  return asCells(new Column([new (batchType(type))(parts)]));
}

/** Flechette does not export the class of these batches. */
interface Coded {
  setDictionary(words: Column<unknown>): Batch<unknown>;
}

/** Cells by their positions among the distinct ones. Words and flags stay so, which is several times faster. */
export function codedCells(codes: Int32Array, distinct: unknown[]): ArrayLike<unknown> {
  const known = distinct.filter((cell) => cell !== null);
  const words = known.every((cell) => typeof cell === "string")
    ? utf8()
    : known.every((cell) => typeof cell === "boolean") && bool();
  if (!words) return Array.from(codes, (code) => distinct[code]);
  const type = dictionary(words);
  const batch = new (batchType(type))({
    length: codes.length,
    nullCount: 0,
    type,
    validity: new Uint8Array(),
    values: codes,
  });
  return asCells(new Column([(batch as unknown as Coded).setDictionary(columnFromArray(distinct, words))]));
}
