import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { DEFAULT_LIMITS } from "../onsets/limits";
import { makeRun } from "../run/testing/make-run";
import { settingsOf } from "./settings-of";
import { protocolStatus } from "./status";
import { EPISODES, registeredRun } from "./testing/registered-run";
import { tidyColumns, tidyMapping } from "./tidy-mapping";

const statusOf = (run, change = {}) => protocolStatus(run, { ...settingsOf(run), ...change });
const edit = (review) => ({ task: "a", episode: "f0", stream: "seed 0", split: "test", review, onset: 2 });
const TIDY = tidyMapping(tidyColumns([]), true);

describe("registered", () => {
  test.each([
    ["as it was locked", {}],
    ["opened in the second of the lock", { saved: { openedAt: "2026-11-02T09:00:00Z" } }],
    ["opened later, in a zone where the clock shows earlier", { saved: { openedAt: "2026-11-02T05:00:00-05:00" } }],
    ["with a monitor's defaults left out", { saved: { monitors: [{ name: "probe" }] } }],
    ["with the default threshold named", { saved: { monitors: [{ name: "probe", threshold: "probe_threshold" }] } }],
    ["with a column as a list of one", { saved: { columns: { task: ["task"] } } }],
    ["with calibration episodes", { episodes: [...EPISODES, { ...EPISODES[0], task: "c", split: "calibration" }] }],
    ["renamed in the page", { edit: { name: "another name" } }],
    ["as a bundle", { saved: { ...TIDY, tidiedFrom: { columns: { task: "task" } } } }],
  ])("%s", (_, variation) => {
    expect(statusOf(registeredRun(variation))).toMatchObject({ status: "registered", changes: [], mismatches: [] });
  });

  test("a monitor that was added later is marked, and only it", () => {
    const run = registeredRun({ saved: { monitors: [{ name: "probe" }, { name: "flat" }] } });
    expect(statusOf(run)).toMatchObject({ status: "registered", unregisteredMonitors: ["flat"] });
  });

  test("an edited onset marks lead time alone, saved or not; an accepted one marks nothing", () => {
    const marked = { status: "registered", leadExploratory: true };
    expect(statusOf(registeredRun(), { onsetEdits: [edit("edited")] })).toMatchObject(marked);
    expect(statusOf(registeredRun({ onsetEdits: [edit("edited")] }))).toMatchObject(marked);
    const undone = statusOf(registeredRun({ onsetEdits: [edit("edited")] }), { onsetEdits: [edit("accepted")] });
    expect(undone.leadExploratory).toBe(false);
  });
});

describe("exploratory", () => {
  test.each([
    [{ window: "whole" }, "window", "shortest-success", "whole"],
    [{ weighting: "tasks" }, "weighting", "pairs", "tasks"],
    [{ alpha: 0.05 }, "alpha", "0.1", "0.05"],
    [{ rule: "band" }, "rule", "auto", "band"],
    [{ scope: "task" }, "scope", "all", "task"],
    [{ holdOut: { share: 0.5, seed: 3 } }, "hold-out", "none", "0.5 with seed 3"],
    [{ thresholds: { probe: 7.25 } }, "threshold of probe", "not set", "7.25"],
    [{ thresholds: JSON.parse('{"__proto__": 1}') }, "threshold of __proto__", "not set", "1"],
    [{ tasks: ["a"] }, "task filter", "none", "only a"],
    [{ streams: ["seed 0"] }, "stream filter", "none", "only seed 0"],
    [{ onsets: { ...DEFAULT_LIMITS, goalRadius: 0.1 } }, "onset limit goalRadius", "0.04", "0.1"],
  ])("a changed setting: %j", (change, what, locked, now) => {
    const run = registeredRun();
    const changed = statusOf(run, change);
    expect(changed).toMatchObject({ status: "exploratory", changes: [{ what, locked, now }] });
    expect(protocolStatus(run, changed.settings).status).toBe("registered");
  });

  test.each([
    [{ columns: { task: "task", time: "clock" } }, "the time column (columns.time)"],
    [{ monitors: [{ name: "probe", direction: "lower" }] }, "monitor probe"],
  ])("an unsaved mapping: %j", (mapping, what) => {
    expect(statusOf(registeredRun({ edit: mapping }))).toMatchObject({ status: "exploratory", changes: [{ what }] });
  });

  test("an unsaved mapping that regroups the tasks is no departure from the plan", () => {
    const episodes = EPISODES.map((episode) => ({ ...episode, task: "all", id: episode.task + episode.id }));
    expect(statusOf(registeredRun({ episodes, edit: { columns: { task: null } } })).status).toBe("exploratory");
  });

  test("a bundle that was exported with other settings", () => {
    const run = registeredRun({ saved: { exported: { settings: "alpha=0.2&onset-limit=hold%3D0.2" } } });
    expect(statusOf(run)).toMatchObject({ status: "exploratory", changes: [{ what: "alpha", now: "0.2" }] });
  });
});

