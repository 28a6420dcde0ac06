/** The first index in [from, to) that passes, or `to`. Once one index passes, all later ones must. */
export function firstPassing(from: number, to: number, passes: (index: number) => boolean): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Every ranking runs through here, and a callback as in `firstPassing` would make it several times slower. */
function countBefore(sorted: Float64Array, value: number, withEqual: boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (withEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const countBelow = (sorted: Float64Array, value: number): number => countBefore(sorted, value, false);
export const countUpTo = (sorted: Float64Array, value: number): number => countBefore(sorted, value, true);

/** One value for each of the episodes. Several times faster than `Float64Array.from`. */
export function gather(episodes: ArrayLike<number>, read: (episode: number) => number): Float64Array {
  const values = new Float64Array(episodes.length);
  for (let i = 0; i < values.length; i++) values[i] = read(episodes[i]);
  return values;
}

export function concat(parts: ArrayLike<number>[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** In rising order. */
export function distinct(values: Float64Array): Float64Array {
  return values.toSorted().filter((value, i, sorted) => i === 0 || value !== sorted[i - 1]);
}

export function median(sorted: ArrayLike<number>): number {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** At most `limit` of the items, evenly spaced, the first and last among them. */
export function thin<T>(items: ArrayLike<T>, limit: number): T[] {
  const length = Math.min(limit, items.length);
  return Array.from({ length }, (_, i) => items[Math.round((i * (items.length - 1)) / Math.max(length - 1, 1))]);
}
