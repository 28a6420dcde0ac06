import { toStrictJson } from "../../formats/json-text";
import type { Source, SourcePart } from "../../library/source";

/** A stretch of the bytes that follow the request. */
type Span = [start: number, end: number];

type SentColumn =
  /** With `lengths`, an Int32 for each row, they are the items of its lists. */
  | { doubles: Span; lengths?: Span }
  | { singles: Span }
  /** Microseconds since 1970, as doubles. */
  | { moments: Span }
  /** JSON as Python writes it. With `codes` only the distinct cells, and for each row an Int32 that points at one. */
  | { cells: Span; codes?: Span };

type SentPart = string | { path: string; bytes: Span } | { name: string; columns: [string, SentColumn][] };

const parse = (bytes: ArrayBuffer | Uint8Array) => JSON.parse(toStrictJson(new TextDecoder().decode(bytes)));

export interface Request {
  call: string;
  source: Source;
  options: Record<string, unknown>;
}

async function cellsOf(column: SentColumn, bytesOf: (span: Span) => ArrayBuffer): Promise<ArrayLike<unknown>> {
  if ("singles" in column) return new Float32Array(bytesOf(column.singles));
  const { codedCells, listsOf, momentsOf } = await import("../../library/arrow-file");
  if ("doubles" in column) {
    const doubles = new Float64Array(bytesOf(column.doubles));
    return column.lengths ? listsOf(doubles, new Int32Array(bytesOf(column.lengths))) : doubles;
  }
  if ("moments" in column) return momentsOf(new Float64Array(bytesOf(column.moments)));
  const cells = parse(bytesOf(column.cells));
  return column.codes ? codedCells(new Int32Array(bytesOf(column.codes)), cells) : cells;
}

/** What python/src/timertrap/_wire.py sends: a line of JSON, then the bytes that it points into. */
export async function readRequest(input: Uint8Array): Promise<Request> {
  const body = input.indexOf("\n".charCodeAt(0)) + 1;
  const { call, parts, options } = parse(input.subarray(0, body));
  const bytesOf = ([start, end]: Span): ArrayBuffer => new Uint8Array(input.subarray(body + start, body + end)).buffer;
  const partOf = async (part: SentPart): Promise<SourcePart> => {
    if (typeof part === "string") return part;
    if ("bytes" in part) return { path: part.path, blob: new Blob([bytesOf(part.bytes)]) };
    const columns = part.columns.map(async ([name, own]) => [name, await cellsOf(own, bytesOf)] as [string, unknown[]]);
    return { name: part.name, columns: await Promise.all(columns) };
  };
  const source: SourcePart[] = await Promise.all(parts.map(partOf));
  return { call, source: source.length === 1 ? source[0] : source, options };
}
