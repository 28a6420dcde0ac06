import { expect, test } from "vitest";
import { settingsOf } from "../protocol/settings-of";
import { EPISODES, registeredRun } from "../protocol/testing/registered-run";
import { note, warning } from "../run/notice";
import { makeRun } from "../run/testing/make-run";
import { studyOfRun } from "../study/study";
import { describeOfRun } from "./of-run/describe";
import { describeOfStudy } from "./of-study";
import { renamedRequest } from "./request";
import { figuresOf } from "./selection";

// Tasks a and b have 10 successes that end at 2 and 5 failures that end at 4. Task c has 3 successes and no failure.
const ONLY_SUCCESSES = EPISODES.slice(0, 3).map((episode) => ({ ...episode, task: "c" }));
const run = makeRun([...EPISODES, ...ONLY_SUCCESSES], { name: "Bench", timeUnit: "steps" });
const monitor = "probe";

async function captionOf(request, change = {}, of = run) {
  const [figure] = await describeOfRun(of, { ...settingsOf(of), ...change }, request);
  return figure.caption;
}

const CUT = "Episodes count up to the end of each task's shortest success";
const WHOLE = "Episodes count over their whole length.";

test.each([
  [
    { kind: "roc", monitors: [monitor, "timer"] },
    "30 test episodes (20 successes, 10 failures) in 2 tasks (a, b)",
    CUT,
  ],
  [{ kind: "cut-roc", monitor, x: 2 }, "30 test episodes (20 successes, 10 failures) in 2 tasks (a, b)", WHOLE],
  [
    { kind: "cut-roc", monitor, x: 0.5 },
    "30 test episodes",
    "Episodes count up to 50% of each task's shortest success.",
  ],
  [
    { kind: "task-roc", monitor, task: "b" },
    "15 test episodes (10 successes, 5 failures) in 1 task (b)",
    `${CUT}, here 2 steps.`,
  ],
  [{ kind: "peaks", monitor, task: "c" }, "3 test successes in 1 task (c)", `${CUT}, here 2 steps.`],
  [{ kind: "rates", monitor }, "33 test episodes (23 successes, 10 failures) in 3 tasks (a, b, c)", WHOLE],
  [{ kind: "catch", monitor }, "10 test failures in 2 tasks (a, b)", WHOLE],
  [{ kind: "leads", monitor }, "10 test failures in 2 tasks (a, b)", WHOLE],
  [{ kind: "achieved", monitor, by: "task" }, "23 test successes in 3 tasks (a, b, c)", WHOLE],
  [{ kind: "running", monitor, span: null }, "23 test successes in 3 tasks (a, b, c)", WHOLE],
  [{ kind: "score", monitor, episode: 0 }, "1 test failure in 1 task (a)", WHOLE],
])("the caption of %j has that chart's episodes and window", async (request, episodes, window) => {
  const caption = await captionOf(request);
  expect(caption).toContain(`Data: ${episodes}`);
  expect(caption).toContain(window);
  expect(caption).toMatch(/Monitors?: probe/);
  expect(caption).toContain("1 stream (seed 0) of the logged run “Bench”.");
  expect(caption).toContain("Protocol: unregistered.");
});

test("a caption gives the chart's own figures", async () => {
  // Whole or cut, 9 of 10 failures top every success, and the last none. The timer wins only over whole episodes.
  expect(await captionOf({ kind: "roc", monitors: [monitor, "timer"] })).toContain(
    "AUC: probe 0.900, the timer 0.500.",
  );
  expect(await captionOf({ kind: "cut-roc", monitor, x: 2 })).toContain("AUC: probe 0.900, the timer 1.000.");
  // Above 15 are the successes 16 to 20: 5 of 23.
  const byHand = await captionOf({ kind: "rates", monitor }, { thresholds: { probe: 15 } });
  expect(byHand).toContain("threshold, 15, the caught rate is 0.900 and the false-alarm rate 0.217");
  expect(byHand).toContain("set by hand");
});

test("filters and held-out successes change what a caption counts", async () => {
  expect(await captionOf({ kind: "lengths" }, { tasks: ["a", "c"] })).toContain(
    "18 test episodes (13 successes, 5 failures) in 2 tasks (a, c)",
  );
  const held = await captionOf({ kind: "running", monitor, span: null }, { holdOut: { share: 0.5, seed: 1 } });
  const [, judged, setting] = /Data: (\d+) test successes.* on (\d+) held-out successes/.exec(held).map(Number);
  expect([judged + setting, judged < 23]).toEqual([23, true]);
});

