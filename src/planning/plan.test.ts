import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { seeded } from "../metrics/testing/runs";
import { lockProtocol } from "../protocol/lock";
import { comparison } from "../report/comparisons";
import { makeRun } from "../run/testing/make-run";
import { planCalibration } from "./calibration";
import { statePower } from "./of-protocol";
import { expectedFromPilot } from "./pilot";
import { planSuite } from "./plan";
import { powerCurve, testOf } from "./power";
import { SuiteSums } from "./suite";
import { powerOfWholeRuns, requestFor, simulatedEpisodes } from "./testing/whole-runs";

const curveOf = (tasks, expected) => powerCurve({ tasks, expected, level: 0.05, weighting: "pairs" });

test("a simulated suite is tested as the report tests the same peaks", () => {
  const counts = fc.array(fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 40 })), {
    minLength: 1,
    maxLength: 4,
  });
  const weightings = fc.constantFrom("pairs", "tasks");
  const property = fc.property(counts, weightings, fc.boolean(), fc.nat(), (tasks, weighting, againstTimer, seed) => {
    const { uniform } = seeded(seed);
    const peaks = (againstTimer ? [0] : [0, 1]).map(() => new Float64Array(80));
    const sums = new SuiteSums(
      weighting,
      peaks,
      peaks.map((own) => own.slice()),
    );
    const episodes = tasks.flatMap(([m, n], task) => {
      // No two peaks share a bin, and failures tend to be higher.
      const [a, b] = [0, 1].map(() =>
        Array.from({ length: m + n }, (_, e) => (Math.floor(uniform() * 4) + Number(e < m)) * 1.7 + e / 49),
      );
      peaks[0].set(a);
      peaks[1]?.set(b);
      sums.addTask(m, n);
      return a.map((peak, e) => ({ task: `${task}`, failed: e < m, scores: { a: [peak], b: [b[e]] } }));
    });
    const reported = comparison(
      makeRun(episodes),
      { ...DEFAULT_SETTINGS, weighting },
      "a",
      againstTimer ? "timer" : "b",
    );
    const { difference, se, p } = testOf(sums.finish(), againstTimer);
    expect([difference, se, p ?? -1]).toEqual(
      [reported.difference, reported.se, reported.p ?? -1].map((value) => expect.closeTo(value, 6)),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

// 1,500 whole runs give a power with a standard error of 0.013 at most.
test.each([
  { tasks: 3, episodes: 5, failureRate: 0.5, auc: 0.9 },
  { tasks: 2, episodes: 20, failureRate: 0.4, auc: 0.9, againstAuc: 0.6 },
])("the power is within 0.03 of that of whole runs: %j", { timeout: 120_000 }, (suite) => {
  expect(Math.abs(planSuite(requestFor(suite)).power - powerOfWholeRuns(suite, 1500))).toBeLessThan(0.03);
});

test("a large plan has the power of the normal approximation", () => {
  // The variance of an AUC near one half is 1/12m + 1/12n. With 7,500 and 17,500 that is 0.003984², so Φ(2.51 - 1.96).
  expect(Math.abs(curveOf(10, { failureRate: 0.3, auc: 0.51 })(2500) - 0.709)).toBeLessThan(0.03);
});

test("the episodes that are needed are the fewest with the wanted power, and the same every time", () => {
  const request = { tasks: 4, expected: { failureRate: 0.3, auc: 0.75 }, wantedPower: 0.9 };
  const { episodesPerTask, power } = planSuite(request);
  expect(power).toBeGreaterThanOrEqual(0.9);
  expect(planSuite({ ...request, episodesPerTask }).power).toBe(power);
  expect(planSuite({ ...request, episodesPerTask: episodesPerTask - 1 }).power).toBeLessThan(0.9);
});

test("a monitor that is no better has no plan", () => {
  const plan = planSuite({ tasks: 4, expected: { failureRate: 0.3, auc: 0.5 } });
  expect([plan.episodesPerTask, plan.power]).toEqual([null, null]);
  expect(Math.max(...plan.curve.map(({ power }) => power))).toBeLessThan(0.05);
});

describe("a pilot", () => {
  const suite = { tasks: 4, episodes: 500, failureRate: 0.3, auc: 0.8, againstAuc: 0.7, correlation: 0.6 };
  const run = makeRun(simulatedEpisodes(seeded(1), suite));
  const read = (against, settings = {}) =>
    expectedFromPilot(run, { ...DEFAULT_SETTINGS, ...settings }, { monitor: "probe", against });

  test("gives back the figures that it was made from", () => {
    const { tasks: _, episodes: __, ...made } = suite;
    for (const [key, value] of Object.entries(made)) expect(read("rival")[key]).toBeCloseTo(value, 1);
    expect(read("timer").againstAuc).toBeUndefined();
  });

  test("whose monitor sees only some failures varies more than normal peaks do", () => {
    const { normal } = seeded(2);
    const episode = (e) => ({ failed: e % 10 === 0, scores: { probe: [normal() + (e % 20 === 0 ? 9 : 0)] } });
    const half = makeRun(Array.from({ length: 4000 }, (_, e) => episode(e)));
    // Its failures' placements vary by 5/48 and its successes' by 1/48; at an AUC of 0.75, normal peaks give 0.0578 each.
    const { pilot } = expectedFromPilot(half, DEFAULT_SETTINGS, { monitor: "probe", against: "timer" });
    expect(Math.abs(pilot.spread - (5 / 48 + 1 / 48 / 9) / (0.0578 * (1 + 1 / 9)))).toBeLessThan(0.2);
    expect(read("timer").pilot.spread).toBeLessThan(1.15);
  });

  test("is refused under a window that gets no verdict", () => {
    expect(() => read("timer", { window: "whole" })).toThrow(/outlasts a success/);
  });

  test("can promise no more than the chance that its monitor is better at all", () => {
    // 0.6 of 25 trials is one standard error above one half.
    const expected = { failureRate: 0.5, auc: 0.6, pilot: { tasks: [[20, 20]], worth: [25, 25] } };
    expect(Math.abs(curveOf(100, expected)(8192) - 0.841)).toBeLessThan(0.03);
  });
});

test("a threshold's true rate has the range of a beta distribution", () => {
  const settings = { alpha: 0.1, rule: "auto", scope: "all" };
  const { needed, sizes } = planCalibration(settings, 0.25, 150);
  // From scipy.stats.beta.ppf, with (1, 9) and (15, 136).
  const close = (...values) => values.map((value) => expect.closeTo(value, 4));
  expect([needed, sizes[0]]).toEqual([9, { successes: 9, episodes: 12, rate: 0.1, range: close(0.002809, 0.336267) }]);
  expect(sizes.find(({ successes }) => successes === 150)).toEqual({
    successes: 150,
    episodes: 200,
    rate: 15 / 151,
    range: close(0.057057, 0.151639),
  });
  expect(planCalibration({ ...settings, rule: "band" }, 0.25).sizes[0]).toMatchObject({ successes: 14, rate: 0.1 });
});

test("locking states the power, from what the protocol expects or else from the usual", () => {
  const stated = (draft) =>
    statePower(
      lockProtocol({ format: 1, tasks: ["a", "b", "c"], primary: { monitor: "m" }, ...draft }, null, new Date()),
    );
  expect(stated({ episodesPerTask: 4 })).toEqual({ weak: true, text: expect.stringMatching(/power is \d%.*assumed/) });
  expect(stated({ episodesPerTask: 40, expected: { failureRate: 0.5, auc: 0.9 } })).toEqual({
    weak: false,
    text: expect.stringMatching(/over 99%/),
  });
  expect(stated({}).text).toMatch(/unknown/);
});
