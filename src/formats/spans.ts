import { firstPassing } from "../basics/arrays";

/**
 * An integer per row, run-length encoded: span s covers rows edges[s] up to edges[s + 1].
 * Ids change once per episode, so most work on them costs episodes, not samples.
 */
export interface Spans {
  edges: Int32Array;
  values: Int32Array;
}

export const NONE = -1;

export class SpanBuilder {
  private edges: number[] = [];
  private values: number[] = [];
  private last: number | undefined;
  private next = 0;

  /** Rows come in rising order; those skipped get NONE. */
  add(row: number, value: number, count = 1): void {
    if (count === 0) return;
    if (row > this.next) this.add(this.next, NONE, row - this.next);
    if (value !== this.last) {
      this.edges.push(row);
      this.values.push(value);
      this.last = value;
    }
    this.next = row + count;
  }

  append(row: number, { edges, values }: Spans, convert: (value: number) => number): void {
    for (let s = 0; s < values.length; s++) this.add(row + edges[s], convert(values[s]), edges[s + 1] - edges[s]);
  }

  finish(rows: number): Spans {
    this.add(this.next, NONE, rows - this.next);
    this.edges.push(rows);
    return { edges: new Int32Array(this.edges), values: new Int32Array(this.values) };
  }
}

export const rowsOf = ({ edges }: Spans): number => edges[edges.length - 1];

export const constantSpans = (rows: number, value: number): Spans => ({
  edges: Int32Array.of(0, rows),
  values: Int32Array.of(value),
});

/** The last index whose edge is not past the row. */
export const spanAt = (edges: ArrayLike<number>, row: number): number =>
  firstPassing(1, edges.length - 1, (s) => edges[s] > row) - 1;

export const valueAt = ({ edges, values }: Spans, row: number): number => values[spanAt(edges, row)];

export function mapSpans(spans: Spans, convert: (value: number) => number): Spans {
  const builder = new SpanBuilder();
  builder.append(0, spans, convert);
  return builder.finish(rowsOf(spans));
}

/** Visits each stretch of rows in which neither changes. */
export function eachOverlap(a: Spans, b: Spans, visit: (a: number, b: number, from: number, to: number) => void): void {
  for (let i = 0, j = 0, from = 0; i < a.values.length && j < b.values.length; ) {
    const to = Math.min(a.edges[i + 1], b.edges[j + 1]);
    if (to > from) visit(a.values[i], b.values[j], from, to);
    if (a.edges[i + 1] === to) i++;
    if (b.edges[j + 1] === to) j++;
    from = to;
  }
}

/** A value per row, looked up by code; `missing` stands for NONE. */
export function expand<T extends Float64Array | Int8Array>(
  { edges, values }: Spans,
  lookup: ArrayLike<number>,
  missing: number,
  into: T,
): T {
  for (let s = 0; s < values.length; s++) {
    const value = values[s] === NONE ? missing : lookup[values[s]];
    for (let row = edges[s], to = edges[s + 1]; row < to; row++) into[row] = value;
  }
  return into;
}
