import fc from "fast-check";
import { expect, test } from "vitest";
import { mean } from "../../basics/arrays";
import { cohortOf } from "../../metrics/cohort";
import { anyEpisodes, failure, SEEDED, seeded, settingsWith, slowPeak, success } from "../../metrics/testing/runs";
import { cutoffOf, HORIZONS } from "../../metrics/windows";
import { makeRun } from "../../run/testing/make-run";
import { compareMethods } from "../../study/comparison";
import { studyOfRun } from "../../study/study";
import { buildReport } from "../report";
import { conclusion } from "./conclusion";
import { timerAlarms } from "./lengths";
import { atHorizon, horizonCurves } from "./windows";

const anyWeighting = fc.constantFrom("pairs", "tasks");

test("the horizon curve passes through the ranking and ends at whole episodes", async () => {
  const property = fc.asyncProperty(anyEpisodes, anyWeighting, async (episodes, weighting) => {
    const [run, settings] = [makeRun(episodes), settingsWith({ weighting })];
    const { monitors } = buildReport(run, settings);
    for (const { monitor, aucs } of await horizonCurves(run, settings, ["m", "timer"])) {
      expect(aucs[HORIZONS.indexOf(1)]).toBe(monitors[monitor].ranking.auc);
      expect(aucs.at(-1)).toBe(monitors[monitor].ladder.withinWhole);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("every point of the horizon curve is the share of pairs that the failure wins at that cutoff", async () => {
  const property = fc.asyncProperty(anyEpisodes, fc.constantFrom(0, 0, -5), async (drawn, shift) => {
    // Shifted, some episodes end before time 0, and there the cutoffs fall as the horizon grows.
    const episodes = drawn.map((one) => ({ ...one, times: one.times.map((at) => at + shift), end: one.end + shift }));
    const [run, settings] = [makeRun(episodes), settingsWith()];
    const cohort = cohortOf(run, settings);
    const peaks = { m: slowPeak, timer: ({ end }, upTo) => Math.min(end, upTo) };
    for (const { monitor, aucs } of await horizonCurves(run, settings, ["m", "timer"])) {
      const slow = HORIZONS.map((x) => {
        const results = cohort.ranked.flatMap((task) => {
          const [failures, successes] = [true, false].map((outcome) =>
            episodes
              .filter((one) => one.task === task.name && one.failed === outcome)
              .map((one) => peaks[monitor](one, cutoffOf(cohort, task, `horizon:${x}`))),
          );
          return failures.flatMap((high) => successes.map((low) => (high > low ? 1 : high === low ? 0.5 : 0)));
        });
        return results.length > 0 ? mean(results) : null;
      });
      expect(aucs).toEqual(slow);
    }
  });
  await fc.assert(property, SEEDED);
});

test("the cutoff grows evenly from the shortest success to the longest episode", () => {
  const run = makeRun([success([0], { end: 20 }), success([0], { end: 60 }), failure([0], { end: 120 })]);
  const at = (x) => atHorizon(run, settingsWith(), { monitor: "timer", x });
  expect([0.35, 1, 1.15, 2].map((x) => at(x).cutoffs[0])).toEqual([7, 20, 35, 120]);
  expect([1, 1.15, 2].map((x) => at(x).curves[0].auc)).toEqual([0.5, 0.75, 1]);
});

test("the area under the mean ROC curve is the overall AUC", () => {
  const property = fc.property(anyEpisodes, anyWeighting, fc.constantFrom(...HORIZONS), (episodes, weighting, x) => {
    const cut = atHorizon(makeRun(episodes), settingsWith({ weighting }), { monitor: "m", x });
    fc.pre(cut !== null);
    for (const { auc, x, y } of cut.curves) {
      const area = x.slice(1).reduce((sum, right, i) => sum + ((right - x[i]) * (y[i] + y[i + 1])) / 2, 0);
      expect(area).toBeCloseTo(auc, 2);
    }
  });
  fc.assert(property, SEEDED);
});

test("with too few successes for the target, the demonstration's timer starts at the longest", () => {
  const run = makeRun([success([0], { end: 20 }), success([0], { end: 60 }), failure([0], { end: 120 })]);
  expect(timerAlarms(run, settingsWith(), null)).toMatchObject({ threshold: 60, caught: 1, falseAlarms: 0 });
  expect(timerAlarms(run, settingsWith(), 20)).toMatchObject({ falseAlarms: 1 });
});

function twoMonitors() {
  const { normal } = seeded(9);
  const episodes = Array.from({ length: 60 }, (_, i) => {
    const failed = i % 3 === 0;
    return {
      task: `t${i % 2}`,
      failed,
      end: failed ? 9 : 5,
      scores: { good: [normal() + 2 * failed], blind: [normal()] },
    };
  });
  return makeRun(episodes, { name: "bench", origin: "simulated" });
}

test("a comparison is antisymmetric, and Holm's method doubles the smaller of two p", () => {
  const [study, settings] = [studyOfRun(twoMonitors()), settingsWith()];
  const { overall, benchmarks } = compareMethods(study, settings, { first: "good", second: "timer" });
  const { overall: reversed } = compareMethods(study, settings, { first: "timer", second: "good" });
  expect([reversed.difference, reversed.p]).toEqual([-overall.difference, overall.p]);
  expect(overall.pHolm).toBe(2 * overall.p);
  const [smaller] = benchmarks[0].tasks.toSorted((a, b) => a.p - b.p);
  expect(smaller).toMatchObject({ pHolm: 2 * smaller.p, failures: 10, successes: 20 });
});

test("the conclusion carries its counts, filter, origin and status", () => {
  const { text } = conclusion(twoMonitors(), settingsWith({ tasks: ["t1"] }), "timer");
  expect(text).toContain(
    "On “bench” (simulated; 10 failures and 20 successes; task t1 only; 1 stream; protocol unregistered), the timer " +
      "has an AUC of 1.000 over whole episodes with tasks pooled. To rank, episodes of one task are compared up to the " +
      "end of each task's shortest success.\nThe timer is the baseline. A mere timer ranks 0.500",
  );
});
