// What 0.2.0 wrote, from simulated logs. These files are never written again: every later release must open them so.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadRun } from "../load/load";
import { readPaths } from "../node/read-paths";
import { readProtocol } from "../protocol/schema";
import { protocolOf, settingsOf } from "../protocol/settings-of";
import { buildReport } from "../report/report";
import { manifestSchema } from "../run/manifest";
import { checkStudy } from "../run/study-file";
import { load, plainEpisodes, refusal } from "../run/testing/load-files";
import { StudyLoader } from "../study/loader";
import { studySettings } from "../study/settings";
import { studyTable } from "../study/table";
import { loadStudy } from "../study/testing/studies";
import { verifyStudy } from "../verify/study";
import { verifyRun } from "../verify/verify";

const FROZEN = "src/export/fixtures/0.2.0";
const textOf = (path) => readFileSync(`${FROZEN}/${path}`, "utf8");
const filesAt = (path) => readPaths([`${FROZEN}/${path}`]);
const near = (value) => expect.closeTo(value, 9);

/*
 * The task "cup" has five successes that end at 3, and peak at time 1 with 2, 4, 6, 7.5 and 9. Its failures 5 to 8 end at
 * 7, and score 10 at time 1, 10.5 at 2, 8.5 at 2, and 5 at 1 with 10 at 6. Other scores are under 1. "lid" is the same, 10
 * higher. So up to time 3 a failure is the higher in 5 + 5 + 4 + 2 of each task's 20 pairs. Episode 9 of "cup" is a success
 * that peaks at 20, and that of "lid" was lost. The saved thresholds are 8 and 18.
 */
describe("a run", () => {
  test.each([
    ["run", "risk", ["=emergency stop", "power cut, twice"]],
    ["run.zip", "risk", ["=emergency stop", "power cut, twice"]],
    ["run-anonymous.zip", "ours", ["reason 1", "reason 2"]],
  ])("%s keeps its figures, marks, exclusions, plan and verdict", async (path, monitor, reasons) => {
    const run = await loadRun(await filesAt(path));
    const { origin, timeUnit, monitors, counts, protocol } = buildReport(run, settingsOf(run));
    expect({ origin, timeUnit, ...counts }).toMatchObject({
      origin: "simulated",
      timeUnit: "steps",
      successes: 10,
      failures: 8,
    });
    expect(monitors[monitor]).toMatchObject({
      ranking: { auc: near(16 / 20) },
      alarms: { rule: "saved", falseAlarms: 2, caught: 8, inSample: false },
      // Alarms come at 1, 2, 2 and 6. Onsets are at 4, 4, 5.5 and none in "cup", and at 3, 3, 3 and 5 in "lid".
      lead: { onsets: 7, forecast: 6, late: 1, median: 2, origins: { video: 6, stated: 1, edited: 0 } },
    });
    expect(protocol).toMatchObject({
      status: "registered",
      leadExploratory: false,
      exclusions: [
        { task: "cup", episode: "9", reason: reasons[0], logged: true },
        { task: "lid", episode: "9", reason: reasons[1], logged: false },
      ],
    });
    expect(protocolOf(run)).toMatchObject({
      repeatedIds: "last",
      padding: "blanks",
      dropUnfinished: true,
      dropCopies: true,
      videoOnsets: true,
      videoAlignment: { unit: "frames-per-sample", ratio: 2, offset: 1 },
      expected: { failureRate: 0.4, auc: 0.8, pilot: { worth: [12, 12], spread: 1.2 } },
    });
    const { primary, claims } = verifyRun(run);
    // The matched timer alarms at 3, so only the alarms at 6 come after it.
    const race = { failures: 8, first: 6, rivalFirst: 2 };
    expect(primary).toMatchObject({ monitor, measure: "timing", race, verdict: "no difference shown" });
    expect(claims).toMatchObject([{ monitor, reproduces: true }]);
  });

  test.each(["run", "run.zip"])("%s keeps its video with its episode, and the answer on its length", async (path) => {
    const run = await loadRun(await filesAt(path));
    const filmed = plainEpisodes(run).filter((_, e) =>
      run.videos.clips[e].some((clip) => run.videos.files.has(clip.path)),
    );
    expect(filmed).toMatchObject([{ task: "cup", episode: "5" }]);
    expect(run.manifest.asIs).toEqual(["video lengths"]);
  });

  test("Python's log opens by itself", async () => {
    const run = await load({ "episodes.jsonl": textOf("run/episodes.jsonl") });
    // The peak of 20 tops all four failures of its task.
    expect(buildReport(run, settingsOf(run)).monitors.risk.ranking.auc).toEqual(near(32 / 44));
    const marked = plainEpisodes(run).filter(({ onset }) => !Number.isNaN(onset));
    expect(marked).toMatchObject([{ task: "lid", episode: "5", stream: "arm 1", failed: true, end: 7, onset: 3 }]);
  });

  test.each([
    ["threshold-tasks.json", { falseAlarms: 3, caught: 8 }],
    // It stands at 18 at time 2, and near 13.3 otherwise: over all of "cup" but the 20, and over the success at 12.
    ["threshold-band.json", { falseAlarms: 5, caught: 4 }],
  ])("%s alarms as it did", async (path, counts) => {
    const run = await load({ "episodes.jsonl": textOf("run/episodes.jsonl"), "threshold.json": textOf(path) });
    const { alarms } = buildReport(run, settingsOf(run)).monitors.risk;
    expect(alarms).toMatchObject({ rule: "saved", successes: 11, saved: { alpha: 0.2, seen: 0 }, ...counts });
  });
});

