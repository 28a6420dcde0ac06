import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../formats/refusal";
import { alarmPolicy } from "../metrics/alarm-policy";
import { failure, SEEDED, seeded, settingsWith, success } from "../metrics/testing/runs";
import { makeRun } from "../run/testing/make-run";
import { readThresholdFile } from "../run/threshold-file";
import { monitorAlarms } from "./alarms";
import { thresholdFile } from "./calibrate";
import { describeVerdict } from "./format";

/** What a robot does with the file, sharing no code with the product. NaN for no alarm. */
function replay(file, { task, times, scores }) {
  const { column, transform, direction } = file.monitor;
  const { times: from, values } = file.all ?? file.tasks[task];
  const logged = scores[column];
  const width = transform === "cumsum" ? Infinity : (transform?.sum ?? 1);
  const alarms = (time, i) => {
    if (Number.isNaN(logged[i])) return false;
    const window = logged.slice(Math.max(0, i + 1 - width), i + 1).filter((score) => !Number.isNaN(score));
    const score = window.reduce((sum, one) => sum + one);
    const value = values[from.findLastIndex((start) => start <= time)];
    return direction === "lower" ? score < value : score > value;
  };
  return times.find(alarms) ?? Number.NaN;
}

const written = (run, settings, monitor = "m") =>
  readThresholdFile("threshold.json", JSON.parse(JSON.stringify(thresholdFile(run, settingsWith(settings), monitor))));

const withSaved = (run, saved) => ({ ...run, monitors: run.monitors.map((monitor) => ({ ...monitor, saved })) });
const alarmsOf = (run, settings = {}) => monitorAlarms(run, settingsWith(settings), "m").alarms;

/** Tenths tie often and are no exact doubles, and a nudge of 1e-10 lies within a band's rounding. */
const score = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -9, max: 20 }).map((n) => n / 10) },
  { weight: 6, arbitrary: fc.tuple(fc.nat(3), fc.integer({ min: -9, max: 9 })).map(([n, nudge]) => n + nudge * 1e-10) },
  { weight: 1, arbitrary: fc.constant(Number.NaN) },
);

/** Ticks of 0.1 or 0.07 fall on the edges of a band's steps, or one bit to either side. */
const episodesAt = (tick) =>
  fc.array(
    fc
      .record({
        task: fc.constantFrom("a", "__proto__"),
        split: fc.constantFrom("test", "calibration"),
        failed: fc.nat(3).map((n) => n === 0),
        m: fc.array(score, { minLength: 1, maxLength: 11 }),
      })
      .map(({ m, ...rest }) => ({ ...rest, times: m.map((_, i) => i * tick), scores: { m } })),
    { minLength: 30, maxLength: 60 },
  );

const definition = fc.record({
  name: fc.constant("m"),
  direction: fc.constantFrom("higher", "lower"),
  transform: fc.constantFrom(undefined, "cumsum", { sum: 3 }),
});

describe.each([
  ["constant", "all"],
  ["constant", "task"],
  ["band", "all"],
  ["band", "task"],
])("a %s for scope %s", (rule, scope) => {
  test("replays to the very alarms of the report, on a robot and in the next run", () => {
    const property = (episodes, monitor, alpha) => {
      const run = makeRun(episodes, { monitors: [monitor] });
      const settings = { rule, scope, alpha };
      const policy = alarmPolicy(run, settingsWith(settings), "m");
      fc.pre([0, 1].every((task) => policy.stepsFor(task)?.values.every(Number.isFinite)));
      const file = written(run, settings);
      const reported = Array.from(run.episodes.id, (_, e) => policy.firstAlarm(e));
      expect(run.episodes.id.map((id) => replay(file, episodes[id]))).toEqual(reported);
      const { firstAlarm } = alarmPolicy(withSaved(run, file), settingsWith(), "m");
      expect(run.episodes.id.map((_, e) => firstAlarm(e))).toEqual(reported);
    };
    const episodes = fc.constantFrom(1, 0.1, 0.07).chain(episodesAt);
    fc.assert(fc.property(episodes, definition, fc.constantFrom(0.25, 0.5), property), { ...SEEDED, numRuns: 60 });
  });
});

test("each step of a band starts at the first double that it applies to", () => {
  const { normal } = seeded(5);
  const times = Array.from({ length: 101 }, (_, i) => i * 0.007);
  const episodes = Array.from({ length: 30 }, () => success(times.map(normal), { times }));
  const { all } = written(makeRun(episodes), { rule: "band" });
  const step = (time) => Math.floor((100 * time) / times[100]);
  const before = (time) =>
    new Float64Array(new BigInt64Array(Float64Array.of(time).buffer).map((n) => n - 1n).buffer)[0];
  const starts = all.times.slice(1);
  expect(starts.length).toBeGreaterThan(90);
  expect(starts.map(before).map(step)).toEqual(starts.map((time) => step(time) - 1));
});