test("the status is that of the chart, not only of its run", async () => {
  const locked = registeredRun({ saved: { monitors: [{ name: "probe" }, { name: "flat" }] } });
  const statusOf = async (request, change?) => (await captionOf(request, change, locked)).split("Protocol: ")[1];
  expect(await statusOf({ kind: "catch", monitor })).toMatch(/^registered \(sha256:\w+\)\.$/);
  expect(await statusOf({ kind: "cut-roc", monitor, x: 1 })).toMatch(/^registered/);
  expect(await statusOf({ kind: "catch", monitor: "flat" })).toContain("not registered: flat");
  expect(await statusOf({ kind: "cut-roc", monitor, x: 2 })).toMatch(/^this chart is exploratory, since its window/);
  expect(await statusOf({ kind: "timer-rates", threshold: 3 })).toMatch(
    /^this chart is exploratory, since its threshold/,
  );
  expect(await statusOf({ kind: "catch", monitor }, { alpha: 0.2 })).toMatch(
    /^exploratory .* alpha, from 0\.1 to 0\.2/,
  );
});

test("a caption gives the warnings that concern its chart", async () => {
  // The monitor "flat" never changes, and one success of task a ends at once, which collapses that task's cutoff.
  const [first, ...rest] = EPISODES;
  const doubted = {
    ...makeRun([{ ...first, scores: { probe: [0], flat: [1] } }, ...rest], { name: "Bench" }),
    notices: [warning("unfinished", "The log broke off."), note("padding", "Padding was dropped.")],
  };
  const warned = async (request) => (await captionOf(request, {}, doubted)).match(/(?<=Warning: )\S+ \S+ \S+/g);
  expect(await warned({ kind: "lengths" })).toEqual(["The log broke"]);
  expect(await warned({ kind: "roc", monitors: [monitor] })).toEqual(["The log broke", "A cutoff has"]);
  expect(await warned({ kind: "rates", monitor: "flat" })).toEqual(['The monitor "flat"', "The log broke"]);
  const request = { kind: "differences", benchmark: "Bench", method: "flat", against: "timer" };
  const [{ caption }] = describeOfStudy(studyOfRun(doubted), settingsOf(doubted), request);
  expect(caption).toMatch(/Warning: The monitor "flat" .* Warning: The log broke off. Warning: A cutoff has/);
});

test("many tasks go on sheets, each with its own episodes", async () => {
  const tasks = Array.from({ length: 45 }, (_, t) => `t${t}`);
  const many = makeRun(tasks.flatMap((task) => EPISODES.slice(8, 12).map((episode) => ({ ...episode, task }))));
  const sheets = await describeOfRun(many, settingsOf(many), { kind: "tasks", monitor });
  expect(sheets.flatMap(({ chart }) => chart.panels.map(({ name }) => name))).toEqual(tasks);
  expect(sheets[1].caption).toContain("60 test episodes (30 successes, 30 failures) in 15 tasks");
  expect(sheets[1].caption).toContain("tasks 16 to 30 of the 45");
});

test("differences count the ranked tasks, and their data keeps its numbers", () => {
  const study = studyOfRun(run);
  const [benchmark] = [run.name];
  const request = { kind: "differences", benchmark, method: monitor, against: "timer" };
  const [{ caption, data }] = describeOfStudy(study, settingsOf(run), request);
  expect(caption).toContain("Data: 30 test episodes (10 failures) in 2 tasks (a, b)");
  expect(data.rows.map(([task, difference]) => [task, difference.toFixed(9)])).toEqual([
    ["All tasks", "0.400000000"],
    ["a", "0.500000000"],
    ["b", "0.300000000"],
  ]);
});

test.each([
  ["only successes", ONLY_SUCCESSES, {}],
  ["only failures", EPISODES.slice(10, 15), {}],
  ["no scores", EPISODES.map(({ scores: _, ...episode }) => ({ ...episode, end: episode.failed ? 4 : 2 })), {}],
  ["matched pairs", EPISODES, { window: "matched-pairs" }],
  ["a band for each task", EPISODES, { rule: "band", scope: "task", alpha: 0.4 }],
  ["no threshold", EPISODES, { alpha: 0.001 }],
])("with %s, every chart that is offered has a whole caption", async (_, episodes, change) => {
  const own = makeRun(episodes);
  const wishes = { byTask: true, episodes: [own.episodes.id[0]] };
  const figures = await figuresOf(own, { ...settingsOf(own), ...change }, wishes);
  expect(figures.map(({ name }) => name)).toContain("lengths");
  for (const { caption } of figures) {
    expect(caption).toMatch(/Data: [1-9]\d* test .* tasks? .* Episodes count .* Protocol: unregistered\.$/);
    expect(caption).not.toMatch(/undefined|null|NaN|Infinity|\.\./);
  }
});

test("a request is renamed by the kind of each name", () => {
  const request = { kind: "horizon", monitors: ["a", "b"], monitor: "a", x: 1, task: "a" };
  expect(renamedRequest(request, (kind, name) => `${kind} ${name}`)).toEqual({
    kind: "horizon",
    monitors: ["monitor a", "monitor b"],
    monitor: "monitor a",
    x: 1,
    task: "task a",
  });
});
