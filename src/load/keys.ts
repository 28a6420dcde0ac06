import { constantSpans, eachOverlap, NONE, rowsOf, SpanBuilder, type Spans } from "../formats/spans";

/** Rows numbered by their combination of values, from 0 in order of appearance. */
export interface Keys extends Spans {
  firstRows: number[];
}

function pair(a: Keys, b: Spans): Keys {
  const codes = new Map<number, number>();
  const spans = new SpanBuilder();
  const firstRows: number[] = [];
  const width = a.firstRows.length;
  eachOverlap(a, b, (left, right, from, to) => {
    if (left === NONE) return;
    const both = (right + 1) * width + left;
    let code = codes.get(both);
    if (code === undefined) {
      code = firstRows.push(from) - 1;
      codes.set(both, code);
    }
    spans.add(from, code, to - from);
  });
  return { ...spans.finish(rowsOf(a)), firstRows };
}

/** The keys, split further by the columns. Rows with no key keep none. */
export const splitKeys = (keys: Keys, columns: Spans[]): Keys => columns.reduce(pair, keys);

export const keysOf = (columns: Spans[], rows: number): Keys =>
  splitKeys({ ...constantSpans(rows, 0), firstRows: [0] }, columns);

export const countKeys = (columns: Spans[], rows: number): number => keysOf(columns, rows).firstRows.length;

/** Each row's position among the rows of its key. */
export function positions({ edges, values, firstRows }: Keys): Float64Array {
  const next = new Int32Array(firstRows.length);
  const position = new Float64Array(edges[edges.length - 1]);
  for (let s = 0; s < values.length; s++) {
    for (let row = edges[s]; row < edges[s + 1] && values[s] !== NONE; row++) position[row] = next[values[s]]++;
  }
  return position;
}
