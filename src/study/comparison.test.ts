import { expect, test } from "vitest";
import { settingsWith } from "../metrics/testing/runs";
import { buildReport } from "../report/report";
import { load } from "../run/testing/load-files";
import { makeRun } from "../run/testing/make-run";
import { compareMethods } from "./comparison";
import { comparisonNotes, describeDifference } from "./comparison-grid";
import { disagreements } from "./disagreements";
import { studyOfRun } from "./study";
import { cellCoverage, comparisonRates, DESIGNS } from "./testing/simulations";
import { log, studyOf } from "./testing/studies";

const compare = (study, first, second, changes = {}) => compareMethods(study, settingsWith(changes), { first, second });
const open = (...args) => load({ "log.csv": log(...args) });

test("on one run, a monitor against the timer is the report's comparison", async () => {
  const run = await open(1, 0, { a: 1, b: 2 });
  const { overall, benchmarks } = compare(studyOfRun(run), "a", "timer");
  expect(overall).toMatchObject({ ...buildReport(run, settingsWith()).monitors.a.versusTimer, paired: true });
  expect(benchmarks[0].tasks.map(({ task, adjustedOver }) => [task, adjustedOver <= 2])).toEqual([
    ["task 0", true],
    ["task 1", true],
  ]);
});

test("two files of the same rollouts compare as two columns of one do", async () => {
  const text = log(1, 0, { a: 1, b: 2 });
  const apart = await Promise.all(
    ["a", "b"].map(async (name) => [{ method: name }, await load({ "log.csv": text }, { monitors: [{ name }] })]),
  );
  const [together, study] = [studyOfRun(await load({ "log.csv": text })), studyOf(apart)];
  const { difference, se, p, interval } = compare(together, "a", "b").overall;
  expect(compare(study, "a", "b").overall).toMatchObject({ difference, se, p, interval, paired: true });
});

test("methods whose episodes differ are not paired, though their ids agree", async () => {
  const runs = [await open(1), await open(2)];
  const comparison = compare(studyOf(runs.map((run, m) => [{ method: "ab"[m] }, run])), "a", "b");
  const [a, b] = runs.map((run) => buildReport(run, settingsWith()).monitors.score.ranking);
  expect(comparison.overall).toMatchObject({ paired: false, difference: a.auc - b.auc });
  expect(comparison.overall.se).toBeGreaterThanOrEqual(Math.hypot(a.se, b.se));
  expect(comparison.benchmarks[0]).toMatchObject({ headToHead: null, pairs: [] });
  expect(comparisonNotes(comparison).join()).toMatch(/not judged on the same episodes/);
});

test("over benchmarks the difference is the mean, and its variance the sum over B²", async () => {
  const runs = await Promise.all([1, 2].map(async (b) => [{ benchmark: `${b}` }, await open(b, 0, { a: 3, b: 0 })]));
  const { overall, benchmarks, better } = compare(studyOf(runs), "a", "b");
  const [one, other] = benchmarks.map(({ ranking }) => ranking);
  expect([overall.difference, overall.se]).toEqual([
    (one.difference + other.difference) / 2,
    expect.closeTo(Math.hypot(one.se, other.se) / 2, 12),
  ]);
  expect(better).toBe("first");
});

test("a verdict that is withheld is not worded as no difference", async () => {
  const study = studyOfRun(await open(1, 0, { a: 3, b: 0 }));
  const comparison = compare(study, "a", "b", { window: "whole" });
  expect(comparison.overall.pHolm).toBeLessThan(0.05);
  expect(describeDifference(comparison)).toMatch(/^Within tasks, there is no verdict on a against b \(/);
});

test("a method that lacks a benchmark has no overall difference", async () => {
  const study = studyOf([
    [{ benchmark: "x" }, await open(1, 0, { a: 1, b: 1 })],
    [{ benchmark: "y" }, await open(2, 0, { a: 1 })],
  ]);
  expect(compare(study, "a", "b")).toMatchObject({ overall: null, reason: '"b" is missing on "y".' });
  expect(() => compare(study, "a", "c")).toThrow(/There is no method "c"/);
});

test("catches, timing and the episodes that only one gets right", () => {
  const alarmAt = (time) => [0, 1, 2, 3].map((t) => Number(t === time));
  const episode = (id, failed, a, b) => ({ id, failed, scores: { a: alarmAt(a), b: alarmAt(b) } });
  const run = makeRun([
    episode("1", true, 0, 3),
    episode("2", true, 2, 1),
    episode("3", true, 1, 3),
    episode("10", true, null, 2),
    episode("4", true, 1, null),
    episode("5", true, null, null),
    episode("6", false, 3, null),
    episode("7", false, null, null),
  ]);
  expect(compare(studyOfRun(run), "a", "b").benchmarks[0].headToHead).toEqual({
    failures: { both: 3, onlyFirst: 1, onlySecond: 1, neither: 1 },
    successes: { both: 0, onlyFirst: 1, onlySecond: 0, neither: 1 },
    sooner: { first: 2, second: 1, tied: 0 },
    medianGain: 2,
  });
  const { episodes } = disagreements(studyOfRun(run), settingsWith(), { first: "a", second: "b" });
  expect(episodes.map(({ key, right, alarm }) => [key.episode, right, alarm])).toEqual([
    ["4", "first", 1],
    ["10", "second", 2],
    ["6", "second", 3],
  ]);
});

test.each(Object.entries(DESIGNS).slice(3, 5))(
  "intervals cover the truth and equals seldom win: %s",
  (_, design) => {
    const [coverage, wins] = comparisonRates(design, 1, 60);
    expect(Math.min(coverage, cellCoverage(design, 60), 1 - wins)).toBeGreaterThan(0.88);
  },
  60_000,
);

test("a seed that is as lucky on every benchmark counts once", async () => {
  const runs = await Promise.all([0, 1, 2].map((k) => open(1, k, { a: k, b: 0 })));
  const marginOver = (labelOf) => {
    const { difference, interval } = compare(
      studyOf(
        ["x", "y"].flatMap((benchmark) => runs.map((run, k) => [{ benchmark, repeat: labelOf(benchmark, k) }, run])),
      ),
      "a",
      "b",
    ).overall;
    return difference - interval[0];
  };
  const differences = runs
    .map((run) => buildReport(run, settingsWith()).monitors)
    .map(({ a, b }) => a.ranking.auc - b.ranking.auc);
  const centre = (differences[0] + differences[1] + differences[2]) / 3;
  const between = differences.reduce((total, own) => total + (own - centre) ** 2, 0) / 2 / 3;
  // Shared seeds leave that variance whole, with the t of two degrees of freedom.
  const added = marginOver((_, k) => `${k}`) ** 2 - marginOver((benchmark, k) => benchmark + k) ** 2;
  expect(added).toBeCloseTo(4.30265273 ** 2 * between, 8);
});
