import { type Column, concatColumns, emptyColumn, type Text } from "./column";
import { isTime, type Mode, modesFor, type Plan, plannedUse } from "./plan";
import type { ReadFile } from "./read-file";
import { recast } from "./recast";
import type { Problem } from "./refusal";
import { NONE, SpanBuilder, spanAt, valueAt } from "./spans";

/** The one model that every reader feeds. Tables are shared, so nothing changes one. */
export interface Table {
  rows: number;
  columns: Map<string, Column>;
  /** Each row's file, by path. */
  files: Text;
  locate(row: number): Pick<Problem, "file" | "place">;
}

/** Among longer lists, a list of one is a vector like the others. */
function withoutStrayItems(column: Column): Column {
  const { tally, faults, repeated, readAs } = column;
  if (tally.vectors === 0 || tally.unwrapped === 0) return column;
  const empty = emptyColumn();
  return { ...empty, tally: { ...empty.tally, vectors: tally.vectors + tally.unwrapped }, faults, repeated, readAs };
}

/** Beside a stamp, lists are kept, since they may be an episode's samples. If none has two items, they are values. */
function withOnlyItems(column: Column, rows: number): Column {
  const { lists, repeated } = column;
  if (!lists || column.numbers || column.text || lists.lengths.some((length) => length > 1)) return column;
  const { lengths, items } = lists;
  if (!lengths.includes(0)) return { ...items, repeated };
  const rowOf = Int32Array.from(lengths.keys()).filter((row) => lengths[row] === 1);
  const numbers = items.numbers && new Float64Array(rows).fill(Number.NaN);
  const spans = new SpanBuilder();
  for (const [item, row] of rowOf.entries()) {
    if (numbers && items.numbers) numbers[row] = items.numbers[item];
    spans.add(row, items.text ? valueAt(items.text, item) : NONE);
  }
  const text = items.text && { ...spans.finish(rows), words: items.text.words };
  return {
    ...items,
    numbers,
    text,
    faults: items.faults.map((fault) => ({ ...fault, row: rowOf[fault.row] })),
    repeated,
  };
}

/** Joins files end to end. It empties their batches as it goes, so that only one column is ever held twice. */
function joinFiles(files: ReadFile[]): Table {
  const batches = files.flatMap((file) => file.batches);
  const columns = new Map<string, Column>();
  for (const name of new Set(files.flatMap((file) => file.names))) {
    const parts = batches.map(({ columns, rows }) => ({ column: columns.get(name), rows }));
    columns.set(name, withoutStrayItems(concatColumns(parts)));
    for (const batch of batches) batch.columns.delete(name);
  }
  const [fileSpans, shiftSpans] = [new SpanBuilder(), new SpanBuilder()];
  let rows = 0;
  for (const [index, file] of files.entries()) {
    fileSpans.add(rows, index, file.rows);
    let [fileRows, places] = [0, 0];
    for (const batch of file.batches) {
      shiftSpans.append(rows + fileRows, batch.shifts, (shift) => shift + places - fileRows);
      fileRows += batch.rows;
      places += batch.places;
    }
    rows += file.rows;
  }
  const [spans, shifts] = [fileSpans.finish(rows), shiftSpans.finish(rows)];
  return {
    rows,
    columns,
    files: { ...spans, words: files.map((file) => file.path) },
    locate(row) {
      const span = spanAt(spans.edges, row);
      const { path, reader } = files[spans.values[span]];
      return { file: path, place: `${reader.unit} ${row - spans.edges[span] + valueAt(shifts, row) + 1}` };
    },
  };
}

/** Files joined into a table as they were read. It gives the table of any plan whose columns can be made from its own. */
export class StoredTable {
  private readonly table: Table;
  private readonly decimalComma: boolean;
  private readonly recasts = new Map<Column, Map<Mode, Column | null>>();
  private last: Table;

  constructor(files: ReadFile[]) {
    this.table = joinFiles(files);
    this.last = this.table;
    this.decimalComma = files.some(({ batches }) => batches[0]?.decimalComma);
  }

  under(plan: Plan): Table | null {
    const stored = [...this.table.columns];
    const modeOf = modesFor(plan, [...this.table.columns.keys()]);
    // A file's only row is an episode, whatever its stamp.
    const hasTime =
      this.table.rows > this.table.files.words.length &&
      stored.some(([name, { lists }]) => !lists && isTime(plannedUse(plan, name)));
    const columns = new Map<string, Column>();
    for (const [name, own] of stored) {
      const column = this.inMode(own, modeOf(name));
      if (!column) return null;
      columns.set(name, hasTime ? withOnlyItems(column, this.table.rows) : column);
    }
    if ([...columns].some(([name, column]) => column !== this.last.columns.get(name)))
      this.last = { ...this.table, columns };
    return this.last;
  }

  private inMode(column: Column, mode: Mode): Column | null {
    const known = this.recasts.get(column) ?? new Map<Mode, Column | null>();
    this.recasts.set(column, known);
    if (!known.has(mode)) known.set(mode, recast(column, this.table.rows, mode, this.decimalComma));
    return known.get(mode) ?? null;
  }
}
