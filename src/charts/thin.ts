export type Values = ArrayLike<number | null>;

const isGap = (value: number | null): boolean => value === null || Number.isNaN(value);

/**
 * The positions to draw of a long series. Each stretch keeps its ends, its lowest and highest value and its first
 * gap, so that no spike and no break is lost.
 */
export function thin(values: Values, stretches = 400): number[] {
  const size = Math.ceil(values.length / stretches);
  if (size <= 4) return Array.from(values, (_, position) => position);
  const kept: number[] = [];
  for (let first = 0; first < values.length; first += size) {
    const last = Math.min(first + size, values.length) - 1;
    let [lowest, highest, gap] = [-1, -1, -1];
    for (let i = first; i <= last; i++) {
      const value = values[i] as number;
      if (isGap(value)) gap = gap < 0 ? i : gap;
      else {
        if (lowest < 0 || value < (values[lowest] as number)) lowest = i;
        if (highest < 0 || value > (values[highest] as number)) highest = i;
      }
    }
    kept.push(...[...new Set([first, lowest, highest, gap, last])].filter((i) => i >= 0).sort((a, b) => a - b));
  }
  return kept;
}
