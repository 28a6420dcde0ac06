import { expect, test } from "vitest";
import { loadRun } from "../load/load";
import { editsTable } from "./edits-table";
import { fingerprintOf } from "./fingerprint";
import { inspector } from "./inspection";
import { DEFAULT_LIMITS } from "./limits";
import { resolveOnsets } from "./resolve";
import { reviewOf } from "./review";
import { during, inputsOf, PLACED } from "./testing/make-log";
import { tracesOf } from "./traces";

const key = (episode) => ({ task: "all", episode, stream: "all", split: "test" });

function review(edits, wanted) {
  const inputs = inputsOf([{ onset: 1 }, { failed: false }, { onset: 2 }, {}, { onset: 4 }]);
  const onsets = { original: resolveOnsets(inputs), edited: resolveOnsets({ ...inputs, edits }) };
  return reviewOf(inputs.episodes, [0, 2, 3, 4], onsets, edits, wanted);
}

test("a review steps through the failures, and goes round to the next unreviewed one", () => {
  const edits = [
    { ...key("0"), review: "accepted", onset: 1 },
    { ...key("3"), review: "accepted", onset: null },
    { ...key("4"), review: "edited", onset: 3 },
  ];
  expect(review(edits, key("4"))).toMatchObject({
    position: 3,
    current: { onset: { time: 3, origin: "edited" }, original: { time: 4, origin: "stated" } },
    counts: { failures: 4, accepted: 2, edited: 1, unreviewed: 1 },
    previous: key("3"),
    next: null,
    nextUnreviewed: key("2"),
  });
  expect(review(edits, key("2")).nextUnreviewed).toBeNull();
});

test("an acceptance lapses when the onset is no longer the accepted one", () => {
  expect(review([{ ...key("0"), review: "accepted", onset: 1.5 }]).current.state).toBe("unreviewed");
});

test("the saved table reads back as the same edits, whatever the names", async () => {
  const names = ["=1+1", "'=x", "'plain", "-3", 'a,"b"', "007", "__proto__", "把碗放好"];
  const edits = names.map((name, i) => ({ ...key(name), task: name, review: "edited", onset: i % 2 ? i / 3 : null }));
  const records = [...names, "fine"].map((name) => ({
    task: name,
    episode: name,
    success: name === "fine",
    duration: 9,
  }));
  const table = editsTable(edits);
  const run = await loadRun([
    { path: "episodes.json", blob: new Blob([JSON.stringify(records)]) },
    { path: "onset-edits.csv", blob: new Blob([table]) },
  ]);
  expect(new Set(run.onsetEdits)).toEqual(new Set(edits));
  expect(table).not.toMatch(/(^|,)"?[=+\-@]/m);
});

test("a fingerprint tells runs apart by their episodes and by their sensors", () => {
  const prints = [{}, {}, { end: 8 }, { width: () => 0.03 }].map((change) => {
    const { episodes, sensors } = inputsOf(change);
    return fingerprintOf(episodes, sensors);
  });
  expect(prints[0]).toBe(prints[1]);
  expect(new Set(prints).size).toBe(3);
});

test.each([true, false])("traces break and are shaded where the tag is unseen (blank cells: %s)", (blanks) => {
  const object = (time) => (during(time, 2.5, 4) || time > 5 ? null : PLACED.object(time));
  const { episodes, sensors } = inputsOf({ object }, { rate: 1, blanks });
  const { toHand, toGoal, command } = tracesOf(inspector(episodes, sensors, { ...DEFAULT_LIMITS, hold: 1 })(0), 7, 1);
  expect(toHand.unseen).toEqual([
    [2, 4],
    [5, 7],
  ]);
  expect(toGoal).toMatchObject({ x: [0, 1, 2, 3, 4, 5], y: [0.4, 0.4, 0.4, Number.NaN, 0, 0] });
  expect(command).toEqual({ x: [0, 1, 5, 7], y: [0, 1, 0, 0] });
});
