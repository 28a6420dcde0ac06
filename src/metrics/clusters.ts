import type { Episodes } from "../run/episodes";
import { createCache } from "./cache";

/** Some episodes' clusters, numbered afresh from 0. */
export interface Clusters {
  /** In the order of those episodes. */
  of: Int32Array;
  count: number;
}

const spares = createCache<Int32Array>(1);

export function clustersOf(episodes: Episodes, members: ArrayLike<number>): Clusters {
  const { cluster } = episodes;
  // A slider asks at every frame, and this table, which is left as it was found, is far faster than a Map.
  const renumbered = spares(episodes, "", () => new Int32Array(episodes.count).fill(-1));
  const of = new Int32Array(members.length);
  let count = 0;
  for (let i = 0; i < of.length; i++) {
    const own = cluster[members[i]];
    if (renumbered[own] < 0) renumbered[own] = count++;
    of[i] = renumbered[own];
  }
  for (let i = 0; i < of.length; i++) renumbered[cluster[members[i]]] = -1;
  return { of, count };
}

/** Σ over the clusters of (the sum of its episodes' terms)². `term` takes a position among the episodes. */
export function sumOfSquares({ of, count }: Clusters, term: (position: number) => number): number {
  const sums = new Float64Array(count);
  for (let i = 0; i < of.length; i++) sums[of[i]] += term(i);
  let squares = 0;
  for (let c = 0; c < count; c++) squares += sums[c] * sums[c];
  return squares;
}