describe("mismatch", () => {
  const renamed = (key, from, to) => EPISODES.map((e) => (e[key] === from ? { ...e, [key]: to } : e));
  const tidied = { ...TIDY, tidiedFrom: { columns: { task: "task" } } };
  test.each([
    ["no protocol", { protocol: null }, /no protocol.json/],
    ["a changed protocol", { file: { alpha: 0.2 } }, /not the one that the run cites/],
    ["a protocol with no lock", { file: { lockedAt: undefined } }, /never locked/],
    ["no openedAt", { saved: { openedAt: undefined } }, /no openedAt/],
    ["an openedAt with no zone", { saved: { openedAt: "2026-11-03 09:00" } }, /no time with a zone/],
    ["opened before the lock", { saved: { openedAt: "2026-11-02T08:59:59Z" } }, /before the protocol was locked/],
    ["opened before it, in another zone", { saved: { openedAt: "2026-11-02T17:00:00+09:00" } }, /before the protocol/],
    ["a dropped task", { episodes: EPISODES.slice(0, 15) }, /Planned tasks have no test episode: "b"/],
    ["another task", { episodes: renamed("task", "b", "c") }, /tasks that were not planned: "c"/],
    ["another stream", { episodes: renamed("stream", "seed 0", "seed 1") }, /streams that were not planned/],
    ["a dropped episode", { episodes: EPISODES.slice(1) }, /15 test episodes, but "a" has 14/],
    ["a file left out", { leftOut: ["bad-day.csv"] }, /leaves out.*bad-day.csv/],
    ["a file left out of a bundle's source", { saved: { exported: { leftOut: ["x.csv"] } } }, /leaves out.*x.csv/],
    ["another column", { saved: { columns: { task: "suite" } } }, /columns.task\) is "suite"/],
    ["a role switched off", { saved: { columns: { task: "task", done: null } } }, /columns.done\) is switched off/],
    [
      "a clock",
      { saved: { clock: true } },
      /is a wall clock, restarted in each episode; in the protocol it is not set/,
    ],
    ["a time limit", { saved: { timeLimit: 9 } }, /the time limit \(timeLimit\) is 9/],
    ["outcomeFrom", { saved: { outcomeFrom: "any" } }, /outcomeFrom/],
    ["derive", { saved: { derive: [{ from: "$file", pattern: "{task}" }] } }, /derive/],
    ["values", { saved: { values: { success: { DONE: true } } } }, /values.success/],
    ["sensors", { saved: { sensors: ["arm.csv"] } }, /sensors/],
    ["a flipped monitor", { saved: { monitors: [{ name: "probe", direction: "lower" }] } }, /monitor probe/],
    [
      "a summed monitor",
      { saved: { monitors: [{ name: "probe", transform: "cumsum" }] } },
      /is the column "probe" \(running sum, high means failure\); in the protocol it is .*as logged/,
    ],
    ["a monitor's other column", { saved: { monitors: [{ name: "probe", column: "flat" }] } }, /"flat"/],
    ["a monitor's threshold off", { saved: { monitors: [{ name: "probe", threshold: null }] } }, /threshold/],
    ["a dropped monitor", { saved: { monitors: [{ name: "flat" }] } }, /monitor probe is not set/],
    ["a bundle of logs read otherwise", { saved: { ...tidied, tidiedFrom: {} } }, /columns.task\) is not set/],
    ["a remapped bundle", { saved: { ...tidied, columns: { ...TIDY.columns, task: "stream" } } }, /columns.task/],
    ["a wrong run.json under an edit that is right", { saved: { clock: true }, edit: { clock: undefined } }, /clock/],
  ])("%s", (_, variation, reason) => {
    const { status, mismatches } = statusOf(registeredRun(variation), { alpha: 0.3 });
    expect(status).toBe("mismatch");
    expect(mismatches.join(" ")).toMatch(reason);
  });
});

describe("unregistered", () => {
  test("with no protocol, the defaults hold and nothing counts as a change", () => {
    const run = makeRun(EPISODES);
    expect(settingsOf(run)).toEqual(DEFAULT_SETTINGS);
    expect(statusOf(run, { alpha: 0.3 })).toMatchObject({ status: "unregistered", changes: [], digest: null });
  });

  test("a protocol that is not cited still gives the settings and the author's registration, but no filter", () => {
    const protocol = { format: 1, alpha: 0.2, tasks: ["a"], registration: "https://example.org/plan" };
    const run = makeRun(EPISODES, {}, { protocol });
    expect(settingsOf(run)).toEqual({ ...DEFAULT_SETTINGS, alpha: 0.2 });
    expect(statusOf(run)).toMatchObject({ status: "unregistered", registration: "https://example.org/plan" });
  });

  test("an unsaved mapping cannot make a run cite a protocol", () => {
    const { protocolDigest } = registeredRun().manifest;
    const run = registeredRun({ saved: { protocolDigest: undefined }, edit: { protocolDigest } });
    expect(statusOf(run).status).toBe("unregistered");
  });
});

test.each([
  [{ format: 2 }, /format 2.*newer timertrap/],
  [{ format: 1, alfa: 0.1 }, /"alfa" is unknown/],
  [{ format: 1, alpha: 1.5 }, /at alpha/],
  [{ format: 1, window: "half" }, /at window.*shortest-success/],
  [{ format: 1, lockedAt: "yesterday" }, /at lockedAt/],
  [{ format: 1, primary: { monitor: "timer" } }, /two different monitors/],
  [{ format: 1, monitors: [{ name: "a" }, { name: "a" }] }, /each name once/],
  [{ format: 1, monitors: [{ name: "timer" }] }, /built in/],
  [[], /protocol.json/],
])("the protocol %j is refused", (protocol, message) => {
  expect(() => settingsOf(makeRun(EPISODES, {}, { protocol }))).toThrow(message);
});
