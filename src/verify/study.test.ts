import { expect, test } from "vitest";
import { studyBundleFiles, studySnapshot } from "../export/study-bundle";
import { lockProtocol } from "../protocol/lock";
import { filesOf } from "../run/testing/load-files";
import { compareMethods } from "../study/comparison";
import { studySettings } from "../study/settings";
import { startStudy } from "../study/start";
import { studyTable } from "../study/table";
import { loadStudy, log } from "../study/testing/studies";
import { verifyStudy } from "./study";

const [LOCKED, OPENED] = [new Date("2028-01-01T09:00:00Z"), new Date("2028-01-02T09:00:00Z")];
const PLAN = {
  benchmarks: ["a", "b"],
  methods: [{ name: "ours", repeats: [0, 1] }, { name: "base" }],
  primary: { method: "ours", against: "base" },
};
const PLANNED = {
  "study.json": { format: 1, runs: ["{benchmark}/{method}_s{repeat}.csv", "{benchmark}/{method}.csv"] },
  "protocol.json": lockProtocol({ format: 1, alpha: 0.3, study: PLAN }, null, LOCKED),
};
const LOGS = Object.fromEntries(
  ["a", "b"].flatMap((name, b) => [
    [`${name}/base.csv`, log(b + 1, 9, { score: 0 })],
    ...[0, 1].map((k) => [`${name}/ours_s${k}.csv`, log(b + 1, k, { score: 9 })]),
  ]),
);

async function registered(changes = {}, more = {}) {
  const manifest = { ...(await startStudy(filesOf(PLANNED), OPENED)), ...more };
  const all = Object.entries({ ...PLANNED, ...LOGS, "study.json": manifest, ...changes });
  return loadStudy(Object.fromEntries(all.filter(([, content]) => content !== null)));
}

test("a study that keeps its plan is registered, and its primary test gets a verdict", async () => {
  const study = await registered({ "a/later.csv": log(1, 5) });
  const settings = studySettings(study);
  expect(verifyStudy(study)).toMatchObject({
    protocol: { status: "registered", unregisteredMonitors: ["later"], settings: { alpha: 0.3 } },
    primary: { monitor: "ours", against: "base", verdict: "better" },
  });
  expect(compareMethods(study, settings, { first: "ours", second: "base" }).overall).toMatchObject({
    registered: true,
    adjustedOver: 1,
  });
  const changed = studyTable(study, { ...settings, window: "time:1" });
  expect([changed.protocol.status, changed.primaryTest]).toEqual([
    "exploratory",
    studyTable(study, settings).primaryTest,
  ]);
});

test.each([
  ["a seed is dropped", { "b/ours_s1.csv": null }, /Planned repeats of "ours" on "b" are missing: "1"/],
  ["a seed is added", { "b/ours_s2.csv": log(2, 2) }, /repeats of "ours" on "b" that were not planned: "2"/],
  [
    "a benchmark is dropped",
    { "b/ours_s0.csv": null, "b/ours_s1.csv": null, "b/base.csv": null },
    /Planned benchmarks are missing: "b"/,
  ],
  ["a log is kept aside", { "old/a/ours.csv": log(1, 7) }, /leaves out logs/],
  ["a run is refused", { "a/more.csv": "task,episode\n1" }, /Runs were refused: "a\/more.csv"/],
  [
    "the logs are read otherwise",
    { "run.json": { format: 1, columns: { split: null } } },
    /columns.split\) is switched off/,
  ],
  [
    "the protocol is edited",
    { "protocol.json": { ...PLANNED["protocol.json"], alpha: 0.2 } },
    /not the one that the study cites/,
  ],
  [
    "the protocol is edited to a bad value",
    { "protocol.json": { ...PLANNED["protocol.json"], alpha: 2 } },
    /was edited/,
  ],
  ["the protocol is no longer JSON", { "protocol.json": "{" }, /was edited/],
  [
    "the protocol is edited to name no monitor",
    { "protocol.json": { ...PLANNED["protocol.json"], thresholds: { nobody: 1 } } },
    /not the one that the study cites/,
  ],
  ["the protocol is gone", { "protocol.json": null }, /has no protocol.json/],
])("it is a mismatch if %s, and stays one when exported", async (_, changes, wording) => {
  const study = await registered(changes);
  const { protocol, primary } = verifyStudy(study);
  expect([protocol.status, protocol.mismatches.join(), primary?.verdict ?? null]).toEqual([
    "mismatch",
    expect.stringMatching(wording),
    null,
  ]);
  const files = studyBundleFiles(studySnapshot(study, studySettings(study), []), false);
  expect(verifyStudy(await loadStudy(Object.fromEntries(files))).protocol.status).toBe("mismatch");
});

test("a monitor that was turned round after the lock gets no verdict, exported or not", async () => {
  const study = await registered({ "run.json": { format: 1, monitors: [{ name: "score", direction: "lower" }] } });
  const reopened = await loadStudy(
    Object.fromEntries(studyBundleFiles(studySnapshot(study, studySettings(study)), false)),
  );
  for (const one of [study, reopened])
    expect(verifyStudy(one).primary).toMatchObject({ verdict: null, reason: expect.stringMatching(/does not define/) });
});

test.each([false, true])("an exported study stays registered (anonymous: %s)", async (isAnonymous) => {
  const study = await registered();
  const files = studyBundleFiles(studySnapshot(study, studySettings(study), isAnonymous ? [] : null), false);
  expect(verifyStudy(await loadStudy(Object.fromEntries(files)))).toMatchObject({
    protocol: { status: "registered" },
    primary: { verdict: "better" },
  });
});

test("a study starts beside calibration logs, and not once it has test episodes", async () => {
  const calibration = log(1).replace(/^.*,test,.*\n/gm, "");
  expect(await startStudy(filesOf({ ...PLANNED, "a/base.csv": calibration }), OPENED)).toMatchObject({
    openedAt: "2028-01-02T09:00:00Z",
  });
  await expect(
    startStudy(filesOf({ ...PLANNED, "a/base.csv": calibration, "aside/x/y.csv": log(1) }), OPENED),
  ).rejects.toThrow(/already holds test episodes/);
  await expect(
    startStudy(filesOf({ ...PLANNED, "protocol.json": lockProtocol({ format: 1 }, null, LOCKED) }), OPENED),
  ).rejects.toThrow(/plans no table/);
});

test("claims name cells and means", async () => {
  // Failures score nine deviations higher, so every pair is won.
  const claims = [
    { method: "ours", benchmark: "a", metric: "auc", value: "1.000" },
    { method: "ours", metric: "caughtRate", value: "1.00" },
    { method: "ours", benchmark: "a", metric: "auc", value: "0.9" },
    { method: "theirs", metric: "auc", value: "0.5" },
    { method: "ours", benchmark: "b", metric: "auc", value: "1.0" },
  ];
  const checked = verifyStudy(await registered({ "b/ours_s1.csv": null }, { claims })).claims;
  expect(checked.map(({ reproduces, reason }) => [reproduces, reason])).toEqual([
    [true, null],
    [false, "A cell of the mean lacks a repeat."],
    [false, null],
    [false, 'The study has no method "theirs".'],
    [false, "The cell lacks repeat 1."],
  ]);
  expect(verifyStudy(await registered({}, { claims })).claims[1].reproduces).toBe(true);
});
