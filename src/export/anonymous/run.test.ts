import fc from "fast-check";
import { strFromU8 } from "fflate";
import { expect, test } from "vitest";
import { loadRun } from "../../load/load";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { seeded } from "../../metrics/testing/runs";
import { lockProtocol } from "../../protocol/lock";
import { settingsOf } from "../../protocol/settings-of";
import { startRun } from "../../protocol/start";
import { LOCKED_AT, OPENED_AT } from "../../protocol/testing/registered-run";
import { load } from "../../run/testing/load-files";
import { verifyRun } from "../../verify/verify";
import { bundleFiles } from "../bundle";
import { snapshot } from "../snapshot";
import { filesOf, reopen, reportOf } from "../testing/reopen";
import { anonymousProtocol } from "./keys";
import { shownNames } from "./names";
import { anonymous, namesIn } from "./run";

/** Every secret has "ada" in it. Each episode is a file, known by its path. */
function revealingRun({ saved = {}, extra = {} } = {}) {
  const stream = "/home/ada/robot";
  const logs = Array.from({ length: 24 }, (_, i) => {
    const rows = [0, 1, 2, 3]
      .slice(0, i % 3 ? 3 : 4)
      .map((t) => `${stream},${i % 3 ? 1 : 0},${t},${Math.sin(i + t * i)}`);
    return [`ada_pick_${i}.csv`, ["stream,success,time,risk", ...rows].join("\n")];
  });
  const manifest = {
    $schema: "https://ada.example/schema.json",
    format: 1,
    name: "Ada's arm",
    origin: "simulated",
    source: "https://ada.example",
    licence: "(c) Ada",
    description: "By Ada.",
    files: logs.map(([path]) => path),
    derive: [{ from: "$file", pattern: "ada_{task}_{n}" }],
    monitors: [{ name: "risk" }],
    claims: [{ monitor: "timer", metric: "auc", task: "pick", value: "0.500" }],
  };
  const draft = { format: 1, rule: "band", holdOut: { share: 0.7, seed: 1 }, alpha: 0.4, streams: [stream] };
  const protocol = lockProtocol({ ...draft, registration: "https://ada.example/plan" }, manifest, LOCKED_AT);
  const own = { "run.json": { ...startRun(manifest, protocol, OPENED_AT), ...saved }, "protocol.json": protocol };
  return loadRun(filesOf({ ...Object.fromEntries(logs), ...own, "ada-notes.txt": "notes", ...extra }));
}

test.each([
  ["registered", {}],
  ["mismatch", { extra: { "ada_pick_99.csv": "success,time,risk\n1,0,0\n" } }],
  ["mismatch", { saved: { derive: [{ from: "$file", pattern: "ada_{task}_{other}" }] } }],
  ["mismatch", { saved: { protocolDigest: "sha256:ada" } }],
  ["unregistered", { saved: { protocolDigest: undefined } }],
])("an anonymous export keeps its figures and the status %s, and no secret (%#)", async (status, variation) => {
  const run = await revealingRun(variation);
  const blind = anonymous(snapshot(run, settingsOf(run)), [{ kind: "task", name: "pick", to: "pick" }]);
  for (const bytes of bundleFiles(blind, false).values()) {
    expect(strFromU8(bytes).replace(/sha256:[0-9a-f]{64}/, "")).not.toMatch(/ada/i);
  }
  const reopened = await reopen(blind);
  const [before, after] = [reportOf(run), reportOf(reopened)];
  expect([before.protocol.status, after.protocol.status]).toEqual([status, status]);
  expect(after).toMatchObject({ monitors: before.monitors, counts: before.counts, origin: "simulated" });
  expect(after).toMatchObject({ taskNames: ["pick"], streams: ["stream 1"] });
  expect(after.protocol.digest).not.toBe(before.protocol.digest);
  expect(verifyRun(reopened).claims[0].reproduces).toBe(true);
});

