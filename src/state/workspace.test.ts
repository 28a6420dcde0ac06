import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it, vi } from "vitest";
import { RunLoader } from "../load/load";
import { manifestToSave } from "../run/reading";
import { files, live, open, start } from "./testing/workspaces";

const RELEASED = JSON.parse(readFileSync(new URL("fixtures/local-review-0.1.0.json", import.meta.url), "utf8"));

// Up to time 2, where the shortest success ends, a failure is the higher in 5 of the 6 pairs.
const EPISODES = [
  ["s1", 1, "", [0, 1, 1]],
  ["s2", 1, "", [3, 2, 2, 2]],
  ["s3", 1, "", [1, 5, 1, 7]],
  ["f1", 0, 3, [0, 4, 4, 4, 8, 8]],
  ["f2", 0, 1, [1, 1, 6, 6, 6, 9]],
];
const rowsOf = (episodes) =>
  episodes.flatMap(([id, won, onset, scores]) =>
    scores.map((score, time) => `reach,${id},${won},${onset},${time},${score}\n`),
  );
const TABLE = `task,episode,success,onset,time,risk\n${rowsOf(EPISODES).join("")}`;
/** The same ids and lengths, from other rollouts. */
const LOOKALIKE = TABLE.replace(/,(\d)\n/g, ",$1.5\n");
const GROWN = TABLE + rowsOf([["f3", 0, 2, [2, 2, 9, 9]]]).join("");

const log = (text = TABLE, more = {}) => files({ "steps.csv": text, ...more });
const edit = (episode, onset) => ({ task: "reach", episode, stream: "all", split: "test", review: "edited", onset });
const savedEdit = { "onset-edits.csv": "task,episode,stream,split,review,onset\nreach,f1,all,test,edited,2\n" };

/** The worker answers in order, so after this the decision is in storage. */
async function decide(workspace, decision) {
  workspace.decisions.decide(decision);
  await workspace.ask("tally");
}

const editsOf = (workspace) => workspace.state.settings.onsetEdits;
const aucOf = async (workspace) => (await workspace.ask("ranking", "risk")).ranking.auc;
const arrived = (workspace) => vi.waitFor(() => expect(workspace.state.loading).toBeNull());

describe("workspaces and workers", () => {
  it("keeps two workspaces apart", async () => {
    const [one, other] = await Promise.all([open(log()), open(log())]);
    one.changeSettings({ window: "whole" });
    expect([await aucOf(one), await aucOf(other)]).toEqual([1, 5 / 6]);
    expect([one.host.entries.length, other.host.entries.length]).toEqual([3, 2]);
  });

  it("tries and applies a mapping on the open run's own loader, while that run still answers", async () => {
    const load = vi.spyOn(RunLoader.prototype, "load");
    const workspace = await open(log());
    const mapping = { format: 1, monitors: [{ name: "risk", direction: "lower" }] };
    // Up to time 2 the successes' lowest scores are 0, 2 and 1, and the failures' 0 and 1: 4 of 6 pairs.
    const { report } = await workspace.runs.tryMapping(workspace.state.run.source, mapping);
    expect([report.monitors.risk.ranking.auc, await aucOf(workspace)]).toEqual([4 / 6, 5 / 6]);
    await workspace.runs.remap(mapping);
    expect(await aucOf(workspace)).toBe(4 / 6);
    expect([load.mock.contexts.length, new Set(load.mock.contexts).size, live.size]).toEqual([3, 1, 1]);
  });

  it("keeps a refused run's worker for its answers, and ends it on dismissal or cancelling", async () => {
    const workspace = await open(log());
    await workspace.files.choose(log(TABLE.replace("success", "xq")));
    expect(live.size).toBe(2);
    workspace.runs.dismissRefusal();
    const loading = workspace.files.choose(log(GROWN));
    workspace.runs.cancel();
    expect([await loading, live.size, await aucOf(workspace)]).toEqual([false, 1, 5 / 6]);
  });

  it("takes a run as published only if its link's digest holds, and only under the link's mapping", async () => {
    const load = vi.spyOn(RunLoader.prototype, "load");
    vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response(TABLE));
    const published = () => load.mock.calls.splice(0).map(([request]) => request.published);
    const link = (await start(new Map(), "run=steps.csv")).address.fragment();
    expect(published()).toEqual([false]);
    await (await start(new Map(), link)).runs.remap({ format: 1, name: "mine" });
    expect(published()).toEqual([true, false]);
    await start(new Map(), link.replace(/sha256:.{4}/, "sha256:0000"));
    expect(published()).toEqual([true, false]);
  });

  it.each([
    ["loose files", log(), ["steps.csv"]],
    ["a folder", files({ "run/a/steps.csv": TABLE, "run/notes.md": "" }), ["a/steps.csv"]],
    ["a zip", files({ "logs.zip": zipSync({ "steps.csv": strToU8(TABLE) }) }), ["logs.zip"]],
  ])("lists the files of %s in the run.json that it saves", async (_, chosen, listed) => {
    const paths = chosen.map(({ path }) => path);
    const manifest = manifestToSave((await open(chosen)).state.run.reading);
    expect(manifest.files).toEqual(listed);
    const beside = {
      path: paths[0].startsWith("run/") ? "run/run.json" : "run.json",
      blob: new Blob([JSON.stringify(manifest)]),
    };
    expect(await aucOf(await open([...chosen, beside]))).toBe(5 / 6);
  });
});

