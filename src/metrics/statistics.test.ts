import { expect, test } from "vitest";
import { conformalThreshold, peaksNeeded } from "./conformal";
import { holm, medianIntervalRank, wilson } from "./statistics";
import { studentQuantile, twoSidedP } from "./student";

test("Student's t agrees with its closed forms and its tables", () => {
  expect(studentQuantile(1)).toBeCloseTo(Math.tan(0.475 * Math.PI), 10);
  expect(studentQuantile(2)).toBeCloseTo(0.95 * Math.sqrt(2 / (1 - 0.95 ** 2)), 10);
  expect(studentQuantile(30)).toBeCloseTo(2.042272, 6);
  expect(studentQuantile(1e7)).toBeCloseTo(1.959964, 5);
  for (let df = 1; df < 1e6; df *= 1.05) expect(twoSidedP(studentQuantile(df), df)).toBeCloseTo(0.05, 10);
  expect(twoSidedP(-1, 1)).toBeCloseTo(0.5, 12);
});

test("Student's t holds ten digits in far tails and at fractional degrees of freedom", () => {
  // t, df and the regularised incomplete beta function, from mpmath at 40 digits.
  for (const [t, df, p] of [
    [0.3, 1.37, 0.8033206035013],
    [1.75, 79, 0.084001150884842],
    [2.5, 3.999, 0.066782080248414],
    [1.96, 12345.6, 0.050018251524301],
    [8, 250.25, 4.6383438696885e-14],
    [30, 29.5, 1.1697635531943e-23],
    [30, 1000, 1.5374687444043e-141],
    [1e6, 2.5, 1.4386794381628e-15],
  ]) {
    expect(twoSidedP(t, df) / p).toBeCloseTo(1, 9);
  }
  expect([0, Infinity].map((t) => twoSidedP(t, 4.5))).toEqual([1, 0]);
  expect([1.37, 7.3].map(studentQuantile)).toEqual([
    expect.closeTo(6.8850731566417, 9),
    expect.closeTo(2.3450667365477, 9),
  ]);
});

test("Wilson's interval agrees with Newcombe's examples", () => {
  expect(wilson(81 / 263, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  expect(wilson(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
});

test("Holm's adjustment keeps the order, stops at 1 and skips what was not tested", () => {
  expect(holm([0.04, null, 0.01, 0.03])).toEqual([0.06, null, 0.03, 0.06]);
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

test("the median's interval takes the ranks of the sign test's table", () => {
  expect([5, 6, 8, 9, 12, 20, 100].map(medianIntervalRank)).toEqual([0, 1, 1, 2, 3, 6, 40]);
  // n/2 - 0.98 √n, where 2^-n is 0 in floating point.
  expect(medianIntervalRank(10_000)).toBe(4902);
});

test("the conformal rank is exact for every whole percentage", () => {
  for (let n = 0; n <= 200; n++) {
    const peaks = Float64Array.from({ length: n }, (_, i) => i + 1);
    for (let percent = 1; percent < 100; percent++) {
      const k = Math.ceil(((n + 1) * (100 - percent)) / 100);
      expect(conformalThreshold(peaks, percent / 100)).toBe(k > n ? Number.NaN : k);
    }
  }
  expect([0.5, 0.3, 0.1, 0.05, 1e-7].map(peaksNeeded)).toEqual([1, 3, 9, 19, 9_999_999]);
});
