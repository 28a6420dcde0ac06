import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyEpisodes, failure, reportOn, SEEDED, seeded, settingsWith, success } from "../metrics/testing/runs";
import { makeRun } from "../run/testing/make-run";
import { monitorAlarms } from "./alarms";
import { operating, taskCurves, thresholdStops } from "./results";

const upTo = (n) => Array.from({ length: n }, (_, i) => i + 1);
const calibration = (scores, more = {}) => success(scores, { split: "calibration", ...more });
const LOWER = { monitors: [{ name: "m", direction: "lower" }] };

describe("thresholds", () => {
  const episodes = [...upTo(9).map((m) => calibration([m])), success([9]), success([0, 9.5]), failure([10])];

  test("calibration successes set it, and only a higher score alarms", () => {
    expect(reportOn(episodes).monitors.m.alarms).toMatchObject({
      threshold: 9,
      inSample: false,
      falseAlarms: 1,
      falseAlarmRate: 0.5,
      caughtRate: 1,
      verdict: "consistent",
    });
  });

  test("with too few successes nothing alarms, and the reason says how many are needed", () => {
    const { alarms } = reportOn(episodes, { alpha: 0.05 }).monitors.m;
    expect(alarms).toMatchObject({ threshold: null, caught: 0, verdict: null });
    expect(alarms.reason).toContain("needs 19 calibration successes, and the run has 9");
  });

  test("it is shown and set in the column's own sign", () => {
    const low = [...upTo(9).map((m) => calibration([m])), success([1]), failure([0.5])];
    expect(reportOn(low, {}, LOWER).monitors.m.alarms).toMatchObject({ threshold: 1, falseAlarms: 0, caught: 1 });
    expect(reportOn(low, { thresholds: { m: 2 } }, LOWER).monitors.m.alarms).toMatchObject({
      threshold: 2,
      falseAlarms: 1,
      rule: "manual",
    });
  });

  test("each task may have its own, and a filter moves none", () => {
    const tasks = ["a", "b"].flatMap((task, t) => [calibration([10 * t], { task }), success([5], { task })]);
    const alarmsUnder = (changes) => reportOn(tasks, { alpha: 0.5, ...changes }).monitors.m.alarms;
    expect(alarmsUnder({ scope: "task" })).toMatchObject({ threshold: null, falseAlarms: 1 });
    expect(alarmsUnder({ tasks: ["a"] })).toMatchObject({ threshold: 10, successes: 1, falseAlarms: 0 });
  });

  test("held-out successes leave the false-alarm rate and stay in the ranking", () => {
    const run = [...upTo(40).map((m) => success([m], { task: m % 2 ? "a" : "b" })), failure([20], { task: "a" })];
    const [plain, held] = [null, { share: 0.25, seed: 3 }].map((holdOut) => reportOn(run, { holdOut }).monitors.m);
    expect(plain.alarms).toMatchObject({ inSample: true, verdict: null, successes: 40 });
    expect(held.alarms).toMatchObject({ inSample: false, successes: 30, setOn: { source: "held-out", successes: 10 } });
    expect(held.ranking).toEqual(plain.ranking);
  });

  test("a logged threshold is used sample by sample, and a sample without one cannot alarm", () => {
    const own = (m) => ({ thresholds: { m } });
    const run = [success([5, 1], own([Number.NaN, 2])), failure([1, 3, 9], { ...own([2, 2, 10]), onset: 2 })];
    const { alarms, lead } = reportOn(run).monitors.m;
    expect(alarms).toMatchObject({ rule: "logged", inSample: false, falseAlarms: 0, caught: 1 });
    expect(lead.median).toBe(1);
    expect(reportOn(run, { rule: "constant" }).monitors.m.alarms.rule).toBe("constant");
  });

  test("a band follows the successes through time", () => {
    // Shape (a, d): mean 1 then 11, deviation 1. Height peaks 1, 2 and 3: at alpha 1/2 the second, so 3 then 13.
    const shapeAndHeight = { a: [0, 10], b: [2, 11], c: [1, 13], d: [2, 12], e: [4, 11] };
    const run = [
      ...Object.entries(shapeAndHeight).map(([id, scores]) => calibration(scores, { id })),
      success([3, 13]),
      success([0, 13.5]),
      failure([3.5, 0], { onset: 1 }),
    ];
    const { m, timer } = reportOn(run, { rule: "band", alpha: 0.5 }).monitors;
    expect(m.alarms).toMatchObject({ rule: "band", threshold: null, falseAlarms: 1, caught: 1 });
    expect(m.lead.median).toBe(1);
    expect(timer.alarms.rule).toBe("constant");
  });
});