describe("a decision or a link applies only to its own run", () => {
  it("knows an episode by its content", async () => {
    const first = await open(log());
    await decide(first, edit("f1", 4));
    const { items } = first.host;
    expect(editsOf(await open(log(LOOKALIKE), items))).toEqual([]);
    expect(editsOf(await open(log(GROWN), items))).toEqual([edit("f1", 4)]);
    const withMore = TABLE.replace("risk\n", "risk,more\n").replace(/(\d)\n/g, "$1,$1$1\n");
    expect(editsOf(await open(files({ "renamed.csv": withMore }), items))).toEqual([edit("f1", 4)]);
  });

  it("carries unsaved decisions into a grown log without a question", async () => {
    const workspace = await open(log());
    await decide(workspace, edit("f1", 4));
    await workspace.files.choose(log(GROWN));
    expect([editsOf(workspace), workspace.host.questions]).toEqual([[edit("f1", 4)], []]);
  });

  it("opens what 0.1.0 stored, and binds it to that run's content", async () => {
    const stored = Object.entries(RELEASED.storage).map(([key, text]) => [
      key.replace("timertrap.onset-edit.", ""),
      text,
    ]);
    const items = new Map(stored);
    const workspace = await open(log(), items);
    expect(editsOf(workspace)).toEqual([edit("f1", 4)]);
    await workspace.ask("tally");
    expect(editsOf(await open(log(LOOKALIKE), items))).toEqual([]);
    expect(editsOf(await open(log(), items))).toEqual([edit("f1", 4)]);
  });

  it("shows a local address of 0.1.0 after a warning, and without its edits", async () => {
    const workspace = await open(log(LOOKALIKE));
    workspace.host.paste(RELEASED.address);
    expect(workspace.state).toMatchObject({ view: "review", linkWarnings: [expect.stringContaining("which files")] });
    expect(editsOf(workspace)).toEqual([]);
  });

  it("keeps a local address for the files that it was made for", async () => {
    const author = await open(log());
    await author.runs.remap({ format: 1, name: "mine" });
    author.go("alarms", { span: "20" });
    await decide(author, edit("f1", 4));
    const reader = await open(log(LOOKALIKE));
    reader.host.paste(author.address.fragment());
    expect([reader.state.view, editsOf(reader)]).toEqual(["start", []]);
    await reader.files.choose(log());
    expect(reader.address.fragment()).toBe(author.address.fragment());
    const other = await open(log(LOOKALIKE), new Map(), author.address.fragment());
    expect([other.state.view, other.state.run.name, editsOf(other)]).toEqual(["results", "steps", []]);
  });

  it("asks before a mapping leaves a decision without its episode", async () => {
    const workspace = await open(log());
    await decide(workspace, edit("f1", 4));
    await workspace.runs.remap({ format: 1, monitors: [{ name: "risk", direction: "lower" }] });
    expect([editsOf(workspace), workspace.host.questions]).toEqual([[edit("f1", 4)], []]);
    workspace.host.agrees = false;
    expect(await workspace.runs.remap({ format: 1, columns: { task: null } })).toBe(false);
    expect([editsOf(workspace).length, workspace.host.questions.length]).toEqual([1, 1]);
  });
});

