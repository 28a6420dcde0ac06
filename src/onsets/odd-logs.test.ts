import fc from "fast-check";
import { expect, test } from "vitest";
import { SENSOR_CHANNELS } from "../run/sensor-log";
import { makeRun } from "../run/testing/make-run";
import { inspector } from "./inspection";
import { DEFAULT_LIMITS } from "./limits";
import { resolveOnsets } from "./resolve";
import { tracesOf } from "./traces";

const gaps = fc.array(fc.constantFrom(1e-9, 0.05, 0.1, 0.1, 0.1, 2), { maxLength: 60, size: "max" });
const reading = (...usual) =>
  fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...usual) },
    fc.constantFrom(Number.NaN, Number.POSITIVE_INFINITY, -1),
  );

/** Each value stands for several readings, so that grasps and holds come about. */
const track = (names, values) =>
  fc
    .tuple(gaps, fc.array(fc.array(values, { minLength: 12, maxLength: 12 }), { minLength: 3, maxLength: 3 }))
    .map(([steps, columns]) => {
      const time = Float64Array.from(steps, (_, i) => steps.slice(0, i).reduce((sum, gap) => sum + gap, -0.2));
      const range = { start: Int32Array.of(0), stop: Int32Array.of(time.length), time };
      return names.map((name, c) => [name, { ...range, value: time.map((_, i) => columns[c][Math.floor(i / 5)]) }]);
    });

const channels = fc.tuple(
  ...[0, 3, 6].map((first) => track(SENSOR_CHANNELS.slice(first, first + 3), reading(0, 0, 0.1))),
  track(["gripper_width"], reading(0, 0.04, 0.08)),
  track(["gripper_command"], reading(0, 1)),
);

test("any log at all gives an onset inside its episode, or a notice that says why not", () => {
  const kinds = new Set();
  fc.assert(
    fc.property(channels, fc.constantFrom(0, 3, 20), fc.constantFrom(1e-12, 0.2, 0.2, 1e9), (tracks, end, hold) => {
      const { episodes } = makeRun([{ failed: true, end }]);
      const sensors = { files: ["sensors.csv"], channels: Object.fromEntries(tracks.flat()) };
      const limits = { ...DEFAULT_LIMITS, hold };
      const { time, latest, kind, notices } = resolveOnsets({ episodes, sensors, limits, edits: [] });
      kinds.add(kind[0]);
      if (kind[0] === null) expect(notices).not.toEqual([]);
      else expect(0 <= time[0] && time[0] <= latest[0] && latest[0] <= end).toBe(true);
      expect(JSON.stringify(notices)).not.toMatch(/NaN|undefined/);
      const traces = tracesOf(inspector(episodes, sensors, limits)(0), end, hold);
      expect(Object.values(traces).every(({ x }) => x.every((moment) => moment >= 0 && moment <= end))).toBe(true);
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(kinds.size).toBe(4);
});
