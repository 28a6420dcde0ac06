import { type ByOutcome, eachPeak } from "./placements";

/** Finer than a pixel on any chart, so that a huge task's curve stays small. */
const RESOLUTION = 1 / 1000;

/** (false-alarm rate, caught rate) at each distinct peak, from (0, 0) to (1, 1). Ties make diagonals. */
export function rocCurve(peaks: ByOutcome): [number, number][] {
  const [m, n] = [peaks.failures.length, peaks.successes.length];
  const curve: [number, number][] = [[0, 0]];
  let [caught, alarmed] = [0, 0];
  eachPeak(peaks, (_, failures, successes) => {
    caught += failures;
    alarmed += successes;
    const point: [number, number] = [alarmed / n, caught / m];
    const [before, last] = [curve.at(-2), curve[curve.length - 1]];
    // The last vertex gives way only if it is next to the one before it, so no corner is cut.
    if (before && last[0] - before[0] + last[1] - before[1] < RESOLUTION) curve.pop();
    curve.push(point);
  });
  return curve;
}
