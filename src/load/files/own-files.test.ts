import { expect, test } from "vitest";
import { manifestToSave } from "../../run/reading";
import { csv, load, refusal } from "../../run/testing/load-files";

const LOG = { "log.csv": csv("task,episode,success,t,score | a,1,1,0,1 | a,1,1,1,2 | a,2,0,0,3 | a,2,0,5,1") };
const manifest = (direction) => ({ format: 1, monitors: [{ name: "score", direction }] });
const edits = (onset) => csv(`task,episode,stream,split,review,onset | a,2,all,test,edited,${onset}`);

test("our own files are known by their content", async () => {
  const run = await load({
    ...LOG,
    "run (1).json": manifest("lower"),
    "plan.json": { format: 1, alpha: 0.05 },
    "onset-edits (3).csv": edits(2),
  });
  expect(run.monitors[0].definition.direction).toBe("lower");
  expect(run.protocol).toEqual({ format: 1, alpha: 0.05 });
  expect([run.onsetEdits[0].onset, run.episodes.statedOnset.every(Number.isNaN)]).toEqual([2, true]);
});

test.each([
  [
    "run.json",
    "run (1).json",
    manifest("higher"),
    manifest("lower"),
    (run) => run.monitors[0].definition.direction,
    "lower",
  ],
  [
    "protocol (9).json",
    "protocol (10).json",
    { format: 1, alpha: 0.1 },
    { format: 1, alpha: 0.2 },
    (run) => run.protocol.alpha,
    0.2,
  ],
  ["onset-edits.csv", "onset-edits (1).csv", edits(1), edits(4), (run) => run.onsetEdits[0].onset, 4],
])("%s and %s compete, and the newer is offered first", async (older, newer, first, second, read, expected) => {
  const files = { ...LOG, [older]: first, [newer]: second };
  const { answers } = (await refusal(files)).question;
  expect(answers.map(({ label }) => label)).toEqual([newer, older]);
  // In the page an answer stands in for run.json, and on disk it replaces it.
  expect(read(await load(files, undefined, { manifest: answers[0].manifest }))).toBe(expected);
  expect(read(await load(files, answers[0].manifest))).toBe(expected);
});

test("equal copies do not compete", async () => {
  const run = await load({ ...LOG, "run.json": manifest("lower"), "run (1).json": manifest("lower") });
  expect(run.monitors[0].definition.direction).toBe("lower");
});

test("a name with a decomposed accent is found by its entry in `files`", async () => {
  expect((await load({ "cafe\u0301.csv": LOG["log.csv"] }, { files: ["caf\u00e9.csv"] })).episodes.count).toBe(2);
});

test("a saved run.json lists the logs for a host, and a folder that has grown is still read whole", async () => {
  const { reading } = await load(LOG);
  const saved = manifestToSave(reading);
  expect(saved.files).toEqual(["log.csv"]);
  const grown = { ...LOG, "more.csv": csv("task,episode,success,t,score | b,1,1,0,1") };
  expect((await load(grown, saved)).episodes.count).toBe(3);
});
