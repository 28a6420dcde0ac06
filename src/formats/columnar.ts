import type { Batch, BatchBuilder } from "./batch";
import { type Column, emptyColumn, emptyTally, givenUpColumn } from "./column";
import { SPELLINGS } from "./numbers";
import type { Mode, PlanProbe } from "./plan";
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

/** The file's columns as `RecordWriter` wants a record's: with a number under those that are plain. */
export const siblingsOf = (leaves: Leaf[]): JsonObject =>
  Object.fromEntries(leaves.map(({ path, listDepth }) => [path[0], path.length === 1 && listDepth === 0 ? 0 : null]));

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
