import { expect, test } from "vitest";
import { failure, settingsWith, success } from "../metrics/testing/runs";
import { makeRun } from "../run/testing/make-run";
import { catchCurves, usualSweeps } from "./alarm-curves/timing";
import { taskThreshold, taskTraces } from "./task-traces";

const CHOSEN = { monitor: "m", task: "all" };
const GAP = Number.NaN;
const EPISODES = [
  success([1, GAP, 2]),
  success([1, 3, 1, 1]),
  success([0, 0, 0, 0, 4]),
  failure([1, 5, 6, 7, 7, 7, 7, 7, 7]),
  failure([0, 0, 0, 0, 0, 0, 9, 9, 9]),
  failure([0, 0, 1]),
];

test("traces come by outcome, in the logged sign, and run on across a missing score", () => {
  const run = makeRun(EPISODES, { monitors: [{ name: "m", direction: "lower" }] });
  const { successes, failures, cutoff, longest } = taskTraces(run, settingsWith(), CHOSEN);
  expect([...successes.time.slice(0, 4)]).toEqual([0, 2, GAP, 0]);
  expect([...successes.score.slice(0, 4)]).toEqual([1, 2, GAP, 1]);
  expect([[...failures.peak], [...failures.lastScore], cutoff, longest]).toEqual([[1, 0, 0], [7, 9, 1], 2, 8]);
  const { steps } = taskThreshold(run, settingsWith({ thresholds: { m: 0.5 } }), CHOSEN);
  expect(steps).toEqual({ times: [0], values: [0.5] });
});

test("hundreds of long traces are thinned, and each keeps its spike", () => {
  const spiked = (e) => success(Array.from({ length: 1000 }, (_, i) => (i === 3 * e + 1 ? 100 + e : i % 7)));
  const run = makeRun(Array.from({ length: 300 }, (_, e) => spiked(e)));
  const { successes, isThinned } = taskTraces(run, settingsWith(), CHOSEN);
  expect([isThinned, successes.score.length < 25_000]).toEqual([true, true]);
  expect([...successes.peak]).toEqual(successes.ids.map((id) => 100 + Number(id)));
});

test("the catch curves step at each first alarm", () => {
  // Above 3.5 one success alarms, so the matched timer alarms at 3, the end of the second longest.
  expect(catchCurves(makeRun(EPISODES), settingsWith({ thresholds: { m: 3.5 } }), "m")).toEqual({
    own: { times: [1, 6], shares: [1 / 3, 2 / 3] },
    timer: { times: [3], shares: [2 / 3] },
    longest: 8,
  });
});

test("the sweep leaves out targets that are out of reach, and always has the timer's", () => {
  const [own, timer] = usualSweeps(makeRun(EPISODES), settingsWith(), "m");
  // Three successes allow 25% at the least, with their highest peak, 4, and their longest end, also 4.
  const balancedAccuracy = expect.closeTo((2 / 3 + 1) / 2);
  expect(own.points[0]).toEqual({ alpha: 0.25, detectionTime: (1 / 8 + 6 / 8 + 1) / 3, balancedAccuracy });
  expect(timer.points[0]).toEqual({ alpha: 0.25, detectionTime: (4 / 8 + 4 / 8 + 1) / 3, balancedAccuracy });
});
