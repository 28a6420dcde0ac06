import { groupBy } from "../../basics/arrays";
import type { Column, Text } from "../../formats/column";
import { folderOf, stemOf } from "../../formats/file-kinds";
import { spanAt } from "../../formats/spans";
import type { Table } from "../../formats/table";
import type { MappedTable } from "./mapped-table";

/** A file's rows, or a range of a list's items. */
interface Range {
  from: number;
  to: number;
}

interface FileRange extends Range {
  path: string;
}

/** So many different steps from row to row do not come twice by chance. A counter has one. */
const TELLING_STEPS = 8;
const LOOKED_AT_ROWS = 256;

/** Where each row's items start, and after them where the last ones end. */
function startsOf(lengths: Int32Array): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (const [row, length] of lengths.entries()) starts[row + 1] = starts[row] + length;
  return starts;
}

function itemsOf(lengths: Int32Array, { from, to }: Range): Range {
  const starts = startsOf(lengths);
  return { from: starts[from], to: starts[to] };
}

function spansIn({ edges, values }: Text, { from, to }: Range): string {
  const [first, last] = [spanAt(edges, from), spanAt(edges, to - 1)];
  return `${values.subarray(first, last + 1)} ${edges.subarray(first + 1, last + 1).map((row) => row - from)}`;
}

function isSame({ numbers, text, lists }: Column, a: Range, b: Range): boolean {
  const agree = (cells: Float64Array | Int32Array): boolean =>
    cells.subarray(a.from, a.to).every((cell, i) => Object.is(cell, cells[b.from + i]));
  if (a.to === a.from) return true;
  if ((numbers && !agree(numbers)) || (text && spansIn(text, a) !== spansIn(text, b))) return false;
  return !lists || (agree(lists.lengths) && isSame(lists.items, itemsOf(lists.lengths, a), itemsOf(lists.lengths, b)));
}

function isTelling({ numbers, lists }: Column, range: Range): boolean {
  if (lists) return isTelling(lists.items, itemsOf(lists.lengths, range));
  const head = numbers?.subarray(range.from, Math.min(range.to, range.from + LOOKED_AT_ROWS)) ?? [];
  return new Set(Array.from(head, (value, i) => (value - head[i - 1]).toPrecision(4))).size > TELLING_STEPS;
}

/** Pairs of a file and an equal one with a shorter path. */
function equalFiles(table: Table): [copy: FileRange, original: FileRange][] {
  const { edges, values, words } = table.files;
  const columns = [...table.columns.values()];
  const files = Array.from(values, (file, s) => ({ path: words[file], from: edges[s], to: edges[s + 1] }));
  const starts = columns.map(({ lists }) => lists && startsOf(lists.lengths));
  const sketchOf = ({ from, to }: Range): string =>
    `${to - from} ${columns.map(({ numbers, text, lists }, c) => {
      const middle = (from + to) >> 1;
      const item = lists?.items.numbers?.[(starts[c]?.[middle] ?? 0) + (lists.lengths[middle] >> 1)];
      return item ?? numbers?.[middle] ?? text?.values[spanAt(text.edges, middle)];
    })}`;
  return [...groupBy(files.length > 1 ? files : [], sketchOf).values()].flatMap((alike) => {
    const [original, ...others] = alike.sort((a, b) => a.path.length - b.path.length);
    const copies = others.filter((other) => columns.every((column) => isSame(column, other, original)));
    return copies.map((copy): [FileRange, FileRange] => [copy, original]);
  });
}

const bareName = (path: string): string =>
  stemOf(path).replace(/\.\w+$|[ _-]*(?:\(\d+\)|copy(?: of)? ?\d*|backup|bak|old)[ _-]*/gi, "");

/**
 * Files that are copies of others, each with its original. Where an episode is known by its path, the names must
 * agree too. A table too plain to tell counts as a copy only where it lies beside a sure one.
 */
export function findCopiedFiles(logs: MappedTable[]): Map<string, string> {
  const pairs = logs.flatMap(({ table, roles }) =>
    equalFiles(table)
      .filter(([copy, original]) => roles.episode.length > 0 || bareName(copy.path) === bareName(original.path))
      .map(([copy, original]) => ({
        copy: copy.path,
        original: original.path,
        folders: `${folderOf(copy.path)}\0${folderOf(original.path)}`,
        isSure: [...table.columns.values()].some((column) => isTelling(column, copy)),
      })),
  );
  const sure = new Set(pairs.filter(({ isSure }) => isSure).map(({ folders }) => folders));
  const copies = pairs.filter(
    ({ isSure, folders, copy, original }) => isSure || (sure.has(folders) && bareName(copy) === bareName(original)),
  );
  return new Map(copies.map(({ copy, original }) => [copy, original]));
}
