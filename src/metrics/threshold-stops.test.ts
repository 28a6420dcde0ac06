import fc from "fast-check";
import { expect, test } from "vitest";
import { formatThreshold } from "../report/format";
import { thresholdStops } from "../report/results";
import { makeRun } from "../run/testing/make-run";
import { reportOn, SEEDED, settingsWith, success } from "./testing/runs";

/** With three successes, a target of one half picks the middle peak. */
const printed = (peaks, direction = "higher") => {
  const episodes = peaks.map((peak) => success([peak]));
  const { alarms } = reportOn(episodes, { alpha: 0.5 }, { monitors: [{ name: "m", direction }] }).monitors.m;
  return formatThreshold(alarms, "all");
};

test.each([
  [[1, 2.02643, 3], "higher", "2.0265"],
  [[1, 2.02647, 3], "higher", "2.0265"],
  [[1, 2.02643, 2.0265], "higher", "2.02643"],
  [[1, 2.026431, 2.026439], "higher", "2.026431"],
  [[1, 2.02647, 3], "lower", "2.0264"],
  [[-3, -2.02647, -1], "higher", "-2.0264"],
  [[0, 0.1 + 0.2, 1], "higher", "0.30001"],
  [[0, 0.1 + 0.2, 0.3000000000000001], "higher", "0.30000000000000004"],
  [[0, 247, 520], "higher", "247"],
  [[0, 1234567.3, 2e6], "higher", "1234568"],
  [[0, 1.234549e-9, 1], "higher", "1.2346e-9"],
])("the middle of %j, %s, is printed as %s", (peaks, direction, text) => {
  expect(printed(peaks, direction)).toBe(text);
});

const closePeaks = fc.array(
  fc.tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: 1, max: 16 })).map(([n, e]) => Math.PI + n / 10 ** e),
  { minLength: 3, maxLength: 30 },
);

test("typing the printed threshold gives the printed count", () => {
  fc.assert(
    fc.property(closePeaks, fc.constantFrom("higher", "lower"), (peaks, direction) => {
      const typed = Number(printed(peaks, direction));
      const ordered = peaks.toSorted((a, b) => (direction === "lower" ? b - a : a - b));
      const exact = ordered[Math.ceil((peaks.length + 1) / 2) - 1];
      const beyond = (limit) => peaks.filter((peak) => (direction === "lower" ? peak < limit : peak > limit));
      expect(beyond(typed)).toEqual(beyond(exact));
    }),
    SEEDED,
  );
});

test("each of the slider's stops silences one more distinct peak", () => {
  fc.assert(
    fc.property(closePeaks, (peaks) => {
      const stops = thresholdStops(makeRun(peaks.map((peak) => success([peak]))), settingsWith(), "m");
      const silenced = [...stops].map((stop) => new Set(peaks.filter((peak) => peak <= stop)).size);
      expect(silenced).toEqual(Array.from({ length: new Set(peaks).size + 1 }, (_, i) => i));
    }),
    SEEDED,
  );
});
