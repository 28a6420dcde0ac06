import { expect, test } from "vitest";
import { settingsOf } from "../protocol/settings-of";
import { EPISODES, registeredRun } from "../protocol/testing/registered-run";
import { describeTest } from "../report/primary-test";
import { buildReport } from "../report/report";
import { RACES, raceVerdicts } from "./testing/races";
import { verifyRun } from "./verify";

const MONITORS = [{ name: "probe" }, { name: "flat" }];
const runWith = (primary, { draft = {}, ...rest } = {}) =>
  registeredRun({ draft: { monitors: MONITORS, primary: { monitor: "probe", ...primary }, ...draft }, ...rest });
const testOf = (...given) => verifyRun(runWith(...given)).primary;

// Probe alarms at 1 in nine failures and misses one; the matched timer alarms at 2 in all ten.
// The signs give t = 8/√10 with 9 degrees of freedom, for which SciPy gives p = 0.03224.
const WON = { failures: 10, first: 9, rivalFirst: 1, p: expect.closeTo(0.03224, 4) };

test.each(["timing", "lead"])("a test of %s against the timer is the two tests of alarm timing", (measure) => {
  expect(testOf({ measure })).toMatchObject({ measure, verdict: "better", comparison: null, race: WON });
  expect(testOf({ measure, level: 0.01 }).verdict).toBe("no difference shown");
});

test("it says what was counted", () => {
  expect(describeTest(testOf({ measure: "timing" }))).toBe(
    "Primary test of which alarms first, probe against the timer at level 0.05, under the protocol's settings: " +
      "better (first in 9 and later in 1 of 10 failures, p = 0.032).",
  );
});

test("a monitor that never alarms is worse, from either side", () => {
  expect(testOf({ monitor: "flat", measure: "timing" })).toMatchObject({ verdict: "worse", race: { rivalFirst: 10 } });
  expect(testOf({ against: "flat", measure: "timing" })).toMatchObject({ verdict: "better", race: { first: 9 } });
  expect(testOf({ monitor: "flat", against: "probe", measure: "timing" })).toMatchObject({
    verdict: "worse",
    race: { first: 0, rivalFirst: 9 },
  });
});

test("lead counts only failures with an onset, and gets no verdict once one is edited", () => {
  const episodes = EPISODES.map((episode) => (episode.task === "a" ? episode : { ...episode, onset: undefined }));
  expect(testOf({ measure: "lead" }, { episodes }).race).toMatchObject({ failures: 5, first: 5, rivalFirst: 0 });
  const none = EPISODES.map((episode) => ({ ...episode, onset: undefined }));
  expect(testOf({ measure: "lead" }, { episodes: none }).verdict).toBe("too few episodes");
  const onsetEdits = [{ task: "a", episode: "f0", stream: "seed 0", split: "test", review: "edited", onset: 2 }];
  expect(testOf({ measure: "lead" }, { onsetEdits })).toMatchObject({
    verdict: null,
    reason: expect.stringMatching(/edited/),
  });
  expect(testOf({ measure: "timing" }, { onsetEdits }).verdict).toBe("better");
});

test("a target that gives no threshold gives no verdict, and the window does not matter", () => {
  expect(testOf({ measure: "timing" }, { draft: { alpha: 0.01 } })).toMatchObject({
    verdict: null,
    reason: expect.stringMatching(/needs 99 test successes/),
  });
  expect(testOf({ measure: "timing" }, { draft: { window: "whole" } }).verdict).toBe("better");
});

test("only the registered test goes unadjusted in the report", () => {
  const adjustedOver = (run, changes = {}) => {
    const { timing, versusTimer } = buildReport(run, { ...settingsOf(run), ...changes }).monitors.probe;
    return [timing.adjustedOver, versusTimer.adjustedOver];
  };
  expect(adjustedOver(runWith({ measure: "timing" }))).toEqual([1, 2]);
  expect(adjustedOver(runWith({ measure: "timing" }), { alpha: 0.2 })).toEqual([2, 2]);
  expect(adjustedOver(runWith({}))).toEqual([2, 1]);
});

test.each(Object.entries(RACES))("an equal monitor is seldom called sooner: %s", (_, race) => {
  expect(raceVerdicts(race, 100)[0]).toBeLessThan(0.06);
});

test("the report says sooner only at the registered test's own level", () => {
  const isSooner = (run) => buildReport(run, settingsOf(run)).monitors.probe.timing.sooner;
  expect([0.05, 0.01].map((level) => isSooner(runWith({ measure: "timing", level })))).toEqual([true, false]);
});
