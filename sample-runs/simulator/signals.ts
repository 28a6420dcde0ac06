import type { Random } from "./random";

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export function ramp(time: number, from: number, to: number): number {
  const share = Math.min(1, Math.max(0, (time - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** Noise that remembers its last value, as a network's outputs on neighbouring frames do. */
export function wander(random: Random, deviation: number, memory = 0.7): () => number {
  let value = random.normal(0, deviation);
  return () => {
    value = memory * value + random.normal(0, deviation * Math.sqrt(1 - memory * memory));
    return value;
  };
}

/** Every `interval` from 0, and the end itself. */
export function sampleTimes(end: number, interval: number): number[] {
  const count = Math.ceil(end / interval - 1e-6);
  return [...Array.from({ length: count }, (_, i) => i * interval), end];
}
