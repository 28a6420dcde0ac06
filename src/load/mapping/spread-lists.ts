import { asText, type Column, emptyColumn, type Text, textColumn } from "../../formats/column";
import { checkLimit } from "../../formats/limits";
import { quote } from "../../formats/refusal";
import { SpanBuilder, spanAt } from "../../formats/spans";
import type { Table } from "../../formats/table";
import { columnOf } from "../columns";
import { Problems } from "../doubt";
import { type MappedTable, withdrawn } from "./mapped-table";
import { variesInLength } from "./shape";

/** Among lists, a lone number is a list of one: that is how `1 2` is written for a single sample. */
function lengthsOf({ lists, numbers }: Column): Int32Array {
  const lengths = lists?.lengths ?? new Int32Array(0);
  return numbers ? lengths.map((length, row) => length || (Number.isNaN(numbers[row]) ? 0 : 1)) : lengths;
}

/** The items in the rows that `edges` gives each record; a record with no list gets missing values. */
function place(column: Column, edges: Int32Array): Column {
  const { lengths, items } = column.lists as NonNullable<Column["lists"]>;
  const rows = edges[lengths.length];
  const faults = column.faults.map(({ row, text }) => ({ row: edges[row], text }));
  if (faults.length === 0 && lengths.every((length, record) => length === edges[record + 1] - edges[record]))
    return items;
  const numbers = (items.numbers ?? column.numbers) && new Float64Array(rows).fill(Number.NaN);
  const starts = new Int32Array(lengths.length + 1);
  for (const [record, length] of lengths.entries()) {
    starts[record + 1] = starts[record] + length;
    if (items.numbers) numbers?.set(items.numbers.subarray(starts[record], starts[record + 1]), edges[record]);
    if (length === 0 && numbers && column.numbers) numbers[edges[record]] = column.numbers[record];
  }
  const rowOf = (item: number): number => {
    const record = spanAt(starts, item);
    return edges[record] + item - starts[record];
  };
  const spans = new SpanBuilder();
  const { text } = items;
  for (let s = 0; text && s < text.values.length; s++) {
    for (let item = text.edges[s]; item < text.edges[s + 1]; item++) spans.add(rowOf(item), text.values[s]);
  }
  return {
    ...items,
    numbers,
    text: text && { ...spans.finish(rows), words: text.words },
    faults: [...faults, ...items.faults.map(({ row, text }) => ({ row: rowOf(row), text }))],
  };
}

/** Whose lengths say how many samples each record has: the time's, else those of the lists that vary, longest first. */
function referenceOf(log: MappedTable, wanted: string[]): string[] {
  const { table, roles } = log;
  const times = roles.time.filter((name) => wanted.includes(name));
  if (times.length > 0) return times.slice(0, 1);
  const varying = wanted.filter((name) => variesInLength(table, name));
  if (varying.length > 0) return varying;
  const longest = (name: string): number => lengthsOf(columnOf(table, name)).reduce((a, b) => Math.max(a, b), 0);
  return wanted.toSorted((a, b) => longest(b) - longest(a)).slice(0, 1);
}

/**
 * Turns a row that holds lists into a row per item; a row with none keeps one hollow row. `needed` lists must be as
 * long as each other. Of the rest, those that are not are vectors.
 */
export function spreadLists(log: MappedTable, wanted: string[], needed: string[]): MappedTable {
  const { table } = log;
  const reference = referenceOf(log, wanted);
  const referenceLengths = reference.map((name) => lengthsOf(columnOf(table, name)));
  const counts = Int32Array.from(
    { length: table.rows },
    (_, row) => referenceLengths.find((lengths) => lengths[row] > 0)?.[row] ?? 0,
  );
  const edges = new Int32Array(table.rows + 1);
  for (const [record, count] of counts.entries()) edges[record + 1] = edges[record] + Math.max(1, count);
  checkLimit("rows", edges[table.rows], table.locate(0).file);
  const stretch = (text: Text): Text => ({ ...text, edges: text.edges.map((row) => edges[row]) });

  const columns = new Map<string, Column>();
  const perRecord = new Set<string>();
  const vectors: string[] = [];
  const problems = new Problems();
  for (const [name, column] of table.columns) {
    if (!column.lists || column.tally.lists < column.tally.texts) {
      const text = asText(column, table.rows, Number.POSITIVE_INFINITY);
      columns.set(name, { ...(text ? textColumn(stretch(text)) : emptyColumn()), tally: column.tally });
      perRecord.add(name);
      continue;
    }
    const lengths = lengthsOf(column);
    const misfit = lengths.findIndex((length, record) => length > 0 && length !== counts[record]);
    if (misfit < 0) columns.set(name, place(column, edges));
    else if (
      !needed.includes(name) &&
      !(wanted.includes(name) && variesInLength(table, name) && !log.roles.time.includes(name))
    ) {
      vectors.push(name);
    } else {
      problems.add(() => ({
        ...table.locate(misfit),
        column: name,
        message: `Its list has ${lengths[misfit]} items, and that of ${quote(reference[0])} has ${counts[misfit]}.`,
        remedy:
          'Give every sample a place in each list (null where it has no score), or list the "monitors" in run.json.',
      }));
    }
  }
  problems.refuse();

  const recordNumbers = Int32Array.from(counts.keys());
  const spread = {
    records: { edges, values: recordNumbers },
    perRecord,
    hollowRows: [...recordNumbers.filter((record) => counts[record] === 0)].map((record) => edges[record]),
  };
  const spreadTable: Table = {
    rows: edges[table.rows],
    columns,
    files: stretch(table.files),
    locate(row) {
      const record = spanAt(edges, row);
      const { file, place } = table.locate(record);
      return { file, place: row === edges[record] ? place : `${place}, item ${row - edges[record] + 1}` };
    },
  };
  return withdrawn({ ...log, spread, table: spreadTable }, "time", vectors, "a vector, not a value per sample");
}
