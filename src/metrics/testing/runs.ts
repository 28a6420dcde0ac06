import fc from "fast-check";
import { buildReport } from "../../report/report";
import { makeRun } from "../../run/testing/make-run";
import { DEFAULT_SETTINGS } from "../settings";

export const settingsWith = (changes = {}) => ({ ...DEFAULT_SETTINGS, ...changes });

export const reportOn = (episodes, changes = {}, manifest = {}) =>
  buildReport(makeRun(episodes, manifest), settingsWith(changes));

/** Episodes of the one monitor "m", a score a step. */
export const failure = (m, more = {}) => ({ failed: true, scores: { m }, ...more });
export const success = (m, more = {}) => ({ failed: false, scores: { m }, ...more });

export const SEEDED = { seed: 20_270_102, numRuns: 150 };

const score = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: -3, max: 6 }) },
  { weight: 1, arbitrary: fc.constantFrom(Number.NaN, Infinity, -Infinity) },
);

/** Few distinct scores and times, so that ties, shared ends, gaps and empty windows are all common. */
export const anyEpisodes = fc.array(
  fc
    .record({
      task: fc.constantFrom("a", "b", "__proto__"),
      failed: fc.boolean(),
      samples: fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 12 }), score), {
        selector: ([time]) => time,
        maxLength: 8,
      }),
      overrun: fc.constantFrom(0, 0, 0.5, 3),
    })
    .map(({ task, failed, samples, overrun }) => {
      const sorted = samples.toSorted((a, b) => a[0] - b[0]);
      const times = sorted.map(([time]) => time);
      return { task, failed, times, end: (times.at(-1) ?? 0) + overrun, scores: { m: sorted.map(([, m]) => m) } };
    }),
  { minLength: 1, maxLength: 30, size: "max" },
);

/** Straight from the definition, sample by sample. */
export const slowPeak = ({ times, scores }, upTo) =>
  Math.max(...scores.m.filter((m, i) => times[i] <= upTo && !Number.isNaN(m)));

/** A linear congruential generator with a scrambled output, and normals by Box and Muller. */
export function seeded(seed) {
  let state = seed;
  const uniform = () => {
    state = (Math.imul(state, 747796405) + 2891336453) >>> 0;
    const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
    return (((word ^ (word >>> 22)) >>> 0) + 0.5) / 2 ** 32;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}
