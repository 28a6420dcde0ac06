import { concat, inReadingOrder, sum } from "../../basics/arrays";
import { type Column, type Text, Words, wordAt } from "../../formats/column";
import { NONE, SpanBuilder, spanAt } from "../../formats/spans";
import type { Table } from "../../formats/table";
import { findColumn, textOf } from "../columns";
import { type Keys, keysOf } from "../keys";
import type { Tables } from "./read-all";
import type { FileGroup } from "./tables";

/** A value for each of some columns; "" for a blank. One long table may hold many runs, each a part of it. */
export type Where = Record<string, string>;

type Range = [from: number, to: number];

const rowsIn = (ranges: Range[]): number => sum(ranges, ([from, to]) => to - from);

function textIn(text: Text, ranges: Range[]): Text {
  const [words, spans] = [new Words(), new SpanBuilder()];
  let row = 0;
  for (const [from, to] of ranges) {
    for (let s = spanAt(text.edges, from); text.edges[s] < to; s++) {
      const count = Math.min(text.edges[s + 1], to) - Math.max(text.edges[s], from);
      spans.add(row, text.values[s] === NONE ? NONE : words.codeOf(text.words[text.values[s]]), count);
      row += count;
    }
  }
  return { ...spans.finish(row), words: words.list };
}

function listsIn({ lengths, items }: NonNullable<Column["lists"]>, ranges: Range[]): Column["lists"] {
  const starts = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) starts[row + 1] = starts[row] + lengths[row];
  return {
    lengths: new Int32Array(concat(ranges.map(([from, to]) => lengths.subarray(from, to)))),
    items: columnIn(
      items,
      ranges.map(([from, to]) => [starts[from], starts[to]]),
    ),
  };
}

/** Its row within the ranges. One outside them becomes negative, so that `locate` can still place it. */
function rowWithin(ranges: Range[], row: number): number {
  const at = ranges.findIndex(([from, to]) => row >= from && row < to);
  return at < 0 ? -1 - row : rowsIn(ranges.slice(0, at)) + row - ranges[at][0];
}

/** Tally and faults stay the whole column's: only its first faults are known, so any part may hold others. */
function columnIn(column: Column, ranges: Range[]): Column {
  const { numbers, text, lists } = column;
  return {
    ...column,
    numbers: numbers && concat(ranges.map(([from, to]) => numbers.subarray(from, to))),
    text: text && textIn(text, ranges),
    lists: lists && listsIn(lists, ranges),
    faults: column.faults.map((fault) => ({ ...fault, row: rowWithin(ranges, fault.row) })),
  };
}

interface Parting {
  /** The table's names for those of the columns that it has. */
  names: string[];
  keys: Keys;
  /** By key. */
  parts: Where[];
}

/** Every part of a table asks for the same parting. */
const partings = new WeakMap<Table, Map<string, Parting>>();

function partingOf(table: Table, wanted: string[]): Parting {
  const known = partings.get(table) ?? new Map<string, Parting>();
  partings.set(table, known);
  const earlier = known.get(JSON.stringify(wanted));
  if (earlier) return earlier;
  const present = wanted.filter((column) => findColumn(table, column) !== undefined);
  const names = present.map((column) => findColumn(table, column) as string);
  const texts = names.map((name) => textOf(table, name));
  const keys = keysOf(texts, table.rows);
  const parts = Array.from(keys.firstRows, (row) =>
    Object.fromEntries(present.map((column, c) => [column, wordAt(texts[c], row) ?? ""])),
  );
  known.set(JSON.stringify(wanted), { names, keys, parts });
  return { names, keys, parts };
}

/** By as many of the columns as a table has; empty where it has none. */
export function partsOf({ logs }: Tables, columns: string[]): Where[] {
  const each = logs.map(({ table }) => partingOf(table, columns));
  const most = Math.max(1, ...each.map(({ names }) => names.length));
  const all = each.filter(({ names }) => names.length === most);
  const distinct = new Map(all.flatMap(({ parts }) => parts.map((part) => [JSON.stringify(part), part] as const)));
  return inReadingOrder([...distinct], ([text]) => text).map(([, part]) => part);
}

/** A table that lacks some of the columns, as one of outcomes may, is shared along those. */
function groupWhere(group: FileGroup, where: Where): FileGroup[] {
  const { table, header } = group;
  const { names, keys, parts } = partingOf(table, Object.keys(where));
  if (names.length === 0) return [group];
  const key = parts.findIndex((part) => Object.entries(part).every(([column, value]) => where[column] === value));
  if (key < 0) return [];
  const ranges: Range[] = [];
  for (let s = 0; s < keys.values.length; s++)
    if (keys.values[s] === key) ranges.push([keys.edges[s], keys.edges[s + 1]]);
  const locate = (row: number) => {
    if (row < 0) return table.locate(-1 - row);
    let rest = row;
    for (const [from, to] of ranges) {
      if (rest < to - from) return table.locate(from + rest);
      rest -= to - from;
    }
    return table.locate(0);
  };
  const kept = [...table.columns].filter(([name]) => !names.includes(name));
  const files = textIn(table.files, ranges);
  return [
    {
      header,
      files: group.files.filter(({ path }) => files.words.includes(path)),
      table: {
        rows: rowsIn(ranges),
        columns: new Map(kept.map(([name, own]) => [name, columnIn(own, ranges)])),
        files,
        locate,
      },
    },
  ];
}

export function partOf(tables: Tables, where: Where): Tables {
  return {
    ...tables,
    logs: tables.logs.flatMap((group) => groupWhere(group, where)),
    sensors: tables.sensors.flatMap(({ group, mapping }) =>
      groupWhere(group, where).map((own) => ({ group: own, mapping })),
    ),
  };
}
