import { countBelow } from "../basics/arrays";

/**
 * Gives the median of the `half` values on each side of `first`, then of the next index, and so on. Being centred,
 * it moves no edge in time; near the ends the window shrinks to stay so.
 */
export function runningMedian(values: Float64Array, first: number, half: number): () => number {
  const reachAt = (index: number): number => Math.min(half, index, values.length - 1 - index);
  const sorted = new Float64Array(Math.min(values.length, 2 * half + 1));
  let centre = first;
  let low = first - reachAt(first);
  let high = low;
  return () => {
    const reach = reachAt(centre);
    for (; low < centre - reach; low++) {
      const place = countBelow(sorted, values[low], high - low);
      sorted.copyWithin(place, place + 1, high - low);
    }
    for (; high <= centre + reach; high++) {
      const place = countBelow(sorted, values[high], high - low);
      sorted.copyWithin(place + 1, place, high - low);
      sorted[place] = values[high];
    }
    centre++;
    return sorted[reach];
  };
}
