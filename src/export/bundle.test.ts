import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { strFromU8 } from "fflate";
import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../sample-runs/catalogue";
import { loadRun } from "../load/load";
import { settingsOf } from "../protocol/settings-of";
import { makeRun } from "../run/testing/make-run";
import { bundleFiles } from "./bundle";
import { snapshot } from "./snapshot";
import { filesOf, folderFiles, reopen, reportOf } from "./testing/reopen";

const REAL = "../shared/real-runs";
const CASES = "../shared/cases";
const inside = (folder, suffix = "") =>
  existsSync(folder) ? readdirSync(folder).map((name) => `${folder}/${name}${suffix}`) : [];
const asItOpens = (run) => snapshot(run, settingsOf(run));

async function expectSurvival(run, compact) {
  const reopened = await reopen(asItOpens(run), compact);
  expect(reportOf(reopened)).toEqual(reportOf(run));
  const byLog = ({ episodes: { logOrder } }) => [...logOrder.keys()].sort((a, b) => logOrder[a] - logOrder[b]);
  expect(byLog(reopened)).toEqual(byLog(run));
  return reopened;
}

describe.each([
  ["CSV", false],
  ["Parquet", true],
])("a bundle in %s reopens to the same report and status", (_, compact) => {
  test.each([...SAMPLES.map(({ folder }) => `sample-runs/${folder}`), ...inside(REAL)])("%s", async (folder) => {
    await expectSurvival(await loadRun(folderFiles(folder)), compact);
  });

  test.skipIf(!existsSync(CASES))("every layout", async () => {
    const opensAtOnce = (folder) => {
      const { group, checks } = JSON.parse(readFileSync(`${folder}/../case.json`, "utf8"));
      return ["core", "layouts", "analysis", "alarms", "uncertainty"].includes(group) && !checks[0].refuse;
    };
    const folders = inside(CASES, "/run").filter((folder) => existsSync(folder) && opensAtOnce(folder));
    const { loadPaths } = await import("../node/read-paths");
    for (const folder of folders) await expectSurvival(await loadPaths([folder]), compact);
  });

  test("for any scores, names and definitions", async () => {
    const score = fc.oneof(fc.double(), fc.constantFrom(Number.NaN, Infinity, -Infinity, 0.1, 1));
    const name = fc.constantFrom(
      "007",
      "7",
      "a,b",
      'say "x"',
      "=1+1",
      "</script>",
      "__proto__",
      "課題",
      "two\nlines",
      "1.0",
    );
    const episode = fc.record({
      ...{
        task: name,
        stream: name,
        failed: fc.boolean(),
        split: fc.constantFrom("test", "test", "calibration", "train"),
      },
      samples: fc.array(fc.tuple(score, score), { minLength: 1, maxLength: 5 }),
      start: fc.constantFrom(0, 0.1, 1000),
      tail: fc.constantFrom(0, 0.3),
    });
    const definition = fc.record({
      column: fc.constantFrom("risk", "time", "duration", "task", "-x", "50%_x"),
      direction: fc.constantFrom("higher", "lower"),
      transform: fc.constantFrom(undefined, "cumsum", { sum: 2 }),
    });
    const property = fc.asyncProperty(
      fc.array(episode, { minLength: 2, maxLength: 12 }),
      definition,
      async (drawn, own) => {
        const episodes = drawn.map(({ samples, start, tail, ...facts }, i) => ({
          ...{ ...facts, ...(i === 0 && { split: "test" }) },
          times: samples.map((_, t) => start + t / 3),
          end: start + (samples.length - 1) / 3 + tail,
          onset: i % 2 ? start : undefined,
          scores: { [own.column]: samples.map(([value], t) => (i + t === 0 ? 1 : value)) },
          thresholds: { [own.column]: samples.map(([, value], t) => (i + t === 0 ? 1 : value)) },
        }));
        const run = makeRun(episodes, { monitors: [{ name: "m", threshold: `${own.column}_threshold`, ...own }] });
        const [before, after] = [run, await reopen(asItOpens(run), compact)].map((each) => reportOf(each));
        // A made run has not been through the loader's checks.
        expect({ ...after, notices: [] }).toEqual({ ...before, notices: [] });
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

const EPISODES = "episode,success\n1,1\n2,0\n";

test("monitors keep their own sample times, which a moving sum counts", async () => {
  const run = await loadRun(
    filesOf({
      "run.json": { format: 1, monitors: [{ name: "often" }, { name: "seldom", transform: { sum: 2 } }] },
      "episodes.csv": EPISODES,
      "often.csv": "episode,time,often,unused\n1,0,1,9\n1,1,2,8\n1,2,1,7\n2,0,3,6\n2,1,1,5\n2,2,1,4\n",
      "seldom.csv": "episode,time,seldom\n1,0,3\n1,2,3\n2,0,5\n2,2,0\n",
    }),
  );
  const files = bundleFiles(asItOpens(run), false);
  expect(strFromU8(files.get("steps.csv"))).toMatch(/^task,episode,time,often\nall,1,0,1\n/);
  // The success sums to 6 and the failure to 5. With a blank row between, the success would reach only 3.
  expect(reportOf(await expectSurvival(run, false)).monitors.seldom.ranking.auc).toBe(0);
});

test("one threshold column at two monitors' different times is refused, not garbled", async () => {
  const run = await loadRun(
    filesOf({
      "run.json": { format: 1, monitors: ["a", "b"].map((name) => ({ name, threshold: "limit" })) },
      "episodes.csv": "episode,success,limit\n1,1,2\n2,0,3\n",
      "a.csv": "episode,time,a\n1,0,1\n1,2,2\n2,0,3\n2,2,1\n",
      "b.csv": "episode,time,b\n1,1,3\n1,2,3\n2,1,5\n2,2,0\n",
    }),
  );
  expect(() => bundleFiles(asItOpens(run), false)).toThrow(/column "limit".*different times/);
});

test("a name that a spreadsheet would run is never written to CSV", async () => {
  const run = await loadRun(filesOf({ "log.csv": "task,episode,success,duration\n=1+1,1,1,3\n=1+1,2,0,5\n" }));
  expect([...bundleFiles(asItOpens(run), false).keys()]).toEqual(["episodes.parquet", "run.json"]);
  expect((await expectSurvival(run, false)).episodes.taskNames).toEqual(["=1+1"]);
});

describe("a bundle never looks better than its run", () => {
  const registered = () => folderFiles("sample-runs/registered");

  test("changed settings reopen as they were, and exploratory, through a second export too", async () => {
    const run = await loadRun(registered());
    const [task] = run.episodes.taskNames;
    const settings = { ...settingsOf(run), alpha: 0.3, tasks: [task], thresholds: { timer: 1 / 3 } };
    const twice = await reopen(asItOpens(await reopen(snapshot(run, settings))));
    expect(reportOf(twice)).toEqual(reportOf(run, settings));
    expect(reportOf(twice).protocol.status).toBe("exploratory");
  });

  test("a file that was left out stays a mismatch", async () => {
    const run = await loadRun([...registered(), ...filesOf({ "bad-day.csv": EPISODES })]);
    expect(reportOf(await expectSurvival(run, false)).protocol.status).toBe("mismatch");
  });

  test("an unsaved mapping becomes a mismatch, and cannot take the simulated label off", async () => {
    const { reading } = await loadRun(registered());
    const run = await loadRun(registered(), { manifest: { ...reading.manifest, clock: false, origin: "logged" } });
    expect(reportOf(run).protocol.status).toBe("exploratory");
    expect(reportOf(await reopen(asItOpens(run)))).toMatchObject({
      origin: "simulated",
      protocol: { status: "mismatch" },
    });
  });

  test("unsaved onset edits go along, and still mark lead time", async () => {
    const run = await loadRun(filesOf({ "log.csv": "episode,success,duration\n=a,1,3\n=b,0,9\n" }));
    const edit = { task: "all", episode: "=b", stream: "all", split: "test", review: "edited", onset: 5 };
    const settings = { ...settingsOf(run), thresholds: { timer: 3 }, onsetEdits: [edit] };
    const { monitors, protocol } = reportOf(await reopen(snapshot(run, settings)));
    expect([monitors.timer.lead.median, protocol.leadExploratory]).toEqual([2, true]);
  });
});
