/** The first index in [from, to) that passes, or `to`. Once one index passes, all later ones must. */
export function firstPassing(from: number, to: number, passes: (index: number) => boolean): number {
  // Unpacking a pair would make this too large for the engine to inline, and slow until it is optimised.
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Among the first `size` values. Also the first index whose value is at least `value`. */
export const countBelow = (sorted: ArrayLike<number>, value: number, size = sorted.length): number =>
  firstPassing(0, size, (i) => sorted[i] >= value);

export const countUpTo = (sorted: ArrayLike<number>, value: number): number =>
  firstPassing(0, sorted.length, (i) => sorted[i] > value);

/** Keys, and the items of each, keep the order in which they first came. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sum = <T>(items: T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

export const mean = (values: number[]): number => sum(values, (value) => value) / values.length;

/** Null under two values. */
export function sampleVariance(values: number[]): number | null {
  const centre = mean(values);
  return values.length > 1 ? sum(values, (value) => (value - centre) ** 2) / (values.length - 1) : null;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

const readingKey = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
export const byText = (a: string, b: string): number => (a < b ? -1 : a === b ? 0 : 1);

/** Reading order: "task 2" before "task 10". Unlike a collator's, it is the same in every browser and locale. */
export const compareNames = (a: string, b: string): number => byText(readingKey(a), readingKey(b));

/** Sorts as `compareNames` does, but makes each key once. */
export function inReadingOrder<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: readingKey(nameOf(item)) }))
    .sort((a, b) => byText(a.key, b.key))
    .map(({ item }) => item);
}

/** One value for each of the indices. Several times faster than `Float64Array.from`. */
export function gather(indices: ArrayLike<number>, read: (index: number) => number): Float64Array {
  const values = new Float64Array(indices.length);
  for (let i = 0; i < values.length; i++) values[i] = read(indices[i]);
  return values;
}

/** The indices below `count` that pass. Several times faster than spreading `keys()` and filtering. */
export function indicesWhere(count: number, passes: (index: number) => boolean): number[] {
  const indices: number[] = [];
  for (let i = 0; i < count; i++) if (passes(i)) indices.push(i);
  return indices;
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

/** Up to `most` names, then how many more there are. */
export function listSome(names: string[], most: number): string {
  const rest = names.length - most;
  return `${names.slice(0, most).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

/**
 * The positions to draw of a long series. Each stretch keeps its ends, its lowest and highest value and its first
 * gap, so that no spike and no break is lost.
 */
export function pointsToDraw(values: ArrayLike<number | null>, stretches = 400): number[] {
  const size = Math.ceil(values.length / stretches);
  if (size <= 4) return Array.from(values, (_, position) => position);
  const kept: number[] = [];
  for (let first = 0; first < values.length; first += size) {
    const last = Math.min(first + size, values.length) - 1;
    let [lowest, highest, gap] = [-1, -1, -1];
    for (let i = first; i <= last; i++) {
      const value = values[i];
      if (value === null || Number.isNaN(value)) gap = gap < 0 ? i : gap;
      else {
        if (lowest < 0 || value < (values[lowest] as number)) lowest = i;
        if (highest < 0 || value > (values[highest] as number)) highest = i;
      }
    }
    kept.push(...[...new Set([first, lowest, highest, gap, last])].filter((i) => i >= 0).sort((a, b) => a - b));
  }
  return kept;
}
