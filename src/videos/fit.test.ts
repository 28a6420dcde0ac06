import fc from "fast-check";
import { expect, test } from "vitest";
import { frameAt, timeOfFrame, usualGap } from "./alignment";
import { findAlignment, misfitOf } from "./fit";

function evidenceOf(times, frames, rate = 30) {
  const own = Float64Array.from(times);
  return {
    samples: { times: own, end: own.at(-1), gap: usualGap(own, 1) },
    frames: { starts: Float64Array.from({ length: frames }, (_, i) => i / rate), period: 1 / rate },
  };
}

const timesOf = (count, timeOf) => Array.from({ length: count }, (_, i) => timeOf(i));
const filmed = (lengths, timeOf, framesOf) => lengths.map((n) => evidenceOf(timesOf(n, timeOf), framesOf(n)));
const framesUnder = (alignment, { samples, frames }) =>
  Array.from(samples.times, (time) => frameAt(alignment, samples, frames, time));
const LENGTHS = [21, 34, 47, 60];

test.each([
  ["a frame for each sample, at any times", undefined, (i) => i ** 1.2, (n) => n, (i) => i],
  ["steps from 10, with the settling filmed", "steps", (i) => i + 10, (n) => n + 10, (i) => i + 10],
  ["steps from 1, with the reset filmed", "steps", (i) => i + 1, (n) => n + 1, (i) => i + 1],
  [
    "every fifth step from 10, with no settling filmed",
    "steps",
    (i) => 5 * i + 10,
    (n) => 5 * n - (n % 5),
    (i) => 5 * i,
  ],
  ["chunks of 8", undefined, (i) => i, (n) => 8 * n - (n % 8), (i) => 8 * i],
  ["a frame for every second step", "steps", (i) => i, (n) => Math.ceil(n / 2), (i) => i >> 1],
  ["seconds in 32 bits", undefined, (i) => Math.fround(i / 10), (n) => 3 * n, (i) => 3 * i],
  ["milliseconds", "ms", (i) => 200 * i, (n) => 6 * n - 5, (i) => 6 * i],
  ["simulated seconds, written at another rate", "s", (i) => i / 4, (n) => 5 * n, (i) => 5 * i],
])("is found without asking: %s", (_, unit, timeOf, framesOf, frameOf) => {
  const evidence = filmed(LENGTHS, timeOf, framesOf);
  const { alignment, proposals } = findAlignment(evidence, unit);
  expect(proposals).toEqual([]);
  expect(framesUnder(alignment, evidence[3])).toEqual(timesOf(60, frameOf));
});

test.each([
  ["ten frames too many", LENGTHS, (i) => i, (n) => n + 10, (i) => i + 10],
  ["ten frames too few", LENGTHS, (i) => i, (n) => n - 10, (i) => i - 10],
  ["one frame too many", LENGTHS, (i) => i, (n) => n + 1, (i) => i],
  ["chunks after settling", LENGTHS, (i) => i, (n) => 5 * n + 10, (i) => 5 * i + 10],
  ["settling that hides within a chunk", LENGTHS, (i) => 8 * i, (n) => 8 * (n - 1) + 4, (i) => 8 * i + 3],
  ["twice the frames, in episodes of one length", [30, 30, 30], (i) => i, (n) => 2 * n, (i) => 2 * i],
  ["lengths at which ten more are twice as many", [10, 11], (i) => i, (n) => n + 10, (i) => i + 10],
  ["a camera that starts two seconds early", LENGTHS, (i) => i / 10, (n) => 3 * n + 60, (i) => 3 * i + 60],
])("is asked, with the truth among the answers: %s", (_, lengths, timeOf, framesOf, frameOf) => {
  const evidence = filmed(lengths, timeOf, framesOf);
  const { proposals } = findAlignment(evidence, undefined);
  expect(proposals.map((one) => framesUnder(one, evidence[0]))).toContainEqual(timesOf(lengths[0], frameOf));
  for (const one of proposals) expect(misfitOf(one, evidence[0], true)).toBeNull();
});

test("one cut video is a question of its own, and unsettles no other", () => {
  const evidence = filmed(
    LENGTHS,
    (i) => i,
    (n) => (n === 47 ? 20 : 4 * n),
  );
  const { alignment, proposals } = findAlignment(evidence, "steps");
  expect([alignment.ratio, proposals]).toEqual([4, []]);
  expect(evidence.map((one) => misfitOf(alignment, one, false)?.actual)).toEqual([undefined, undefined, 20, undefined]);
});

test("with whole chunks and any settling, it asks or is right, and there is always an answer", () => {
  const lengths = fc.array(fc.integer({ min: 3, max: 80 }), { minLength: 1, maxLength: 8 });
  const loop = fc.record({
    lengths,
    chunk: fc.integer({ min: 1, max: 16 }),
    settling: fc.nat(20),
    bySteps: fc.boolean(),
  });
  const check = ({ lengths, chunk, settling, bySteps }) => {
    const evidence = filmed(
      lengths,
      (i) => (bySteps ? chunk * i : i),
      (n) => chunk * n + settling,
    );
    const { alignment, proposals } = findAlignment(evidence, "steps");
    expect(alignment.ratio).toBeGreaterThan(0);
    if (proposals.length === 0)
      expect(framesUnder(alignment, evidence[0])).toEqual(timesOf(lengths[0], (i) => chunk * i + settling));
  };
  fc.assert(fc.property(loop, check), { seed: 1, numRuns: 500 });
});

test("a frame's time shows that frame again", () => {
  const { samples, frames } = evidenceOf([0, 0.3, 0.7, 1], 40);
  for (const alignment of [
    { unit: "frames-per-sample", ratio: 7, offset: 2 },
    { unit: "frames-per-time", ratio: 30 },
    { unit: "seconds-per-time", ratio: 1, offset: 0.25 },
  ]) {
    const there = timesOf(40, (frame) =>
      frameAt(alignment, samples, frames, timeOfFrame(alignment, samples, frames, frame)),
    );
    expect(there).toEqual(timesOf(40, (frame) => frame));
  }
});
