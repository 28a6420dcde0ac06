import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EPISODES, registeredRun } from "../protocol/testing/registered-run";
import { verdictOf } from "../report/primary-test";
import { roundsTo } from "./claims";
import { describePrimaryTest, verifyRun } from "./verify";

describe("claims", () => {
  const check = (claim, rest = {}) =>
    verifyRun(registeredRun({ ...rest, saved: { claims: [{ monitor: "probe", ...claim }], ...rest.saved } })).claims[0];

  // 90 of 100 pairs are won. The threshold is the 19th of the peaks 1 to 20, so one success of b alarms.
  test.each([
    ["auc", undefined, "0.900", 0.9],
    ["auc", "b", "0.80", 0.8],
    ["falseAlarmRate", undefined, ".05", 0.05],
    ["falseAlarmRate", "a", "0", 0],
    ["falseAlarmRate", "b", "0.1", 0.1],
    ["caughtRate", undefined, "0.9", 0.9],
    ["caughtRate", "b", "0.8", 0.8],
    ["medianLead", undefined, "2", 2],
  ])("%s of task %s is %s", (metric, task, value, recomputed) => {
    expect(check({ metric, task, value })).toMatchObject({
      reproduces: true,
      recomputed: expect.closeTo(recomputed, 12),
    });
  });

  test("a wrong claim is shown with two more digits", () => {
    expect(check({ metric: "auc", value: "0.91" })).toMatchObject({ reproduces: false, shown: "0.9000" });
  });

  test("they use the locked settings, not those of a bundle's view", () => {
    const rest = { draft: { window: "whole" }, saved: { exported: { settings: "window=shortest-success" } } };
    expect(check({ monitor: "timer", metric: "auc", value: "1.000" }, rest).reproduces).toBe(true);
  });

  test.each([
    [{ monitor: "gone", metric: "auc" }, {}, /no monitor "gone"/],
    [{ metric: "auc", task: "constructor" }, {}, /no test task "constructor"/],
    [{ metric: "medianLead" }, { episodes: EPISODES.map(({ onset: _, ...rest }) => rest) }, /not measured/],
  ])("what cannot be recomputed does not reproduce: %j", (claim, rest, reason) => {
    const checked = check({ value: "0", ...claim }, rest);
    expect(checked).toMatchObject({ reproduces: false, recomputed: null, reason: expect.stringMatching(reason) });
  });

  test.each([
    [0.7124, "0.712", true],
    [0.7126, "0.712", false],
    [0.7124, "0.7120", false],
    [0.7124, "0.7", true],
    [0.125, "0.12", true],
    [0.125, "0.13", true],
    [0.7125, "0.713", true],
    [-3.4, "-3", true],
    [-3.4, "3", false],
  ])("%f printed as %s: %s", (value, printed, expected) => {
    expect(roundsTo(value, printed)).toBe(expected);
  });

  test("a value reproduces its own rounding, and never one that is two digits off", () => {
    fc.assert(
      fc.property(fc.double({ min: -500, max: 500, noNaN: true }), fc.nat(8), (value, digits) => {
        expect(roundsTo(value, value.toFixed(digits))).toBe(true);
        expect(roundsTo(value, (value + 2 * 10 ** -digits).toFixed(digits))).toBe(false);
      }),
      { seed: 1 },
    );
  });
});

describe("the primary test", () => {
  const primaryOf = (variation) => verifyRun(registeredRun(variation)).primary;

  // Nine failures are 0.1 above the mean placement and one 0.9 below: se is about 0.1, and t about 4 on 9 degrees.
  test("better, worse, and no difference shown at a stricter level", () => {
    expect(primaryOf()).toMatchObject({ verdict: "better", comparison: { difference: expect.closeTo(0.4, 12) } });
    expect(primaryOf({ draft: { primary: { monitor: "flat", against: "probe" } } }).verdict).toBe("worse");
    expect(primaryOf({ draft: { primary: { monitor: "probe", level: 0.001 } } }).verdict).toBe("no difference shown");
  });

  test("four failures are too few", () => {
    const draft = { tasks: undefined, episodesPerTask: undefined };
    expect(primaryOf({ draft, episodes: EPISODES.slice(0, 14) }).verdict).toBe("too few episodes");
    expect(primaryOf({ draft, episodes: EPISODES.slice(0, 10) }).verdict).toBe("too few episodes");
  });

  test("p must be below the level", () => {
    expect(verdictOf({ difference: 0.1, p: 0.05 }, 0.05)).toBe("no difference shown");
  });

  test.each([
    [{ saved: { protocolDigest: undefined } }, /not registered/],
    [{ episodes: EPISODES.slice(1) }, /does not agree/],
    [{ edit: { clock: true } }, /read otherwise/],
  ])("one that is not registered gets no verdict: %#", (variation, reason) => {
    expect(primaryOf(variation)).toMatchObject({ verdict: null, reason: expect.stringMatching(reason) });
  });

  test("in words", () => {
    expect(describePrimaryTest(registeredRun())).toMatch(
      /probe against the timer at level 0.05.*: better \(difference in AUC \+0.400/,
    );
    expect(describePrimaryTest(registeredRun({ draft: { primary: undefined } }))).toBeNull();
  });
});
