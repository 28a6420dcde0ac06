import { type Column, concatColumns, type Text } from "./column";
import type { ReadFile } from "./read-file";
import type { Problem } from "./refusal";
import { SpanBuilder, spanAt, valueAt } from "./spans";

/** The one model that every reader feeds. */
export interface Table {
  rows: number;
  columns: Map<string, Column>;
  /** Each row's file, by path. */
  files: Text;
  locate(row: number): Pick<Problem, "file" | "place">;
}

const UNITS = { csv: "line", jsonl: "line", json: "record", parquet: "row" };

/** Joins files end to end. It empties their pieces as it goes, so that only one column is ever held twice. */
export function joinFiles(files: ReadFile[]): Table {
  const pieces = files.flatMap((file) => file.pieces);
  const columns = new Map<string, Column>();
  for (const name of new Set(files.flatMap((file) => file.names))) {
    columns.set(name, concatColumns(pieces.map(({ columns, rows }) => ({ column: columns.get(name), rows }))));
    for (const piece of pieces) piece.columns.delete(name);
  }
  const [fileSpans, shiftSpans] = [new SpanBuilder(), new SpanBuilder()];
  let rows = 0;
  for (const [index, file] of files.entries()) {
    fileSpans.add(rows, index, file.rows);
    let [fileRows, places] = [0, 0];
    for (const piece of file.pieces) {
      shiftSpans.append(rows + fileRows, piece.shifts, (shift) => shift + places - fileRows);
      fileRows += piece.rows;
      places += piece.places;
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
      const { path, format } = files[spans.values[span]];
      return { file: path, place: `${UNITS[format]} ${row - spans.edges[span] + valueAt(shifts, row) + 1}` };
    },
  };
}
