import type { Track } from "./track";

/** How many standard errors of the speed are allowed for. */
const DOUBT = 3;

/** The most that a body's speed can have been over these poses, given their scatter about a straight line. */
export function highestSpeed({ time, columns }: Track, poses: number[]): number {
  const centred = (values: Float64Array): number[] => {
    const mean = poses.reduce((sum, i) => sum + values[i], 0) / poses.length;
    return poses.map((i) => values[i] - mean);
  };
  const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const times = centred(time);
  const spread = dot(times, times);
  let [squaredSpeed, leftOver] = [0, 0];
  for (const places of columns.map(centred)) {
    const slope = dot(times, places) / spread;
    squaredSpeed += slope * slope;
    leftOver += Math.max(0, dot(places, places) - slope * slope * spread);
  }
  return Math.sqrt(squaredSpeed) + DOUBT * Math.sqrt(leftOver / (columns.length * (poses.length - 2) * spread));
}
