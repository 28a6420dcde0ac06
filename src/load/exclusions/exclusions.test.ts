import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anonymous } from "../../export/anonymous/run";
import { siteFiles, siteRun } from "../../export/site";
import { snapshot } from "../../export/snapshot";
import { studyBundleFiles, studySnapshot } from "../../export/study-bundle";
import { filesOf, reopen, reportOf } from "../../export/testing/reopen";
import { zip } from "../../export/zip";
import { lockProtocol } from "../../protocol/lock";
import { planProgress } from "../../protocol/progress";
import { settingsOf } from "../../protocol/settings-of";
import { startRun } from "../../protocol/start";
import { LOCKED_AT, OPENED_AT } from "../../protocol/testing/registered-run";
import { describeTest } from "../../report/primary-test";
import { describeStatus } from "../../report/provenance";
import { exclusionsTable } from "../../run/exclusions";
import { StudyLoader } from "../../study/loader";
import { studySettings } from "../../study/settings";
import { startStudy } from "../../study/start";
import { studyOfRun } from "../../study/study";
import { studyTable } from "../../study/table";
import { verifyStudy } from "../../verify/study";
import { verifyRun } from "../../verify/verify";
import { loadRun } from "../load";

/** Two tasks of 12 episodes with ids 00 to 11. The last four fail, and peak above every success but lift's 10 and 11. */
function steps(isLeftOut = () => false, outcome = (_, failed) => Number(!failed)) {
  const rows = ["lift", "push"].flatMap((task) =>
    Array.from({ length: 12 }, (_, i) => ({ task, i, id: `${i}`.padStart(2, "0") }))
      .filter(({ id }) => !isLeftOut(`${task}/${id}`))
      .flatMap(({ i, id }) => {
        const peak = task === "lift" && i >= 10 ? -i : i + Number(task === "push") / 7;
        return [-20, peak, -21].map((risk, time) => [task, id, outcome(`${task}/${id}`, i >= 8), time, risk].join());
      }),
  );
  return `task,episode,success,time,risk\n${rows.join("\n")}\n`;
}

const PLAN = { format: 1, tasks: ["lift", "push"], episodesPerTask: 12 };
const protocol = lockProtocol({ ...PLAN, primary: { monitor: "risk" } }, null, LOCKED_AT);
const OWN = { "protocol.json": protocol, "run.json": startRun({ format: 1 }, protocol, OPENED_AT) };
const open = (exclusions, log = steps(), more = {}) =>
  loadRun(filesOf({ ...OWN, "steps.csv": log, ...(exclusions && { "exclusions.csv": exclusions }), ...more }));
const list = (...rows) => ["task,episode,reason", ...rows].join("\n");
const SPOILED = list("lift,10,emergency stop", "lift,11,bad reset");

