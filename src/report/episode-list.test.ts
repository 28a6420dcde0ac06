import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { makeRun } from "../run/testing/make-run";
import { episodeList } from "./episode-list";
import { episodeTrace, successSpread } from "./episode-trace";
import { buildReport } from "./report";

const episode = (id, failed, m, more) => ({ id, failed, scores: { m }, ...more });
const EPISODES = [
  episode("quiet", false, [0, 1, 1]),
  episode("wolf", false, [2, 5, 1, 7]),
  episode("warned", true, [0, 4, 4, 8], { onset: 3 }),
  episode("on time", true, [1, 1, 6, 9], { onset: 2 }),
  episode("unseen", true, [0, 0, 0, 3], { onset: 1 }),
  episode("brief", true, [0, 0]),
  episode("tuning", false, [9, 9, 9], { split: "calibration" }),
];
const RUN = makeRun(EPISODES);
const AT_THREE = { ...DEFAULT_SETTINGS, thresholds: { m: 3 } };

const listed = (show, order = "log") =>
  Array.from(episodeList(RUN, AT_THREE, { monitor: "m", show, order }).episodes, (e) => RUN.episodes.id[e]);

it.each([
  ["false-alarms", ["wolf"]],
  ["quiet", ["quiet"]],
  ["caught", ["warned", "on time"]],
  ["uncaught", ["unseen", "brief"]],
  ["forecast", ["warned"]],
  ["late", ["on time"]],
  ["missed", ["unseen"]],
  ["no-onset", ["brief"]],
  // One of the two successes alarms, so the matched timer alarms at 2, the end of the shorter.
  ["first", ["warned"]],
  ["timer-first", ["unseen"]],
  ["early", ["brief"]],
  ["calibration", ["tuning"]],
])("lists %s", (show, ids) => expect(listed(show)).toEqual(ids));

it("orders by lead with misses first, and by the peak inside the window", () => {
  expect(listed("failures", "lead")).toEqual(["unseen", "on time", "warned", "brief"]);
  expect(listed("all", "peak")).toEqual(["on time", "wolf", "warned", "quiet", "unseen", "brief"]);
});

it("has behind every count of the report just so many episodes", () => {
  const plain = fc.record({
    task: fc.constantFrom("a", "b"),
    failed: fc.boolean(),
    onset: fc.option(fc.nat(2), { nil: undefined }),
    scores: fc.record({ m: fc.array(fc.nat(6), { minLength: 1, maxLength: 6 }) }),
  });
  const settings = fc.record({
    alpha: fc.constantFrom(0.2, 0.5),
    rule: fc.constantFrom("constant", "band"),
    scope: fc.constantFrom("all", "task"),
    window: fc.constantFrom("shortest-success", "whole", "matched-pairs", "time:3"),
    holdOut: fc.constantFrom(null, { share: 0.5, seed: 1 }),
  });
  const property = (episodes, chosen) => {
    const [run, used] = [makeRun(episodes), { ...DEFAULT_SETTINGS, ...chosen }];
    const { monitors, counts, tasks } = buildReport(run, used);
    const { alarms, lead, timing } = monitors.m;
    expect(episodeList(run, used, { monitor: "m", show: "all", order: "log" }).counts).toMatchObject({
      all: counts.episodes,
      successes: counts.successes,
      failures: counts.failures,
      caught: alarms.caught,
      "false-alarms": alarms.falseAlarms,
      quiet: alarms.successes - alarms.falseAlarms,
      first: timing?.first ?? 0,
      "timer-first": timing?.timerFirst ?? 0,
      forecast: lead?.forecast ?? 0,
      late: lead?.late ?? 0,
      missed: lead?.missed ?? 0,
      early: Object.values(tasks).reduce((sum, task) => sum + task.earlyFailures, 0),
    });
  };
  fc.assert(fc.property(fc.array(plain, { minLength: 8, maxLength: 40 }), settings, property), { seed: 3 });
});

it("traces a monitor for which low is bad in its logged sign", () => {
  const run = makeRun(EPISODES, { monitors: [{ name: "m", direction: "lower" }] });
  const trace = episodeTrace(
    run,
    { ...DEFAULT_SETTINGS, thresholds: { m: 2 } },
    { monitor: "m", episode: run.episodes.id.indexOf("wolf") },
  );
  expect(trace).toMatchObject({ score: Float64Array.of(2, 5, 1, 7), threshold: 2, alarm: 2, cutoff: 2 });
});

it("spreads only the test successes that are still running", () => {
  const { time, low, high, successes } = successSpread(RUN, AT_THREE, { monitor: "m", task: "all" });
  const at = (moment) => [low, high].map((edge) => edge[time.indexOf(moment)]);
  expect([successes, at(0), at(1.5), at(3)]).toEqual([2, [0, 2], [1, 5], [7, 7]]);
});
