import { expect, test, vi } from "vitest";
import { files, live, open, start } from "./testing/workspaces";

/** Two failures and two successes in each of two tasks. Each failure that is `hidden` ranks under both successes. */
function log(hidden) {
  const episodes = ["pour", "wipe"].flatMap((task) => [
    [task, "s1", 1, 1],
    [task, "s2", 1, 2],
    ...["f1", "f2"].map((id) => [task, id, 0, hidden.includes(`${task} ${id}`) ? 0.5 : 3]),
  ]);
  const rows = episodes.flatMap(([task, id, won, peak]) =>
    [0, peak, 0.25].map((score, t) => [task, id, won, t, score]),
  );
  return ["task,episode,success,step,risk", ...rows].join("\n");
}

const RUNS = { "a/seed0.csv": log([]), "a/seed1.csv": log(["pour f1", "pour f2"]), "b/seed0.csv": log(["wipe f1"]) };
const study = (more = {}) =>
  files({ ...RUNS, "study.json": '{"format":1,"runs":["{benchmark}/seed{repeat}"]}', ...more });
const VIEW = { measure: "ranking", slices: false };

const cellOf = async (workspace, name) =>
  (await workspace.ask("studyTable", VIEW)).table.benchmarks[name].methods.risk.auc;
const reaches = (workspace, member) => vi.waitFor(() => expect(workspace.state.run?.member).toBe(member));

async function visit(workspace, view, member) {
  workspace.go(view, {}, "risk", member);
  await reaches(workspace, member);
}

test("a run's filter, threshold and edits stay in that run, and its other settings are the study's", async () => {
  const workspace = await open(study());
  workspace.select({ measure: "alarms" });
  await visit(workspace, "results", "a/seed1.csv");
  workspace.changeSettings({ tasks: ["wipe"], alpha: 0.3 });
  workspace.setThreshold("risk", 2);
  await visit(workspace, "compare", undefined);
  expect(workspace.state.settings).toMatchObject({ tasks: [], thresholds: {}, alpha: 0.3 });
  expect([workspace.state.selection.measure, await cellOf(workspace, "a")]).toEqual(["alarms", 0.75]);
  workspace.host.back();
  await reaches(workspace, "a/seed1.csv");
  expect(workspace.state.settings).toMatchObject({ tasks: ["wipe"], thresholds: { risk: 2 } });
});

test("a filter on the table goes along into its cells", async () => {
  const workspace = await open(study());
  workspace.changeSettings({ tasks: ["wipe"] });
  const cell = await cellOf(workspace, "b");
  await visit(workspace, "results", "b/seed0.csv");
  expect([cell, (await workspace.ask("ranking", "risk")).ranking.auc]).toEqual([0.5, 0.5]);
});

test("a study takes the place of another, whose worker numbers its own alike", async () => {
  const workspace = await open(study());
  await workspace.files.choose(study({ "b/seed0.csv": log([]) }));
  expect([workspace.state.study.complete, await cellOf(workspace, "b"), live.size]).toEqual([true, 1, 1]);
});

test("labels and a run's mapping come back from the address, and from a new worker", async () => {
  const workspace = await open(study());
  await workspace.studies.relabel({ format: 1, runs: [{ path: "b/seed0.csv", benchmark: "c" }] });
  await visit(workspace, "data", "b/seed0.csv");
  await workspace.runs.remap({
    format: 1,
    monitors: [
      { name: "risk", transform: "cumsum" },
      { name: "raw", column: "risk" },
    ],
  });
  const expectRestored = ({ state }) =>
    expect([state.study.benchmarks, state.run.monitors, state.view, state.linkWarnings]).toEqual([
      ["c"],
      ["risk", "raw", "timer"],
      "data",
      [],
    ]);
  expectRestored(await open(study(), new Map(), workspace.address.fragment()));
  const { source } = workspace.state.study;
  workspace.runs.reopen();
  await vi.waitFor(() => expect(workspace.state.study.source).not.toBe(source));
  expectRestored(workspace);

  workspace.host.agrees = false;
  await workspace.files.choose(files({ "steps.csv": log([]) }));
  expect(workspace.host.questions).toEqual([expect.stringMatching(/mapping.*labels/)]);
  expectRestored(workspace);
});

test("a link opens its files as what its author saw, a run or a study", async () => {
  const chosen = () => files({ "steps.csv": log([]) });
  const workspace = await open(chosen());
  const ofRun = workspace.address.fragment();
  await workspace.runs.openAs("study", workspace.state.run.source.origin);
  const reopened = [];
  for (const link of [ofRun, workspace.address.fragment()]) reopened.push(await open(chosen(), new Map(), link));
  expect(reopened.map(({ state }) => state.study !== null)).toEqual([false, true]);
  workspace.host.back();
  await vi.waitFor(() => expect(workspace.state.study).toBeNull());
});

test("a link to a run that the study lacks says so, and shows the table", async () => {
  const texts = { ...RUNS, "study.json": JSON.stringify({ format: 1, runs: Object.keys(RUNS) }) };
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
    const text = texts[url.replace("http://localhost/", "")];
    return new Response(text, { status: text ? 200 : 404 });
  });
  const { state } = await start(new Map(), "run=study.json&in-run=c/seed0.csv&monitor=risk");
  expect([state.view, state.run, state.linkWarnings]).toEqual([
    "compare",
    null,
    [expect.stringContaining("c/seed0.csv")],
  ]);
});