const upTo = (count, more = {}) => Array.from({ length: count }, (_, i) => success([0, i + 1], more));

test("nineteen successes and no failure give their 18th peak", () => {
  expect(written(makeRun(upTo(19), { timeUnit: "steps" }), {})).toMatchObject({
    format: 1,
    monitor: { name: "m", column: "m", direction: "higher" },
    timeUnit: "steps",
    alpha: 0.1,
    successes: 19,
    all: { times: [0], values: [18] },
  });
});

test("a threshold set by hand is written as it is, on no success", () => {
  const file = written(makeRun(upTo(3)), { thresholds: { m: 2.5 }, scope: "task" });
  expect(file).toMatchObject({ successes: 0, all: { times: [0], values: [2.5] } });
  expect(alarmsOf(withSaved(makeRun(upTo(3)), file))).toMatchObject({ inSample: true, verdict: null });
});

const twoTasks = [...upTo(9, { task: "a" }), ...upTo(8, { task: "b" })];

test("a filter chooses the tasks that get a threshold each", () => {
  const { tasks, successes } = written(makeRun(twoTasks), { scope: "task", tasks: ["a"] });
  expect([tasks, successes]).toEqual([{ a: { times: [0], values: [9] } }, 9]);
});

test.each([
  ["too few successes", upTo(8), {}, /needs 9 test successes, and the run has 8/],
  ["too few for a band", upTo(13), { rule: "band" }, /needs 14 scored test successes/],
  ["too few in one task", twoTasks, { scope: "task" }, /in each task\. There are fewer in "b"/],
  ["a logged threshold", upTo(19, { thresholds: { m: [5, 5] } }), {}, /logs its own threshold.*constant or band/s],
  ["a flag", [success([0, 0]), failure([0, 1])], {}, /logs only its alarms/],
  ["infinite scores", upTo(9).concat(success([Infinity])), {}, /infinite, so nothing would alarm/],
])("%s: no file, but the reason", (_, episodes, settings, reason) => {
  const write = () => written(makeRun(episodes), settings);
  expect(write).toThrow(Refusal);
  expect(write).toThrow(reason);
});

describe("a saved threshold's rate", () => {
  /** Every day numbers its episodes from 0. */
  const day = (seed, count, shift = 0, more = {}) => {
    const { normal } = seeded(seed);
    return Array.from({ length: count }, () =>
      success(
        Array.from({ length: 12 }, () => normal() + shift),
        more,
      ),
    );
  };
  const monday = day(1, 200);
  const file = written(makeRun(monday), { alpha: 0.05 });
  const tested = (episodes, settings?, saved = file) => alarmsOf(withSaved(makeRun(episodes), saved), settings);

  test("is a test on another day, against the file's target", () => {
    const alarms = tested(day(2, 200, 1), { alpha: 0.9 });
    expect(alarms).toMatchObject({ rule: "saved", inSample: false, verdict: "above" });
    expect(describeVerdict(alarms, 0.9)).toBe("The false-alarm rate is above the 5% target.");
  });

  test.each([
    ["its own run", monday, 200],
    ["its own run under other names", monday.map((one, i) => ({ ...one, id: `x${-i}`, task: "t" })), 200],
    ["a part of it", monday.slice(0, 30), 30],
    ["both days together", [...monday, ...day(2, 100)], 200],
    ["a part of both", [...monday.slice(0, 7), ...day(2, 100)], 7],
  ])("is in sample on %s", (_, episodes, seen) => {
    expect(tested(episodes)).toMatchObject({ inSample: true, verdict: null, saved: { seen } });
  });

  test("is a test on its own run where other successes set it", () => {
    const split = [...day(3, 50, 0, { split: "calibration" }), ...monday];
    expect(tested(split, {}, written(makeRun(split), {})).inSample).toBe(false);
    const holdOut = { share: 0.5, seed: 3 };
    const half = written(makeRun(monday), { holdOut });
    expect(tested(monday, { holdOut }, half).inSample).toBe(false);
    expect(tested(monday, {}, half)).toMatchObject({ inSample: true, saved: { seen: 100 } });
  });

  test("is a test where coarse scores recur by chance, but not on their own run", () => {
    const coarse = (seed) => day(seed, 100).map(({ scores }) => success(scores.m.slice(0, 2).map(Math.round)));
    const saved = written(makeRun(coarse(4)), {});
    expect([4, 5].map((seed) => tested(coarse(seed), {}, saved).inSample)).toEqual([true, false]);
  });

  test("gives way to a rule that is named", () => {
    expect(tested(monday, { rule: "constant" })).toMatchObject({ rule: "constant", setOn: { successes: 200 } });
  });
});
