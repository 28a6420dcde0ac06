import { type Batch, BatchBuilder, PREVIEW_ROWS } from "./batch";
import { type Column, emptyColumn, emptyTally, givenUpColumn } from "./column";
import { areFloats } from "./number-builder";
import { SPELLINGS } from "./numbers";
import type { Assumptions, Mode, Plan, PlanProbe } from "./plan";
import type { JsonObject } from "./records";

// What Parquet and Arrow share: they say what a column holds before it is decoded, so much need not be.

/** A column of plain values, at any depth in structs and lists. */
export interface Leaf {
  /** The names of its structs and its own; a list's items have no name. */
  path: string[];
  /** How many of those names lead to its outermost list, and how many lists it is in. */
  listAt: number;
  listDepth: number;
  holdsText: boolean;
  /** In the whole file, unpacked. */
  values: number;
  bytes: number;
}

/** Why a leaf is not decoded. A "spare" one is worth it under a plan that wants every column. */
export type Omission = "vector" | "bulky" | "spare";

/** Above this many bytes a value, a column holds images or the like. */
const BULKY_VALUE = 256;
const SMALL_COLUMN = 2 ** 16;

export const nameOfLeaf = ({ path, listAt, listDepth }: Leaf): string =>
  (listDepth > 0 ? path.slice(0, listAt) : path).join("/");

/** The columns that leaves make even if they hold no value. The fields of a list of steps are named by what is in it. */
export const columnsOf = (leaves: Leaf[]): string[] =>
  leaves.filter(({ path, listAt, listDepth }) => listDepth === 0 || listAt === path.length).map(nameOfLeaf);

/**
 * The file's columns as `RecordWriter` wants a record's: with a number under those that are plain. For one `field`, the
 * names that earlier lists of steps have taken are among them.
 */
export function siblingsOf(leaves: Leaf[], field?: string): JsonObject {
  const before = leaves.slice(
    0,
    Math.max(
      0,
      leaves.findIndex(({ path }) => path[0] === field),
    ),
  );
  return Object.fromEntries([
    ...before
      .filter(({ path, listAt }) => listAt > 0 && listAt < path.length)
      .map(({ path, listAt }) => [path[listAt], null]),
    ...leaves.map(({ path, listDepth }) => [path[0], path.length === 1 && listDepth === 0 ? 0 : null]),
  ]);
}

/** A top-level column is read by itself, straight into the array that the table keeps. This is what it knows of its file. */
export interface FieldPart {
  name: string;
  rows: number;
  header: string[];
  siblings: JsonObject;
  repeated: string[];
  textRoom: number;
  assumptions?: Assumptions;
}

export function startBatch(plan: Plan, { rows, header, textRoom, assumptions }: FieldPart): BatchBuilder {
  const batch = new BatchBuilder(plan, header, assumptions);
  batch.capacity = rows;
  batch.rules.textRoom = textRoom;
  batch.addRow(0, rows);
  return batch;
}

/** Rows of a plain column: their values, or for each the index of its value, which is NONE where it has none. */
export interface Cells {
  values: ArrayLike<unknown>;
  codes?: Int32Array;
}

/** Gives how many rows they are. */
export function addCells(batch: BatchBuilder, name: string, first: number, { values, codes }: Cells): number {
  const { length } = codes ?? values;
  if (first + length > batch.rows) throw new Error("a column has more values than the file has rows");
  if (codes) batch.column(name).addCoded(first, codes, values);
  else batch.column(name).addAll(first, values);
  for (let i = 0; i < length && first + i < PREVIEW_ROWS; i++)
    batch.show(name, first + i, values[codes ? codes[i] : i]);
  return length;
}

/**
 * Typed integers as doubles, which spares a bigint for each row. Those of 64 bits are overwritten, since new memory takes
 * longer than the work, or stay as they are if a double cannot hold them all.
 */
export function asDoubles(values: ArrayLike<unknown>): ArrayLike<unknown> {
  if (!ArrayBuffer.isView(values) || areFloats(values)) return values;
  const isSigned = values instanceof BigInt64Array;
  if (!isSigned && !(values instanceof BigUint64Array)) return new Float64Array(values as ArrayLike<number>);
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const lowest = isSigned ? 1 - 2 ** 21 : 0;
  for (let i = 1; i < halves.length; i += 2) if (halves[i] < lowest || halves[i] >= 2 ** 21) return values;
  const doubles = new Float64Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < doubles.length; i++) doubles[i] = halves[2 * i + 1] * 2 ** 32 + (halves[2 * i] >>> 0);
  return doubles;
}

export function omissionOf(leaf: Leaf, rows: number, siblings: JsonObject, probe: PlanProbe): Omission | null {
  const { path, listDepth, values, bytes } = leaf;
  const isUnused = (): boolean =>
    !probe.is("used", path.join("/")) && !probe.is("used", path.slice(leaf.listAt).join("/"));
  if (bytes > SMALL_COLUMN + values * BULKY_VALUE && isUnused()) return "bulky";
  if (listDepth === 0 || values <= rows || (listDepth === 1 && leaf.holdsText)) return null;
  if (Object.keys(siblings).some((name) => siblings[name] === 0 && probe.is("time", name))) return "vector";
  return listDepth > 1 && values > SMALL_COLUMN && isUnused() ? "vector" : null;
}

/** Stands for a column that was not decoded. */
function omittedColumn(why: Omission, rows: number, readAs: Mode): Column {
  if (readAs === "spare") return givenUpColumn();
  const unread = { ...emptyColumn(), readAs, spellings: SPELLINGS.other };
  if (why === "bulky") return { ...unread, givenUp: true };
  return { ...unread, tally: { ...emptyTally(), vectors: rows }, faults: [{ row: 0, text: "a list" }] };
}

export function finishWith(omitted: [name: string, why: Omission][], builder: BatchBuilder, repeated: string[]): Batch {
  const batch = builder.finish(builder.rows, repeated);
  for (const [name, why] of omitted) {
    if (!batch.columns.has(name)) batch.columns.set(name, omittedColumn(why, batch.rows, builder.modeOf(name)));
  }
  return batch;
}

/** The names and reasons of those leaves that are omitted. */
export const omittedOf = <L extends Leaf>(leaves: L[], omissions: Map<L, Omission | null>): [string, Omission][] =>
  leaves.flatMap((leaf) => {
    const why = omissions.get(leaf);
    return why ? [[nameOfLeaf(leaf), why] as [string, Omission]] : [];
  });

/** A count of ticks as seconds, with no loss from passing through a double first. */
export const inSeconds =
  (perSecond: bigint) =>
  (ticks: bigint | number): number =>
    Number(BigInt(ticks) / perSecond) + Number(BigInt(ticks) % perSecond) / Number(perSecond);
