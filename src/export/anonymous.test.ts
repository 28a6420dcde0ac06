import { strFromU8 } from "fflate";
import { expect, test } from "vitest";
import { loadRun } from "../load/load";
import { lockProtocol } from "../protocol/lock";
import { settingsOf } from "../protocol/settings-of";
import { startRun } from "../protocol/start";
import { LOCKED_AT, OPENED_AT } from "../protocol/testing/registered-run";
import { makeRun } from "../run/testing/make-run";
import { verifyRun } from "../verify/verify";
import { anonymous } from "./anonymous";
import { bundleFiles } from "./bundle";
import { snapshot } from "./snapshot";
import { filesOf, reopen, reportOf } from "./testing/reopen";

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
  const blind = anonymous(snapshot(run, settingsOf(run)));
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

test.each([
  ["runs/ada/seed0", true],
  ["ckpt=/home/ada/x", true],
  ["0 / data\\ada.bddl", true],
  ["ada/", true],
  ["0 / async / 4", false],
  ["fill 1/2 cup", false],
])("the task and stream name %s is hidden: %s", (name, hidden) => {
  const run = makeRun([true, false].map((failed) => ({ task: name, stream: name, failed, end: 1 })));
  const { taskNames, streamNames } = anonymous({ run, settings: settingsOf(run) }).run.episodes;
  expect([...taskNames, ...streamNames]).toEqual(hidden ? ["task 1", "stream 1"] : [name, name]);
});
