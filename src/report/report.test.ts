import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyEpisodes, failure, reportOn, SEEDED, seeded, success } from "../metrics/testing/runs";
import { formatDifference, formatNumber, formatPercent, formatTime } from "./format";

const codesOf = (report) => report.notices.map(({ code }) => code);
const steps = (length, score) => Array.from({ length }, (_, t) => score(t));

test("every report survives JSON, and says why a figure is missing", () => {
  const settings = fc.record({
    window: fc.constantFrom("shortest-success", "whole", "matched-pairs", "time:0"),
    rule: fc.constantFrom("auto", "band"),
    scope: fc.constantFrom("all", "task"),
    alpha: fc.constantFrom(0.01, 0.5, 0.9),
    holdOut: fc.constantFrom(null, { share: 0.9, seed: 0 }),
    thresholds: fc.constantFrom({}, { m: "Infinity" }, { timer: "-Infinity" }),
  });
  const property = fc.property(anyEpisodes, settings, (episodes, changes) => {
    const report = reportOn(
      episodes.map((episode) => ({ ...episode, onset: episode.end })),
      changes,
    );
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    for (const { ranking, ladder, alarms, lead } of Object.values(report.monitors)) {
      if (ranking.interval === null) expect(ranking.reason).toBeTruthy();
      if (Object.values({ ...ladder, reason: 0 }).includes(null)) expect(ladder.reason).toBeTruthy();
      if (alarms.threshold === null) expect(alarms.reason).toBeTruthy();
      if (alarms.falseAlarmRate === null || alarms.caughtRate === null) expect(alarms.rateReason).toBeTruthy();
      if (!lead?.median && lead?.median !== 0) expect((lead ?? report.onsets).reason).toBeTruthy();
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 400 });
});

test("names that the run lacks are refused", () => {
  const run = [failure([1], { task: "a", stream: "x" }), success([0], { task: "b", stream: "y" })];
  expect(() => reportOn(run, { thresholds: { M: 1 } })).toThrow('no monitor "M". Its monitors are "m", "timer"');
  expect(() => reportOn(run, { tasks: ["c"] })).toThrow('no task "c"');
  expect(() => reportOn(run, { streams: ["z"] })).toThrow('no stream "z"');
  expect(() => reportOn(run, { tasks: ["a"], streams: ["y"] })).toThrow("No test episode");
});

test("only test episodes count, for cutoffs too", () => {
  const others = ["calibration", "train"].map((split) => success([9], { split }));
  const report = reportOn([failure([0, 1, 1]), success([0, 0]), ...others]);
  expect(report.counts).toMatchObject({ episodes: 2, calibration: 1, train: 1 });
  expect(report.tasks.all.cutoff).toBe(1);
});

describe("notices on the window", () => {
  const lasting = (make, end, id) => make([end], { end, id });

  test("a collapsed cutoff names its episode and offers matched pairs", () => {
    const run = (shortest) => [shortest, 40, 44].map((end) => lasting(success, end, `s${end}`));
    const noticeAt = (shortest) =>
      reportOn([...run(shortest), lasting(failure, 90, "f")]).notices.find(({ code }) => code === "collapsed-cutoff");
    expect(noticeAt(9)).toMatchObject({ offerWindow: "matched-pairs", message: expect.stringContaining('"s9"') });
    expect(noticeAt(10)).toBeUndefined();
  });

  test("an early failure is counted, and the timer keeps its true value", () => {
    const report = reportOn([lasting(failure, 3, "quick"), lasting(failure, 9, "f"), lasting(success, 5, "s")]);
    expect(report.monitors.timer.ranking.auc).toBe(0.25);
    expect(report.tasks.all.earlyFailures).toBe(1);
    expect(report.notices.find(({ code }) => code === "early-failures").message).toContain('"quick"');
  });

  test("equal lengths, and a window that lets length through", () => {
    expect(codesOf(reportOn([failure([1, 2]), success([3, 1])]))).toContain("equal-lengths");
    expect(codesOf(reportOn([failure([1, 2, 3]), success([3, 1])], { window: "whole" }))).toEqual([
      "window-leaks-length",
    ]);
  });
});

describe("checks on scores", () => {
  function codesFor(score, jitter = 0) {
    const { uniform, normal } = seeded(5);
    const episodes = steps(80, (i) => {
      const failed = i % 4 === 0;
      const length = failed ? 120 : 40 + Math.floor(50 * uniform());
      const times = steps(length, (t) => t + jitter * uniform());
      const task = i < 40 ? "1" : "2";
      return { failed, task, times, scores: { m: times.map((t) => score({ t, failed, length, task, i, normal })) } };
    });
    return codesOf(reportOn(episodes));
  }

  test.each([
    ["an honest monitor", ({ t, failed, normal }) => normal() + (failed ? t / 20 : 0), []],
    ["a rare alarm", ({ t, i }) => Number(t === 0 || (i === 77 && t === 9)), []],
    ["a constant", () => 3, ["constant-monitor"]],
    ["a constant of the task", ({ task }) => Number(task), ["constant-monitor"]],
    ["no score", () => Number.NaN, ["constant-monitor", "unscored-episodes"]],
    ["a wave in time", ({ t, task }) => Math.sin(t * task), ["function-of-time"]],
    ["a noisy clock", ({ t, normal }) => t + normal(), ["follows-time"]],
    ["the label under noise", ({ failed, normal }) => 10 * failed + normal(), ["function-of-outcome"]],
    ["a reward", ({ t, failed, length }) => Number(!failed && t === length - 1), ["function-of-outcome"]],
    ["the share done", ({ t, length }) => t / length, ["function-of-length"]],
    ["a late start", ({ t, i, normal }) => (i % 5 === 0 && t < 60 ? Number.NaN : normal()), ["unscored-episodes"]],
  ])("%s", (_, score, codes) => expect(codesFor(score)).toEqual(codes));

  test("a clock on irregular samples", () => {
    expect(codesFor(({ t }) => Math.sqrt(t), 0.5)).toEqual(["function-of-time"]);
  });
});

test("figures as text", () => {
  expect([0.2124, -0.0001, -0.25].map(formatDifference)).toEqual(["+0.212", "0.000", "-0.250"]);
  expect([1e-10, 123456.7, 0.123456, -Infinity].map(formatNumber)).toEqual(["1e-10", "123457", "0.12346", "-∞"]);
  expect(formatPercent(0.07)).toBe("7%");
  expect([formatTime(1, "steps"), formatTime(1, "ms")]).toEqual(["1 step", "1 ms"]);
});
