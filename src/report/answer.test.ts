import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEpisodes, failure, reportOn, SEEDED, seeded, settingsWith, success } from "../metrics/testing/runs";
import { makeRun } from "../run/testing/make-run";
import { describeReach } from "./answer";
import { standingOf } from "./comparisons";
import { otherWindows } from "./other-windows";

const findings = (episodes, changes) => reportOn(episodes, changes).monitors.m.answer.map(({ finding }) => finding);
const twenty = (make) => Array.from({ length: 20 }, (_, i) => make(i));

// Successes end at 2 with peaks of 0 to 19. Failures reach 50 at once, and run on to 5.
const SUCCESSES = twenty((i) => success([i, i, i]));
const CLEAR = [...SUCCESSES, ...twenty(() => failure([50, 50, 50, 50, 50, 50]))];

test("a clear monitor is said to rank above the timer and to alarm sooner, with its false alarms untested", () => {
  const [ranking, alarms, timing, lead] = reportOn(CLEAR).monitors.m.answer;
  expect(ranking.finding).toBe("Ranks above the timer");
  expect(ranking.text).toMatch(/^m ranks 1\.000 \(95% interval 0\.839 to 1\.000\) against the timer's 0\.500/);
  // The 19th of 20 peaks is the threshold, and one lies above it.
  expect(alarms).toMatchObject({
    finding: "False alarms untested",
    text: expect.stringContaining("1 of 20 successes"),
  });
  expect(timing).toEqual({
    finding: "Alarms sooner than a timer",
    text: "It alarms before an equally cautious timer in 20 of 20 failures, and after it in 0.",
  });
  expect(lead).toBeUndefined();
});

test("it says so when the timer catches more", () => {
  const { text } = reportOn([...CLEAR, failure([0, 0, 0, 0])]).monitors.m.answer[2];
  expect(text).toContain("A timer catches more in the end (21 against 20)");
});

test("false alarms get a verdict only on successes that did not set the threshold", () => {
  const calibrated = (shift) => [...CLEAR, ...twenty((i) => success([i + shift], { split: "calibration" }))];
  expect(findings(calibrated(0))[1]).toBe("False alarms fit the target");
  expect(findings(calibrated(-10))[1]).toBe("Too many false alarms");
  expect(findings(calibrated(0), { thresholds: { m: 30 } })[1]).toBe("Threshold set by hand");
  expect(findings(calibrated(0), { alpha: 0.01 }).slice(1)).toEqual(["No threshold", "No alarms to time"]);
});

test("a window that outlasts a success gives no verdict, and the fair ones are offered", () => {
  expect(findings(CLEAR, { window: "whole" })[0]).toBe("No verdict in this window");
  expect(otherWindows(makeRun(CLEAR), settingsWith({ window: "whole" }), "m")).toBe(
    "Another window changes the conclusion: 1.000 by the shortest success (ranks above the timer).",
  );
  expect(otherWindows(makeRun(CLEAR), settingsWith(), "m")).toMatch(
    /^Other windows give the same finding: 1\.000 by matched pairs/,
  );
});

test("a signal that comes after a freak short success shows only under matched pairs", () => {
  const late = [success([0]), ...twenty((i) => success([0, i, i])), ...twenty(() => failure([0, 50, 50, 50]))];
  expect(findings(late)[0]).toBe("Not shown to beat the timer");
  expect(otherWindows(makeRun(late), settingsWith(), "m")).toMatch(/changes the conclusion: .* by matched pairs/);
});

test("among many monitors, one is said to differ from the timer just where Holm's p is under 0.05", () => {
  const { normal } = seeded(7);
  const names = Array.from({ length: 12 }, (_, i) => `m${i}`);
  const episodes = Array.from({ length: 80 }, (_, e) => ({
    failed: e < 40,
    scores: Object.fromEntries(names.map((name, i) => [name, [normal() + (e < 40 ? i / 10 : 0)]])),
  }));
  const { monitors } = reportOn(episodes);
  const standings = names.map((name) => standingOf(makeRun(episodes), settingsWith(), name));
  expect(standings).toEqual(
    names.map((name) => {
      const { p, pHolm } = monitors[name].versusTimer;
      return pHolm < 0.05 ? "above" : p < 0.05 ? "one-of-many" : "unclear";
    }),
  );
  expect(new Set(standings).size).toBe(3);
});

test("any run has an answer in whole sentences, which claims no more than its intervals", () => {
  fc.assert(
    fc.property(anyEpisodes, fc.constantFrom("shortest-success", "matched-pairs", "whole"), (episodes, window) => {
      for (const { answer, ranking } of Object.values(reportOn(episodes, { window, alpha: 0.3 }).monitors)) {
        expect(answer).toHaveLength(3);
        for (const { text } of answer) expect(text).toMatch(/^(?!.*(null|NaN|undefined|n\/a)).+\.$/);
        if (answer[0].finding.startsWith("Ranks above")) expect(ranking.interval[0]).toBeGreaterThan(0.5);
      }
    }),
    SEEDED,
  );
});

test.each([
  [{}, /^Registered: /],
  [{ leadExploratory: true }, /lead time is exploratory/],
  [{ unregisteredMonitors: ["m"] }, /claims no more/],
  ...["unregistered", "exploratory", "mismatch"].map((status) => [{ status }, /claims no more/]),
])("the answer reaches no further than its protocol: %o", (change, words) => {
  expect(describeReach({ status: "registered", unregisteredMonitors: [], ...change }, "m")).toMatch(words);
});
