import type { Series } from "../run/series";
import type { Steps } from "../run/threshold-file";
import { firstSample, isScore } from "./scorer";

const STEPS = 100;

/** The usual score of a success, and its spread, at the times j × span / 100. */
export interface Band {
  span: number;
  mean: Float64Array;
  deviation: Float64Array;
}

/** Every third scored success gives the band's shape, and the rest its height, so that the height stays conformal. */
export function splitForBand(series: Series, successes: number[]): { shape: number[]; height: number[] } {
  const scored = successes.filter((e) => firstSample(series, e, isScore) >= 0);
  return { shape: scored.filter((_, i) => i % 3 === 0), height: scored.filter((_, i) => i % 3 !== 0) };
}

/** The fewest scored successes that leave `peaks` of them for the height. */
export const successesForBand = (peaks: number): number => Math.ceil(1.5 * peaks);

/** Null if no shape episode has a finite score. */
export function fitBand(series: Series, end: Float64Array, shape: number[]): Band | null {
  const { stop, time, value } = series;
  const span = shape.reduce((longest, e) => Math.max(longest, end[e]), 0);
  const [mean, squares] = [new Float64Array(STEPS + 1), new Float64Array(STEPS + 1)];
  let count = 0;
  for (const e of shape) {
    let i = firstSample(series, e, Number.isFinite);
    if (i < 0) continue;
    let latest = value[i];
    count++;
    for (let j = 0; j <= STEPS; j++) {
      for (; i < stop[e] && time[i] <= (j * span) / STEPS; i++) if (Number.isFinite(value[i])) latest = value[i];
      // Welford's update, under which equal scores have a spread of exactly 0.
      const step = latest - mean[j];
      mean[j] += step / count;
      squares[j] += step * (latest - mean[j]);
    }
  }
  if (count === 0) return null;
  const deviation = squares.map((sum) => Math.sqrt(sum / count));
  const usual = deviation.reduce((sum, s) => sum + s, 0) / deviation.length;
  return { span, mean, deviation: deviation.map((s) => (usual === 0 ? 1 : Math.max(s, usual / 10))) };
}

function stepAt({ span }: Band, time: number): number {
  return time <= 0 ? 0 : Math.min(STEPS, Math.floor((STEPS * time) / span));
}

/** Rounded, so that scores which stand equally high at different times still tie. `Math.round` is twice as slow. */
const deviations = ({ mean, deviation }: Band, step: number, score: number): number =>
  Math.floor(((score - mean[step]) / deviation[step]) * 1e9 + 0.5) / 1e9;

const double = new Float64Array(1);
const bits = new BigInt64Array(double.buffer);
/** The doubles in rising order are numbered from -INFINITY to INFINITY. */
const INFINITY = 0x7ffn << 52n;

function doubleAt(rank: bigint): number {
  bits[0] = rank < 0n ? -rank : rank;
  return rank < 0n ? -double[0] : double[0];
}

/** The two neighbouring doubles between which a test starts to pass. */
function turningPoint(passes: (value: number) => boolean): { last: number; first: number } {
  let [low, high] = [-INFINITY, INFINITY];
  while (high - low > 1n) {
    const middle = (low + high) >> 1n;
    if (passes(doubleAt(middle))) high = middle;
    else low = middle;
  }
  return { last: doubleAt(low), first: doubleAt(high) };
}

/**
 * The band as plain scores, which alarm on exactly the same samples. Mean + height × deviation would not: the height
 * is a success's own, and one bit too low makes it alarm. So both edges of each step are found by bisection.
 */
export function bandSteps(band: Band, height: number): Steps {
  const steps: Steps = { times: [], values: [] };
  for (let j = 0; j <= STEPS; j++) {
    const time = j === 0 ? 0 : turningPoint((at) => stepAt(band, at) >= j).first;
    if (stepAt(band, time) !== j) continue;
    const value = height === Infinity ? height : turningPoint((score) => deviations(band, j, score) > height).last;
    if (value === steps.values.at(-1)) continue;
    steps.times.push(time);
    steps.values.push(value);
  }
  return steps;
}

/** Each score as deviations above its band's mean. An episode with no band has no scores. */
export function standardise(series: Series, bandOf: (episode: number) => Band | null): Series {
  const { start, stop, time } = series;
  const value = new Float64Array(series.value.length).fill(Number.NaN);
  for (let e = 0; e < start.length; e++) {
    const band = bandOf(e);
    if (!band) continue;
    for (let i = start[e]; i < stop[e]; i++) value[i] = deviations(band, stepAt(band, time[i]), series.value[i]);
  }
  return { ...series, value };
}