test("a key that is not listed is left out, wherever it stands", async () => {
  const run = await revealingRun();
  const added = { later: "ada" };
  const manifest = { ...run.manifest, ...added, monitors: [{ name: "risk", ...added }] };
  const notices = ["warning", "note"].map((level) => ({ code: "ada", level, message: "ada" }));
  const episodes = { ...run.episodes, ...added };
  const copy = anonymous({
    run: { ...run, ...added, manifest, savedManifest: manifest, episodes, notices },
    settings: { ...settingsOf(run), ...added },
  });
  expect(JSON.stringify([copy, anonymousProtocol({ ...run.protocol, ...added }, copy.rename)])).not.toMatch(/ada"/);
  expect(copy.run.notices.filter(({ level }) => level === "warning")).toHaveLength(1);
});

test("a doubt that was taken as it is stays a warning, in other words", async () => {
  const rows = Array.from({ length: 80 }, (_, e) => [e, e % 2 ? "ada" : "bob", e % 2 || e % 10 === 0 ? 1 : 0, e % 7]);
  const samples = rows.flatMap(([e, who, ok, k]) => [0, 1, 2].map((t) => `lift,${e},${who},${ok},${t},${ok + t * k}`));
  const log = ["task,episode,ada_mode,success,time,risk", ...samples].join("\n");
  const run = await load({ "log.csv": log }, { asIs: ["along ada_mode"] });
  for (const source of [run, await reopen({ run, settings: settingsOf(run) })]) {
    const { notices } = await reopen(anonymous({ run: source, settings: settingsOf(source) }));
    expect(notices.map(({ level, message }) => `${level}: ${message}`)).toEqual([
      expect.stringMatching(/^warning: Within a task, the failure rate differs along another column.*author answered/),
    ]);
  }
});

test("an unsaved mapping stays exploratory in a table", async () => {
  const saved = await revealingRun();
  const run = { ...saved, manifest: { ...saved.manifest, timeLimit: 9 } };
  const copy = anonymous({ run, settings: settingsOf(run) });
  expect(reportOf(copy.run, copy.settings).protocol.status).toBe("exploratory");
});

test("whatever order new names sort in, the same episodes are held out and shape the band", async () => {
  const random = seeded(7);
  const rows = Array.from({ length: 120 }, (_, e) =>
    [0, 1, 2, 3].map((t) => `${"abc"[e % 3]},${"xy"[e % 2]},id${e},${Number(e % 5 > 0)},${t},${random.normal()}`),
  );
  const run = await load({ "log.csv": ["task,stream,episode,success,time,risk", ...rows.flat()].join("\n") });
  const settings = { ...settingsOf(run), rule: "band", alpha: 0.3, holdOut: { share: 0.6, seed: 3 } };
  const alarmsOf = (one) => reportOf(one, settings).monitors.risk.alarms;
  const names = fc.uniqueArray(fc.stringMatching(/^[a-k][a-z0-9 ]{0,3}z$/), {
    minLength: 5,
    maxLength: 5,
    selector: (name) => name.replaceAll(" ", ""),
  });
  const property = fc.asyncProperty(names, fc.boolean(), async (to, compact) => {
    const renaming = [..."abcxy"].map((name, i) => ({ kind: i < 3 ? "task" : "stream", name, to: to[i] }));
    const copy = await reopen(anonymous({ run, settings }, renaming), compact);
    expect(copy.episodes.taskNames).toEqual(to.slice(0, 3));
    expect(alarmsOf(copy)).toEqual(alarmsOf(run));
  });
  await fc.assert(property, { seed: 17, numRuns: 12 });
});

test.each([
  ["stream", { "robot=ada/log.csv": "", "robot=bob/log.csv": "" }, { columns: { stream: "robot" } }],
  ["task", { "task=ada/log.csv": "", "task=bob/log.csv": "" }, {}],
  ["task", { "ada.csv": "", "bob.csv": "3,1,0,1\n" }, {}],
  ["monitor", { "ada.csv": "", "bob.csv": "" }, { derive: [{ from: "$file", pattern: "{monitor}" }] }],
])("a %s that is named after a file or folder is withheld, also from a bundle (%#)", async (kind, files, manifest) => {
  const logOf = (more, k) =>
    `episode,success,time,risk\n1,1,0,${k}\n1,1,1,4\n2,0,0,2\n2,0,1,${k + 5}\n2,0,2,1\n${more}`;
  const logs = Object.entries(files).map(([path, more], k) => [path, logOf(more, k)]);
  const run = await load(Object.fromEntries(logs), manifest);
  for (const source of [run, await reopen({ run, settings: settingsOf(run) })]) {
    const shown = shownNames(namesIn(source), []).filter((one) => one.kind === kind);
    expect(shown.map(({ name, shownAs }) => [name, shownAs])).toEqual([
      ["ada", `${kind} 1`],
      ["bob", `${kind} 2`],
    ]);
  }
});

test("a bundle that does not say where its names came from, as those of 0.1.0, still has its files' withheld", async () => {
  const bundle = await reopen(snapshot(await revealingRun(), DEFAULT_SETTINGS));
  const notices = [{ code: "open-question", level: "warning", message: "ada_pick_3.csv is odd." }];
  const manifest = { ...bundle.manifest, exported: { audited: true, notices } };
  const { run } = anonymous({ run: { ...bundle, manifest, notices }, settings: DEFAULT_SETTINGS });
  expect(run.episodes.taskNames).toEqual(["task 1"]);
  expect(run.notices[0]).toMatchObject({ level: "warning", message: expect.stringMatching(/^The audit doubted/) });
});