test("a lost episode is a mismatch until it is declared", async () => {
  const log = steps((name) => name === "push/03");
  const undeclared = await open(null, log);
  expect(verifyRun(undeclared).protocol.mismatches).toEqual([expect.stringMatching(/"push" has 11.*exclusions.csv/)]);
  expect(planProgress(undeclared)).toEqual({ done: 23, planned: 24, complete: false });
  const run = await open(list("push,03,power cut"), log);
  const verified = verifyRun(run);
  expect(describeStatus(verified.protocol)).toMatch(/^registered, 1 declared exclusion \(/);
  expect(verified.protocol.exclusions).toMatchObject([{ episode: "03", reason: "power cut", logged: false }]);
  expect(verified.primary.withExcluded).toBeNull();
  expect(planProgress(run)).toEqual({ done: 24, planned: 24, complete: true });
});

test("an exclusion buys no extra episode", async () => {
  const { mismatches } = verifyRun(await open("task,episode,reason,lost\npush,99,power cut,yes")).protocol;
  expect(mismatches).toEqual([expect.stringMatching(/"push" has 13/)]);
});

test("spoiled episodes leave every figure, and the primary test is given both ways", async () => {
  const run = await open(SPOILED);
  const cleared = await open(
    null,
    steps((name) => ["lift/10", "lift/11"].includes(name)),
  );
  const figures = (own) =>
    Object.values(reportOf(own).monitors).map(({ ranking, alarms, timing }) => [ranking, alarms, timing]);
  expect(figures(run)).toEqual(figures(cleared));
  const { primary } = verifyRun(run);
  // All 48 pairs are won without them, and 48 of 64 with them.
  expect(primary).toMatchObject({
    verdict: "better",
    comparison: { difference: 0.5 },
    withExcluded: { verdict: "no difference shown", comparison: { difference: 0.25 } },
  });
  expect(describeTest(primary)).toMatch(/counted: no difference shown.* The verdict depends on the exclusions\.$/);
  expect(studyTable(studyOfRun(run), settingsOf(run)).primaryTest).toBe(describeTest(primary));
  const site = siteFiles([siteRun(snapshot(run, settingsOf(run)))], { script: "", style: "" });
  expect(new TextDecoder().decode(site.get("index.html"))).toContain("The verdict depends on the exclusions.");
});

test("an episode that the log gives no outcome opens once it is declared", async () => {
  const log = steps(undefined, (name, failed) => (name === "lift/04" ? "" : Number(!failed)));
  await expect(open(null, log)).rejects.toThrow(/no outcome for episode "04".*exclusions.csv/);
  const { protocol } = verifyRun(await open(list("lift,04,emergency stop"), log));
  expect(protocol).toMatchObject({ status: "registered", exclusions: [{ logged: false }] });
});

test.each([
  ["semicolons, capitals and a mark of order", "\ufeffTask;Episode;Reason\r\nlift;10;a, b\r\n;;\r\nlift;11;c\r\n"],
  ["a title and other names", "Lab notes\n\ntask_name,Episode ID,Why,date\nlift,10,a,Monday\n lift , 11 ,b,\n"],
  ["a row twice", list("lift,10,a", "lift,11,b", "lift,10,c")],
])("it is read with %s", async (_, text) => {
  expect((await open(text)).exclusions.map(({ task, episode }) => `${task}/${episode}`)).toEqual([
    "lift/10",
    "lift/11",
  ]);
});

test("lists add up, under a browser's name and from outside the folder or zip", async () => {
  const inner = { ...OWN, "steps.csv": steps(), "exclusions.csv": list("lift,10,a") };
  const added = filesOf({ "exclusions (1).csv": list("lift,11,b") });
  const inFolder = filesOf(inner).map(({ path, blob }) => ({ path: `my-run/${path}`, blob }));
  const bytes = await Promise.all(
    filesOf(inner).map(async ({ path, blob }) => [path, new Uint8Array(await blob.arrayBuffer())]),
  );
  for (const files of [inFolder, [{ path: "run.zip", blob: new Blob([zip(new Map(bytes))]) }]]) {
    expect(describeStatus(verifyRun(await loadRun([...files, ...added])).protocol)).toMatch(/^registered, 2 declared/);
  }
});

test.each([
  [list("lift,3,a"), /line 2: There is no episode "3", but there is "03"/],
  [list("lift,3.0E+00,a"), /no episode "3.0E\+00", but there is "03"/],
  [list("push.,03,a"), /no task "push.", but there is "push"/],
  [list("Lift,03,a"), /no task "Lift", but there is "lift"/],
  [list("lfit,03,a"), /line 2: There is no task "lfit", only "lift", "push"/],
  [list("lift,30,a"), /line 2: No log has the test episode "30" of the task "lift".*column "lost"/],
  ["episode,reason\n03,a", /ids repeat from one task to the next/],
  [list("lift,03,"), /line 2: The row gives no reason/],
  [list("lift,,a"), /names no episode/],
  ["task,episode\nlift,03", /no column "reason"/],
  ["task,episode,split,reason\nlift,03,tset,a", /"tset" is no split/],
  ["suite,task,episode,reason\nother,lift,03,a", /line 2: The row is for the benchmark "other".*whole study/],
  ["seed,task,episode,reason\n,lift,03,a\n1,lift,04,b", /line 3: The row is for the repeat "1"/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});

test("with no plan, an episode is lost only if its row says so, and a bundle says it again", async () => {
  const unplanned = (text, options?) => loadRun(filesOf({ "steps.csv": steps(), "exclusions.csv": text }), options);
  await expect(unplanned(list("push,12,power cut"))).rejects.toThrow(/No log has the test episode "12"/);
  const watched = await unplanned(list("push,12,power cut"), { growing: new Set() });
  expect([watched.exclusions, watched.notices.map(({ code }) => code)]).toEqual([[], ["exclusions-unmatched"]]);
  const run = await unplanned("task,episode,reason,lost\npush,12,power cut,yes");
  const { exclusions } = verifyRun(await reopen(snapshot(run, settingsOf(run)))).protocol;
  expect(exclusions).toMatchObject([{ episode: "12", logged: false }]);
});

test.each(["exclusion.csv", "excluded.csv", "exclusions.csv.txt", "exclusions.xlsx"])(
  "%s is told to be no list",
  async (path) => {
    const run = await loadRun(filesOf({ "steps.csv": steps(), [path]: SPOILED }));
    expect(run.notices).toContainEqual(
      expect.objectContaining({ level: "warning", message: expect.stringContaining(`${path}: this excludes no`) }),
    );
  },
);

describe("exports", () => {
  const log = steps((name) => name === "push/03");
  const verifiedOf = (run) => JSON.parse(JSON.stringify(verifyRun(run)));

  test("a bundle keeps them, whatever a reason holds", async () => {
    const reason = fc.stringMatching(/^[=+'"@a-zé-][a-z,;"\n ]{0,12}[a-z]$/).filter((text) => text.length > 4);
    const property = fc.asyncProperty(reason, fc.boolean(), async (reason, compact) => {
      const rows = ["lift/10", "push/03"].map((name) => ({ task: name.slice(0, 4), episode: name.slice(5), reason }));
      const run = await open(exclusionsTable(rows.map((row) => ({ ...row, logged: true }))), log);
      expect(run.exclusions).toMatchObject(rows);
      expect(verifiedOf(await reopen(snapshot(run, settingsOf(run)), compact))).toEqual(verifiedOf(run));
    });
    await fc.assert(property, { seed: 17, numRuns: 8 });
  });

  test("an anonymous one keeps the status and both tests", async () => {
    const run = await open(`${SPOILED}\npush,03,lost`, log);
    const { protocol, primary } = verifiedOf(await reopen(anonymous(snapshot(run, settingsOf(run)))));
    expect([protocol.status, protocol.exclusions.map(({ logged }) => logged)]).toEqual([
      "registered",
      [true, true, false],
    ]);
    expect(primary).toEqual(verifiedOf(run).primary);
  });
});

describe("in a study", () => {
  const study = { benchmarks: ["a", "b"], methods: [{ name: "ours" }, { name: "base" }], primary: { method: "ours" } };
  const planned = {
    "study.json": { format: 1, runs: ["{benchmark}/{method}.csv"] },
    "protocol.json": lockProtocol({ ...PLAN, study }, null, LOCKED_AT),
  };
  async function load(files) {
    const loader = new StudyLoader(files);
    return loader.load(await loader.plan());
  }

  test.each([
    ["benchmark", "a", [["lift"], []], /^$/],
    ["benchmark", "c", [[], []], /line 2: There is no benchmark "c", only "a", "b"/],
    ["task_suite", "A", [["lift"], []], /b.csv.*line 2: The column "task_suite" seems to name other runs/],
    ["operator", "Ada", [["lift"], ["lift"]], /^$/],
    ["repeat", "1", [[], []], /line 2: The row is for the repeat "1", but no run here/],
  ])("a row for the %s %s, where files name the benchmarks", async (label, name, excluded, warned) => {
    const opened = await load(
      filesOf({
        "study.json": { format: 1, runs: ["a.csv", "b.csv"] },
        "a.csv": steps(),
        "b.csv": steps(),
        "exclusions.csv": `${label},task,episode,reason\n${name},lift,10,x`,
      }),
    );
    expect([...opened.runs.values()].map(({ exclusions }) => exclusions.map(({ task }) => task))).toEqual(excluded);
    expect(
      verifyStudy(opened)
        .notices.filter(({ code }) => code === "exclusions-unmatched")
        .map(({ message }) => message)
        .join(),
    ).toMatch(warned);
  });

  test.each([
    ["run", "seed1", [1, 0, 1, 0], true],
    ["run", "1", [1, 0, 1, 0], true],
    ["run", "Base-Seed02", [0, 1, 0, 0], true],
    ["log", "/data/results/libero_10/ours_seed1.csv", [0, 0, 1, 0], true],
    ["seed,run", "1,ours_seed1", [0, 0, 1, 0], true],
    ["method,seed,run", "ours,1,ours_seed1", [0, 0, 1, 0], false],
    ["seed,attempt", "1,2", [1, 0, 1, 0], false],
    ["", "1", [1, 1, 1, 1], false],
    ["", "ours", [0, 0, 1, 1], true],
    ["trial", "seed2", [0, 1, 0, 1], true],
    ["trial", "2", [0, 1, 0, 1], true],
    ["suite,policy", "libero_10,ours", [0, 0, 1, 1], true],
    ["method,variant", "ours,ours_seed2", [0, 0, 0, 1], true],
    ["comment", "seed 1", [1, 0, 1, 0], true],
    ["task_id,Episode Index", "1,2", [1, 1, 1, 1], false],
    ["scene", "libero_10", [1, 1, 1, 1], false],
    ["date,remark", "2026-01-02,the base slid", [1, 1, 1, 1], false],
  ])("a row whose %s is %s is never applied to more runs than it names", async (columns, cells, excluded, isWarned) => {
    const names = ["base_seed1", "base_seed2", "ours_seed1", "ours_seed2"];
    const opened = await load(
      filesOf({
        "study.json": { format: 1, runs: ["{benchmark}/{method}_seed{repeat}.csv"] },
        ...Object.fromEntries(names.map((name) => [`libero_10/${name}.csv`, steps()])),
        "exclusions.csv": `${columns},task,episode,reason\n${cells},lift,10,x`,
      }),
    );
    expect(names.map((name) => opened.runs.get(`libero_10/${name}.csv`).exclusions.length)).toEqual(excluded);
    expect(verifyStudy(opened).notices.some(({ code }) => code === "exclusions-unmatched")).toBe(isWarned);
  });

  test("a row's label makes a study of files that would open as one run, if one of them has it", async () => {
    const logs = {
      "a.csv": steps(),
      "b.csv": steps()
        .replace(/^(?=lift|push)/gm, "other ")
        .replaceAll(",-20", ",-19"),
    };
    const drop = (name) => {
      const files = filesOf({ ...logs, "exclusions.csv": `benchmark,task,episode,reason\n${name},lift,10,x` });
      return new StudyLoader(files).planOrRun(() => loadRun(files));
    };
    expect((await drop("")).episodes.count).toBe(48);
    expect((await drop("a")).runs).toHaveLength(2);
    expect((await drop("c")).problems).toMatchObject([{ file: "exclusions.csv", place: "line 2" }]);
  });

  test.each([
    { "a/exclusions.csv": SPOILED },
    { "exclusions.csv": "benchmark,task,episode,reason\na,lift,10,x\na,lift,11,y" },
    { "exclusions.csv": "Suite,task,episode,reason\na,lift,10,x\na,lift,11,y" },
    { "exclusions.csv": "benchmark,task,episode,reason\na,lift,10,x", "a/exclusions.csv": list("lift,11,y") },
  ])("%j holds for one benchmark's runs, also once exported", async (lists) => {
    const logs = Object.fromEntries(["a/ours", "a/base", "b/ours", "b/base"].map((name) => [`${name}.csv`, steps()]));
    const started = await startStudy(filesOf(planned), OPENED_AT);
    const opened = await load(filesOf({ ...planned, ...logs, ...lists, "study.json": started }));
    const bundle = studyBundleFiles(studySnapshot(opened, studySettings(opened)), false);
    const reopened = await load([...bundle].map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })));
    for (const { protocol, primary } of [opened, reopened].map(verifyStudy)) {
      expect(describeStatus(protocol)).toMatch(/^registered, 2 declared exclusions/);
      expect(protocol.exclusions).toMatchObject([{ benchmark: "a" }, { benchmark: "a" }]);
      expect([primary.comparison.difference, primary.withExcluded.comparison.difference]).toEqual([0.375, 0.25]);
    }
  });
});
