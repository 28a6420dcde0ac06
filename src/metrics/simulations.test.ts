import { expect, test } from "vitest";
import { coverage, falseFindings, heldOutRate, SUITES } from "./testing/simulations";

// A share near 0.05 or 0.95 of 300 runs has a standard error of 0.013.
const RUNS = 300;

test.each(Object.entries(SUITES))("the interval covers the truth: %s", (_, failures) => {
  expect(coverage(failures, 0.7, RUNS)).toBeGreaterThan(0.92);
});

test("with many failures the interval is no wider than it must be", () => {
  expect(coverage([25, 25, 25, 25], 0.7, RUNS)).toBeLessThan(0.985);
});

test.each(["shortest-success", "matched-pairs"])("no signal seldom beats the timer: %s", (name) => {
  expect(falseFindings([1, 2, 3, 2, 1], name, RUNS).better).toBeLessThanOrEqual(0.05);
});

test.each(["constant", "band"])("held-out false alarms meet their target on average: %s", (rule) => {
  const rate = heldOutRate({ rule, alpha: 0.1 }, RUNS);
  expect(rate).toBeGreaterThan(0.08);
  expect(rate).toBeLessThan(0.106);
});