describe("lead time", () => {
  const leadOf = (failures) => reportOn([success([0]), ...failures], { thresholds: { m: 0, timer: 1.5 } }).monitors;

  test("an alarm at the onset is late, and a miss counts against the median", () => {
    const { m, timer } = leadOf([
      failure([1, 0, 0, 0], { onset: 3 }),
      failure([0, 0, 1, 0], { onset: 2 }),
      failure([0, 0, 0, 0], { onset: 2 }),
      failure([1, 1, 1, 1]),
    ]);
    expect(m.lead).toMatchObject({ onsets: 3, forecast: 1, late: 1, missed: 1, median: 0, medianInterval: null });
    expect(m.lead.origins).toEqual({ stated: 3, sensors: 0, edited: 0, video: 0 });
    expect(timer.lead).toMatchObject({ forecast: 3, median: 0.5 });
  });

  test("with half of the failures missed there is no median", () => {
    const { lead } = leadOf([failure([1, 0], { onset: 1 }), failure([0, 0], { onset: 1 })]).m;
    expect(lead).toMatchObject({ median: null, reason: expect.stringContaining("missed") });
  });

  test("the interval of nine leads runs from the second to the eighth", () => {
    const { lead } = leadOf(upTo(9).map((onset) => failure([1], { onset, end: 10 }))).m;
    expect(lead).toMatchObject({ median: 5, medianInterval: [2, 8] });
  });
});

describe("sliders", () => {
  test("the stops take the false alarms from every scored success to none, in either direction", () => {
    const property = fc.property(anyEpisodes, fc.boolean(), (episodes, lower) => {
      const run = makeRun(episodes, lower ? LOWER : {});
      const counts = Array.from(
        thresholdStops(run, settingsWith(), "m"),
        (m) => operating(run, settingsWith({ thresholds: { m } }), "m").alarms.falseAlarms,
      );
      if (lower) counts.reverse();
      const scored = episodes.filter((e) => !e.failed && e.scores.m.some((m) => (lower ? -m : m) > -Infinity));
      expect([counts[0], counts.at(-1)]).toEqual([scored.length, 0]);
      expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    });
    fc.assert(property, SEEDED);
  });

  test("a task's operating point is a vertex of its curve", () => {
    const monitors = fc.constantFrom("m", "timer");
    const property = fc.property(anyEpisodes, monitors, fc.nat(7), (episodes, monitor, threshold) => {
      const [run, settings] = [makeRun(episodes), settingsWith({ thresholds: { [monitor]: threshold } })];
      const { tasks } = operating(run, settings, monitor);
      for (const { task, curve } of taskCurves(run, settings, monitor)) {
        expect(curve).toContainEqual(tasks.find((own) => own.task === task).point);
      }
    });
    fc.assert(property, SEEDED);
  });
});

test("no earlier question changes an answer, whichever one setting moves", () => {
  const { normal } = seeded(4);
  const episodes = upTo(90).map((i) => {
    const [failed, length] = [i % 3 === 0, 4 + (i % 7)];
    const scores = { m: upTo(length).map((step) => normal() + (failed * step) / 3) };
    return { task: `t${i % 2}`, stream: `s${i % 5}`, id: `${i}`, failed, scores };
  });
  const run = makeRun(episodes);
  const { task, id, taskNames, stream, streamNames, failed } = run.episodes;
  const e = failed.indexOf(1);
  const key = { task: taskNames[task[e]], episode: id[e], stream: streamNames[stream[e]], split: "test" };
  const changes = [
    { alpha: 0.3 },
    { rule: "band" },
    { scope: "task" },
    { holdOut: { share: 0.5, seed: 1 } },
    { thresholds: { m: 0 } },
    { thresholds: { timer: 2 } },
    { tasks: ["t0"] },
    { streams: ["s1"] },
    { onsetEdits: [{ ...key, review: "edited", onset: 2 }] },
  ];
  for (const settings of changes.map(settingsWith)) {
    const before = monitorAlarms(run, settingsWith(), "m");
    const after = monitorAlarms(run, settings, "m");
    expect(after).not.toEqual(before);
    expect(after).toEqual(monitorAlarms(makeRun(episodes), settings, "m"));
  }
});