/*
 * A benchmark has six successes and six failures, of which the odd ones are seen. A monitor ranks a failure over all
 * successes or, if it misses it, under all. In the kitchen, lstm's seeds miss none and 1 to 3, and mlp's 1 and 2, and 3
 * to 6. In the garage, lstm's miss one each and mlp's three each.
 */
test.each([
  ["study", "lstm", ["garage", "kitchen"]],
  ["study.zip", "lstm", ["garage", "kitchen"]],
  ["study-anonymous.zip", "ours", ["benchmark 1", "benchmark 2"]],
])("%s keeps its table, slices, claim and verdict", async (path, lstm, names) => {
  const loader = new StudyLoader(await filesAt(path));
  const study = await loader.load(await loader.plan(), {});
  const { protocol, primary, claims } = verifyStudy(study);
  const { benchmarks, benchmarkNames, origin } = studyTable(study, protocol.settings);
  expect([benchmarkNames, origin, protocol.status]).toEqual([names, "simulated", "registered"]);
  const [garage, kitchen] = names.map((name) => benchmarks[name]);
  const aucs = ({ methods }) => [lstm, "mlp"].map((method) => methods[method].figures.auc.mean);
  expect([garage, kitchen, kitchen.slices.yes, kitchen.slices.no].map(aucs)).toEqual(
    [
      [5 / 6, 1 / 2],
      [3 / 4, 1 / 2],
      [2 / 3, 1 / 2],
      [5 / 6, 1 / 2],
    ].map((both) => both.map(near)),
  );
  expect(primary).toMatchObject({ monitor: lstm, against: "mlp", comparison: { difference: near(7 / 24) } });
  expect(claims).toMatchObject([{ method: lstm, benchmark: names[1], reproduces: true }]);
});

// Written by hand, to hold the keys that the files above do not.
test.each([
  ["run.json", (json) => manifestSchema.parse(json)],
  ["study.json", checkStudy],
  ["protocol.json", readProtocol],
])("every other key of %s is kept", (name, read) => {
  const stored = () => JSON.parse(textOf("other-keys.json"))[name];
  expect(read(stored())).toEqual(stored());
});

describe("a newer format is refused as such", () => {
  const NEWER = /format 2, and this version of timertrap reads up to format 1.*newer timertrap/s;
  const newer = (path) => textOf(path).replace(/("format": |"timertrap_log":)1/, "$12");

  test.each([
    ["run.json", "run/run.json"],
    ["protocol.json", "run/protocol.json"],
    ["threshold.json", "threshold-tasks.json"],
    ["episodes.jsonl", "run/episodes.jsonl"],
  ])("in %s", async (name, path) => {
    const { text } = await refusal({ "episodes.jsonl": textOf("run/episodes.jsonl"), [name]: newer(path) });
    expect(text).toContain(name);
    expect(text).toMatch(NEWER);
  });

  test.each(["study.json", "protocol.json"])("in a study's %s", async (name) => {
    const files = { "study.json": { format: 1, runs: ["garage.csv"] }, "garage.csv": textOf("study/garage.csv") };
    await expect(loadStudy({ ...files, [name]: newer(`study/${name}`) }).then(studySettings)).rejects.toThrow(NEWER);
  });
});
