/** Each episode's first and last time; NaN where it has no sample. */
export interface Extents {
  first: Float64Array;
  last: Float64Array;
}

/** Most episodes start after the earliest one has ended, or later than the longest one lasts. */
export function looksLikeClock({ first, last }: Extents): boolean {
  const timed = [...first.keys()].filter((e) => !Number.isNaN(first[e]));
  const longest = timed.reduce((most, e) => Math.max(most, last[e] - first[e]), 0);
  if (longest === 0) return false;
  // Of those that start together the longest counts, so that neither order nor one freak episode decides.
  const earliest = timed.reduce((a, e) =>
    first[e] < first[a] || (first[e] === first[a] && last[e] > last[a]) ? e : a,
  );
  return timed.filter((e) => first[e] > last[earliest] || first[e] > longest).length * 2 > timed.length;
}

/**
 * time - origin. A double holds a date only to a fraction of a microsecond, so differences that were equal on the
 * clock come out unequal, and would fall on either side of a cutoff. Rounding to what a double holds restores them.
 */
export function elapsedSince(origin: number): (time: number) => number {
  if (origin === 0 || Number.isNaN(origin)) return (time) => time;
  const digits = Math.min(9, Math.floor(-Math.log10(Math.abs(origin) * Number.EPSILON)));
  const scale = 10 ** Math.max(0, digits);
  return (time) => Math.round((time - origin) * scale) / scale;
}
