import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { anonymous } from "../export/anonymous/run";
import { bundleFiles } from "../export/bundle";
import { reopen, reportOf } from "../export/testing/reopen";
import { digestOf } from "../protocol/digest";
import { lockProtocol } from "../protocol/lock";
import { settingsOf } from "../protocol/settings-of";
import { startRun } from "../protocol/start";
import { LOCKED_AT, OPENED_AT } from "../protocol/testing/registered-run";
import { load, refusal } from "../run/testing/load-files";

/** Episode e of each task scores e, e + 1, e + 2; the last of the five fails. */
function logOf(tasks = ["a", "b"]) {
  const rows = tasks.flatMap((task, k) =>
    [0, 1, 2, 3, 4].flatMap((e) => [0, 1, 2].map((t) => [task, 10 * k + e, Number(e < 4), t, e + t, e * t])),
  );
  return ["task,episode,success,step,risk,doubt", ...rows].join("\n");
}
const LOG = logOf();
const constant = (value) => ({ times: [0], values: [value] });
const SAVED = { format: 1, monitor: { name: "risk" }, alpha: 0.05, successes: 40, all: constant(4) };
const OTHER = { ...SAVED, all: constant(3) };
const perTask = (tasks) => ({ ...SAVED, all: undefined, tasks });
const alarmsOf = (run, monitor = "risk") => reportOf(run).monitors[monitor].alarms;

test.each([["threshold.json"], ["threshold (1).json"], ["monday.json"], ["robot/limits.json"]])(
  "%s beside the logs gives the threshold and the target",
  async (name) => {
    const run = await load({ "log.csv": LOG, [name]: SAVED });
    expect(alarmsOf(run)).toMatchObject({ rule: "saved", threshold: 4, falseAlarms: 2, caught: 2, verdict: "above" });
    expect([settingsOf(run).alpha, run.episodes.count, run.leftOut]).toEqual([0.05, 10, []]);
    expect(run.reading.hosted).toContain(name);
  },
);

test("it is found among hundreds of JSON logs, with its keys sorted, and beside a list of files", async () => {
  const logs = Array.from({ length: 300 }, (_, e) => [`ep${e}.json`, { episode: e, success: e % 2, risk: [e, 1, 2] }]);
  const sorted = Object.fromEntries(Object.entries(SAVED).sort());
  expect(alarmsOf(await load({ ...Object.fromEntries(logs), "stac.json": sorted })).rule).toBe("saved");
  const listed = await load({ "log.csv": LOG, "threshold.json": SAVED }, { files: ["log.csv"] });
  expect([alarmsOf(listed).rule, listed.leftOut]).toEqual(["saved", []]);
});

test("one from outside the run's folder wins, and leaves the folder as it was", async () => {
  const run = await load({
    "logs/tuesday/log.csv": LOG,
    "logs/tuesday/protocol.json": { format: 1, window: "whole" },
    "logs/tuesday/threshold.json": OTHER,
    "logs/threshold.json": SAVED,
  });
  expect([alarmsOf(run).threshold, settingsOf(run).window]).toEqual([4, "whole"]);
});

test("each monitor takes its own file, and two for one monitor are asked about", async () => {
  const doubt = { ...OTHER, monitor: { name: "doubt" } };
  const files = { "log.csv": LOG, "threshold.json": SAVED, "threshold (1).json": doubt };
  const run = await load(files);
  expect([alarmsOf(run).threshold, alarmsOf(run, "doubt").threshold]).toEqual([4, 3]);
  const rivals = { ...files, "threshold (2).json": OTHER };
  const { question } = await refusal(rivals);
  expect(question.answers.map(({ label }) => label)).toEqual(["threshold (2).json", "threshold.json"]);
  expect(alarmsOf(await load(rivals, question.answers[0].manifest)).threshold).toBe(3);
});

test("on its own it asks for logs", async () => {
  expect((await refusal({ "monday.json": SAVED })).text).toMatch(/holds a threshold.*together with the logs/);
});

test("another program's threshold.json is passed over", async () => {
  const run = await load({ "log.csv": LOG, "threshold.json": [{ episode: 77, success: 1, risk: 0.5 }] });
  expect([run.episodes.count, alarmsOf(run).rule]).toEqual([10, "constant"]);
  expect(run.reading.passedOver.map(({ path }) => path)).toEqual(["threshold.json"]);
});