describe("work is kept until the user lets it go, and then it goes", () => {
  it("discards for good once the user agrees, and not before another run has opened", async () => {
    const workspace = await open(log());
    await decide(workspace, edit("f1", 4));
    await workspace.files.choose(files({ "empty.csv": "" }));
    workspace.host.agrees = false;
    await workspace.files.choose(log(LOOKALIKE));
    expect([editsOf(workspace).length, workspace.host.items.size, workspace.host.questions.length]).toEqual([1, 1, 1]);
    workspace.host.agrees = true;
    await workspace.files.choose(log(LOOKALIKE));
    expect(workspace.host.items.size).toBe(0);
    workspace.host.back();
    await arrived(workspace);
    expect([await aucOf(workspace), workspace.state.run.source.origin.files[0].blob.size]).toEqual([
      5 / 6,
      TABLE.length,
    ]);
    expect(editsOf(workspace)).toEqual([]);
  });

  it("finds a link's edits again on coming Back from another run", async () => {
    const author = await open(log());
    await decide(author, edit("f1", 4));
    const reader = await open(log(), new Map(), author.address.fragment());
    await reader.files.choose(log(LOOKALIKE));
    reader.host.back();
    await arrived(reader);
    expect([editsOf(reader), reader.host.questions]).toEqual([[edit("f1", 4)], []]);
  });

  it("brings no discarded decision back by Back, and undoes none", async () => {
    const workspace = await open(log());
    await decide(workspace, edit("f1", 4));
    workspace.go("review");
    workspace.decisions.discard();
    await decide(workspace, edit("f2", 5));
    workspace.host.back();
    expect([workspace.state.view, editsOf(workspace), workspace.host.items.size]).toEqual([
      "results",
      [edit("f2", 5)],
      1,
    ]);
  });

  it.each([
    ["restoreLeftovers", [edit("f1", 5), edit("f2", 2)]],
    ["forgetLeftovers", [edit("f1", 5)]],
  ])("lets %s leave a newer decision alone", async (action, expected) => {
    const first = await open(log());
    const link = first.address.fragment();
    await decide(first, edit("f1", 4));
    await decide(first, edit("f2", 2));
    const linked = await open(log(), first.host.items, link);
    expect([editsOf(linked), linked.state.leftovers.length]).toEqual([[], 2]);
    await decide(linked, edit("f1", 5));
    linked.decisions[action]();
    expect(editsOf(linked)).toEqual(expected);
    expect(editsOf(await open(log(), first.host.items))).toEqual(expect.arrayContaining(expected));
    expect(first.host.items.size).toBe(expected.length);
  });

  it("undoes to the edit that was saved, in the run's table or by a download", async () => {
    const workspace = await open(log(TABLE, savedEdit));
    const onset = async () => (await workspace.ask("onsetReview")).review.current;
    await decide(workspace, edit("f1", 4));
    workspace.decisions.undo(edit("f1", 4));
    expect(await onset()).toMatchObject({ state: "edited", onset: { time: 2 } });
    await decide(workspace, edit("f1", 4));
    workspace.set({ downloaded: editsOf(workspace) });
    await decide(workspace, edit("f1", 5));
    workspace.decisions.undo(edit("f1", 5));
    expect([(await onset()).onset.time, workspace.hasUnsavedWork]).toEqual([4, false]);
  });

  it("keeps what was typed beside a question when that is answered", async () => {
    const workspace = await open(log(TABLE.replace("success", "xq")));
    workspace.set({
      refusal: { ...workspace.state.refusal, draft: { format: 1, name: "mine", columns: { onset: null } } },
    });
    await workspace.runs.answer({ format: 1, columns: { success: "xq" } });
    expect(workspace.state.run.mapping).toEqual({ format: 1, name: "mine", columns: { onset: null, success: "xq" } });
  });

  it("asks before a notice's offer replaces changes that are not applied", async () => {
    const workspace = await open(log());
    workspace.set({ draft: { format: 1, name: "mine" } });
    workspace.host.agrees = false;
    expect(await workspace.runs.remap({ format: 1, timeUnit: "s" })).toBe(false);
    expect(workspace.state.draft.name).toBe("mine");
  });
});
