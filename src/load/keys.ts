import { constantSpans, NONE, rowsOf, type Spans } from "../formats/spans";

/** Rows numbered by their combination of values, from 0 in order of appearance. */
export interface Keys extends Spans {
  firstRows: number[];
}

/** Up to this many pairs, a table of them all is quicker than a map. */
const DENSE_PAIRS = 2 ** 22;

/** Written out, since parallel environments change the key at every row. */
function pair(a: Keys, b: Spans): Keys {
  if (b.values.length === 1) return a;
  const width = a.firstRows.length;
  let most = 0;
  for (let s = 0; s < b.values.length; s++) if (b.values[s] > most) most = b.values[s];
  const size = a.values.length + b.values.length;
  const dense = (most + 2) * width <= Math.min(DENSE_PAIRS, 64 * size) ? new Int32Array((most + 2) * width) : null;
  const sparse = new Map<number, number>();
  const [edges, values] = [new Int32Array(size + 1), new Int32Array(size)];
  const firstRows: number[] = [];
  let spans = 0;
  for (let i = 0, j = 0, from = 0; i < a.values.length && j < b.values.length; ) {
    const to = Math.min(a.edges[i + 1], b.edges[j + 1]);
    const both = (b.values[j] + 1) * width + a.values[i];
    // Codes count from 1 here, so that 0 means none yet.
    let code = a.values[i] === NONE ? 0 : dense ? dense[both] : (sparse.get(both) ?? 0);
    if (code === 0 && a.values[i] !== NONE && to > from) {
      code = firstRows.push(from);
      if (dense) dense[both] = code;
      else sparse.set(both, code);
    }
    if (to > from && (spans === 0 || values[spans - 1] !== code - 1)) {
      edges[spans] = from;
      values[spans++] = code - 1;
    }
    if (a.edges[i + 1] === to) i++;
    if (b.edges[j + 1] === to) j++;
    from = to;
  }
  edges[spans] = rowsOf(a);
  return { edges: edges.slice(0, spans + 1), values: values.slice(0, spans), firstRows };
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
