import { constantSpans, eachOverlap, SpanBuilder, type Spans } from "../formats/spans";

/** Rows numbered by their combination of values, from 0 in order of appearance. */
export interface Keys extends Spans {
  firstRows: number[];
}

function pair(a: Keys, b: Spans, rows: number): Keys {
  const codes = new Map<number, number>();
  const spans = new SpanBuilder();
  const firstRows: number[] = [];
  const width = a.firstRows.length;
  eachOverlap(a, b, (left, right, from, to) => {
    const both = (right + 1) * width + left;
    let code = codes.get(both);
    if (code === undefined) {
      code = firstRows.push(from) - 1;
      codes.set(both, code);
    }
    spans.add(from, code, to - from);
  });
  return { ...spans.finish(rows), firstRows };
}

export const keysOf = (columns: Spans[], rows: number): Keys =>
  columns.reduce<Keys>((keys, column) => pair(keys, column, rows), { ...constantSpans(rows, 0), firstRows: [0] });

export const countKeys = (columns: Spans[], rows: number): number => keysOf(columns, rows).firstRows.length;

/** Each row's position among the rows of its key. */
export function positions({ edges, values, firstRows }: Keys): Float64Array {
  const next = new Int32Array(firstRows.length);
  const position = new Float64Array(edges[edges.length - 1]);
  for (let s = 0; s < values.length; s++) {
    for (let row = edges[s]; row < edges[s + 1]; row++) position[row] = next[values[s]]++;
  }
  return position;
}
