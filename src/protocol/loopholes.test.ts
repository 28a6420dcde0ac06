import { beforeAll, describe, expect, test } from "vitest";
import { anonymous } from "../export/anonymous/run";
import { snapshot } from "../export/snapshot";
import { filesOf, reopen } from "../export/testing/reopen";
import { loadRun } from "../load/load";
import { startFiles } from "../load/start";
import { verifyRun } from "../verify/verify";
import { digestOf } from "./digest";
import { lockProtocol } from "./lock";
import { settingsOf } from "./settings-of";
import { startRun } from "./start";
import { LOCKED_AT, OPENED_AT, registeredRun } from "./testing/registered-run";

const steps = (split) =>
  `episode,split,success,time,risk\n0,${split},1,0,0.1\n0,${split},1,1,0.2\n1,${split},0,0,0.3\n1,${split},0,1,0.9\n`;
const manifest = { format: 1, sensors: ["arm.csv"] };
const protocol = lockProtocol({ format: 1 }, manifest, LOCKED_AT);

test.each([
  [{}, "better"],
  [{ column: "probe", direction: "higher" }, "better"],
  [{ direction: "lower" }, null],
  [{ transform: "cumsum" }, null],
])("a primary monitor that only run.json defines, as %j, gets the verdict %s", (definition, verdict) => {
  const file = { monitors: [] };
  const protocolDigest = digestOf(registeredRun({ file }).protocol);
  const saved = { protocolDigest, monitors: [{ name: "probe", ...definition }] };
  const verified = verifyRun(registeredRun({ file, saved }));
  expect(verified.protocol.status).toBe("registered");
  expect(verified.primary).toMatchObject({ verdict, reason: verdict ? null : expect.stringMatching(/not define/) });
});

describe("a registered bundle with sensors", () => {
  const own = { "run.json": startRun(manifest, protocol, OPENED_AT), "protocol.json": protocol };
  const arm = "episode,time,hand_z,object_z\n1,0,0.1,0.2\n1,1,0.1,0.3\n";
  let bundle = null;
  beforeAll(async () => {
    const run = await loadRun(filesOf({ ...own, "steps.csv": steps("test"), "arm.csv": arm }));
    bundle = await reopen(snapshot(run, settingsOf(run)), false);
  });

  test.each([
    [{}, "registered"],
    [{ sensors: [{ file: "sensors.csv", columns: {} }] }, "registered"],
    [{ sensors: [{ file: "sensors.csv", columns: { hand_z: "object_z" } }] }, "mismatch"],
    [{ sensors: [] }, "mismatch"],
    [{ timeLimit: 1 }, "mismatch"],
  ])("saved with %j is %s", (change, status) => {
    const saved = { ...bundle.savedManifest, ...change };
    expect(verifyRun({ ...bundle, manifest: saved, savedManifest: saved }).protocol.status).toBe(status);
  });

  test("stays so when it is exported anonymously", async () => {
    const blind = await reopen(anonymous(snapshot(bundle, settingsOf(bundle))), false);
    expect(verifyRun(blind).protocol.status).toBe("registered");
  });
});

test.each([manifest, { format: 1 }])("a run of %j starts before its sensor log is written", async (saved) => {
  const start = (split) =>
    startFiles(filesOf({ "run.json": saved, "protocol.json": protocol, "steps.csv": steps(split) }), OPENED_AT);
  expect(await start("calibration")).toMatchObject({ ...saved, protocolDigest: digestOf(protocol) });
  await expect(start("test")).rejects.toThrow(/already holds test episodes/);
});
