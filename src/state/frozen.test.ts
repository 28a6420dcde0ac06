// The links and the stored review that 0.2.0 wrote for the frozen bundles, which src/export/frozen.test.ts describes.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { files, open, start } from "./testing/workspaces";

const { links, storage } = JSON.parse(readFileSync("src/state/fixtures/page-0.2.0.json", "utf8"));
const EPISODE = { task: "cup", episode: "5", stream: "arm 1", split: "test" };
const MARK = { ...EPISODE, review: "video", onset: 6, alignment: "2 frames-per-sample from 1" };

const bundle = (name) => readFileSync(`src/export/fixtures/0.2.0/${name}`);

async function follow(link) {
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => new Response(bundle(`${url}`.split("/").at(-1))));
  const workspace = await start(new Map(), link);
  await vi.waitFor(() => expect(workspace.state.study?.complete ?? true).toBe(true));
  expect([workspace.state.refusal, workspace.state.linkWarnings]).toEqual([null, []]);
  return workspace;
}

test("a link to a moment of a video, with a mark", async () => {
  const { view, selection, settings } = (await follow(links.video)).state;
  expect([view, settings.onsetEdits]).toEqual(["episodes", [MARK]]);
  expect(selection).toEqual({ episode: EPISODE, show: "excluded", time: 2.5, speed: "0.5", open: { Frames: 1 } });
});

test("a link to a comparison in a study", async () => {
  const { view, run, selection, settings } = (await follow(links.compare)).state;
  expect([view, run, settings.alpha]).toEqual(["compare", null, 0.3]);
  expect(selection).toEqual({
    ...{ measure: "alarms", slices: "yes", method: "mlp", versus: "lstm", benchmark: "kitchen", right: "second" },
    ...{ sort: { Disagreements: 2 }, page: { Curves: 1 } },
  });
});

test("a link to a run in a study, with changed labels and answers", async () => {
  const workspace = await follow(links.runInStudy);
  const { view, study, run, monitor, selection } = workspace.state;
  expect([view, run.member, monitor, selection]).toEqual(["episodes", "runs/kitchen-csv", "mlp_s0", { slice: "yes" }]);
  expect(study.benchmarks).toEqual(["shed", "kitchen"]);
  // The answers turn this monitor round. Failure n is lowest at n + 4 hundredths and success k at k + 5: of the 36
  // pairs, the failure is lower in 21, and 5 tie.
  expect((await workspace.ask("ranking", monitor)).ranking.auc).toBeCloseTo(23.5 / 36, 9);
});

test("a mark that the browser kept is in force again", async () => {
  const workspace = await open(files({ "run.zip": bundle("run.zip") }), new Map(Object.entries(storage)));
  expect(workspace.state.settings.onsetEdits).toEqual([MARK]);
});
