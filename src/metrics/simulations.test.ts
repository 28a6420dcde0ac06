import { expect, test } from "vitest";
import {
  clusteredCoverage,
  coverage,
  differenceCoverage,
  heldOutRate,
  isBetter,
  isSooner,
  LOGS,
  SUITES,
  wins,
} from "./testing/simulations";

// A share near 0.05 or 0.95 of 300 runs has a standard error of 0.013.
const RUNS = 300;

test.each(Object.entries(SUITES))("the interval covers the truth: %s", (_, failures) => {
  expect(coverage(failures, 0.7, RUNS)).toBeGreaterThan(0.92);
});

test("with many failures the interval is no wider than it must be", () => {
  expect(coverage([25, 25, 25, 25], 0.7, RUNS)).toBeLessThan(0.985);
});

test("the interval of a difference covers the truth for a strong monitor and few failures", () => {
  expect(differenceCoverage([5], 0.9, "timer", RUNS)).toBeGreaterThan(0.92);
  expect(differenceCoverage([5], 0.9, 0.7, RUNS)).toBeGreaterThan(0.92);
});

test("intervals cover the truth when starts are repeated", () => {
  expect(Math.min(...clusteredCoverage({ times: 5, shared: 0.5, declared: true }, RUNS))).toBeGreaterThan(0.92);
});

test.each(Object.entries(LOGS))("noise and clocks seldom win: %s", (_, log) => {
  const checks = [isBetter("shortest-success"), isBetter("matched-pairs"), isSooner({}), isSooner({ alpha: 0.4 })];
  expect(Math.max(...wins(log, checks, RUNS))).toBeLessThanOrEqual(0.05);
});

test.each(["constant", "band"])("held-out false alarms meet their target on average: %s", (rule) => {
  const rate = heldOutRate({ rule, alpha: 0.1 }, RUNS);
  expect(rate).toBeGreaterThan(0.08);
  expect(rate).toBeLessThan(0.106);
});