test.each([
  [{ ...SAVED, monitor: { name: "stac" } }, /"stac", and the run has only "doubt", "risk"/],
  [{ ...SAVED, monitor: { name: "risk", column: "doubt" } }, /column "doubt", and here it is "risk"/],
  [{ ...SAVED, monitor: { name: "risk", transform: "cumsum" } }, /transform "cumsum", and here it is none/],
  [{ ...SAVED, monitor: { name: "risk", direction: "lower" } }, /direction "lower", and here it is "higher"/],
  [{ ...SAVED, timeUnit: "seconds" }, /in "seconds", and here they are in "steps"/],
  [perTask({ a: constant(1) }), /but none for "b"/],
  [perTask({ a: constant(1), b: { times: [1], values: [1] } }), /at tasks\.b.*start at 0/],
  [{ ...SAVED, all: { times: [0, 1], values: [1] } }, /as many values as times/],
  [{ ...SAVED, all: undefined }, /either "all" or "tasks"/],
  [{ ...SAVED, format: 2 }, /format 2.*newer timertrap/s],
  [JSON.stringify(SAVED).slice(0, -9), /not valid JSON/],
])("one that does not fit is refused: %j", async (saved, message) => {
  const { problems, text } = await refusal({ "log.csv": LOG, "monday.json": saved }, { timeUnit: "steps" });
  expect(problems[0].file).toBe("monday.json");
  expect(text).toMatch(message);
});

describe("under a protocol", () => {
  const registered = (protocol, more = {}) =>
    load({ "log.csv": LOG, "protocol.json": protocol, ...more }, startRun({ format: 1 }, protocol, OPENED_AT));
  const lock = (files, draft = {}) => lockProtocol({ format: 1, ...draft }, null, LOCKED_AT, files);

  test("the lock holds the threshold, and the digest covers it", async () => {
    expect(digestOf(lock([SAVED]))).not.toBe(digestOf(lock([OTHER])));
    const { protocol, monitors, settings, notices } = reportOf(
      await registered(lock([SAVED]), { "threshold.json": SAVED }),
    );
    expect([protocol.status, monitors.risk.alarms.threshold, settings.alpha]).toEqual(["registered", 4, 0.05]);
    expect(notices.map(({ code }) => code)).not.toContain("threshold-unused");
  });

  test.each([
    [[SAVED], "saved", /holds another threshold/],
    [[], "constant", /was locked without it/],
  ])("a file that turns up after the lock moves nothing", async (files, rule, message) => {
    const run = await registered(lock(files), { "threshold.json": OTHER });
    expect(alarmsOf(run)).toEqual(alarmsOf(await registered(lock(files))));
    expect(alarmsOf(run).rule).toBe(rule);
    expect(run.notices.find(({ code }) => code === "threshold-unused").message).toMatch(message);
  });

  test.each([
    [{ rule: "band" }, SAVED, /unused/],
    [{ monitors: [{ name: "risk", transform: "cumsum" }] }, SAVED, /transform none/],
    [{ tasks: ["a", "b"] }, perTask({ a: constant(1) }), /none for "b"/],
  ])("a lock that could not use it is refused: %j", (draft, saved, message) => {
    expect(() => lock([saved], draft)).toThrow(message);
  });

  test.each([true, false])("bundles keep it, anonymous ones too (locked: %s)", async (isLocked) => {
    const tasks = ["/home/kim/a", "/home/kim/b"];
    const saved = perTask({
      [tasks[0]]: constant(3),
      [tasks[1]]: { times: [0, 2], values: [9, 4] },
      "/home/kim/c": constant(1),
    });
    const logs = { "log.csv": logOf(tasks), "kim.json": saved, "d.json": { ...SAVED, monitor: { name: "doubt" } } };
    const run = await (isLocked ? registered(lock([saved]), { "log.csv": logOf(tasks) }) : load(logs));
    const exported = { run, settings: settingsOf(run) };
    expect(alarmsOf(run)).toMatchObject({ rule: "saved", falseAlarms: 3, caught: 2 });
    expect(reportOf(await reopen(exported))).toEqual(reportOf(run));
    const blind = reportOf(await reopen(anonymous(exported)));
    expect([blind.monitors.risk.alarms, blind.protocol.status]).toEqual([alarmsOf(run), reportOf(run).protocol.status]);
    const texts = [...bundleFiles(anonymous(exported), false).values()].map((bytes) => new TextDecoder().decode(bytes));
    expect(texts.join()).not.toContain("kim");
  });
});

test("a file of format 1 keeps its meaning, and still knows its own run", async () => {
  const saved = readFileSync("src/run/fixtures/threshold-v1.json", "utf8");
  const manifest = { monitors: [{ name: "sum", column: "risk", transform: "cumsum" }] };
  const run = await load({ "log.csv": LOG, "threshold.json": saved }, manifest);
  // The sums peak at 3, 6, 9 and 12 in the successes, and at 15 in the failure.
  expect(alarmsOf(run, "sum")).toMatchObject({ falseAlarms: 2, caught: 2, saved: { alpha: 0.4, seen: 8 } });
});
