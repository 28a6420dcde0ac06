import type { ByOutcome } from "./placements";

/** Finer than a pixel on any chart, so that a huge task's curve stays small. */
const RESOLUTION = 1 / 1000;

/** (false-alarm rate, caught rate) at each distinct peak, from (0, 0) to (1, 1). Ties make diagonals. */
export function rocCurve(peaks: ByOutcome): [number, number][] {
  const [failures, successes] = [peaks.failures.toSorted(), peaks.successes.toSorted()];
  const [m, n] = [failures.length, successes.length];
  const curve: [number, number][] = [[0, 0]];
  let [f, s] = [m, n];
  while (f > 0 || s > 0) {
    const peak = Math.max(f > 0 ? failures[f - 1] : -Infinity, s > 0 ? successes[s - 1] : -Infinity);
    while (f > 0 && failures[f - 1] === peak) f--;
    while (s > 0 && successes[s - 1] === peak) s--;
    const [before, last] = [curve.at(-2), curve[curve.length - 1]];
    // Drop the last vertex only if it is very near the one before it, so that no corner is cut.
    if (before && last[0] - before[0] + last[1] - before[1] < RESOLUTION) curve.pop();
    curve.push([(n - s) / n, (m - f) / m]);
  }
  return curve;
}

/**
 * The weighted mean of the curves' heights at `steps` + 1 evenly spaced false-alarm rates. Its area is the same mean of
 * their AUCs, which a curve of the pooled tasks would not have.
 */
export function meanRoc(curves: { curve: [number, number][]; weight: number }[], steps: number): Float64Array {
  const total = curves.reduce((sum, { weight }) => sum + weight, 0);
  const heights = new Float64Array(steps + 1);
  for (const { curve, weight } of curves) {
    let vertex = 0;
    for (let step = 0; step <= steps; step++) {
      const x = step / steps;
      while (vertex + 1 < curve.length && curve[vertex + 1][0] <= x) vertex++;
      const [x0, y0] = curve[vertex];
      const [x1, y1] = curve[vertex + 1] ?? [Infinity, y0];
      heights[step] += (weight / total) * (y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
    }
  }
  return heights;
}
