import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { snapshot } from "../export/snapshot";
import { filesOf, reopen } from "../export/testing/reopen";
import { loadRun } from "../load/load";
import { startFiles } from "../load/start";
import { verifyRun } from "../verify/verify";
import { lockProtocol } from "./lock";
import { settingsOf } from "./settings-of";
import { startRun } from "./start";
import { LOCKED_AT, OPENED_AT } from "./testing/registered-run";

const rows = (split, count, column = "won") =>
  `task,episode,split,${column},time,risk\n${Array.from({ length: 2 * count }, (_, row) => {
    const e = row >> 1;
    return ["lift", `${split}${e}`, split, Number(split !== "test" || e % 2), row % 2, (row * 7) % 23].join();
  }).join("\n")}\n`;

const lock = (draft) => lockProtocol({ format: 1, ...draft }, null, LOCKED_AT);
const statusOf = async (contents) => verifyRun(await loadRun(filesOf(contents))).protocol;

describe("a lock that cannot be computed is refused", () => {
  const primary = { monitor: "risk" };
  test.each([
    [{ monitors: [{ name: "risk" }], thresholds: { old: 2 } }, /threshold for "old", and defines no such monitor/],
    [{ monitors: [{ name: "risk", alarmTime: "at", transform: "cumsum" }] }, /^protocol.json: .*no scores to sum/],
    [{ derive: [{ from: "$file", pattern: "task(\\d+)" }] }, /^protocol.json, at derive: .*has no \{name\}/],
    [{ primary, tasks: ["a", "b"], episodesPerTask: 4 }, /needs 5 failures and 5 successes/],
    [{ primary, episodesPerTask: 1 }, /needs 5 failures/],
    [{ calibrationSuccesses: 18, alpha: 0.05 }, /needs 19 calibration successes/],
    [{ calibrationSuccesses: 20, scope: "task", tasks: ["a", "b", "c"] }, /needs 27 calibration/],
    [{ calibrationSuccesses: 20, columns: { split: null } }, /switches the split column off/],
    [{ tasks: ["a"], columns: { task: null } }, /switches the task column off/],
    [{ primary, expected: { failureRate: 0.3, auc: 0.8, againstAuc: 0.7 } }, /at expected/],
  ])("%j", (draft, message) => {
    expect(() => lock(draft)).toThrow(message);
  });

  test("one that was locked earlier cannot be started", () => {
    const protocol = { ...lock({ monitors: [{ name: "risk" }] }), thresholds: { old: 2 } };
    expect(() => startRun({ format: 1 }, protocol, OPENED_AT)).toThrow(/threshold for "old"/);
  });
});

describe("calibration episodes that are gone", () => {
  const columns = { success: "won" };

  test("are missed if the protocol plans them", async () => {
    const protocol = lock({ columns, calibrationSuccesses: 10 });
    const run = {
      "protocol.json": protocol,
      "run.json": startRun({ format: 1 }, protocol, OPENED_AT),
      "b.csv": rows("test", 12),
    };
    expect((await statusOf({ ...run, "a.csv": rows("calibration", 10) })).status).toBe("registered");
    expect((await statusOf(run)).mismatches).toEqual([
      "The run was to have at least 10 calibration successes, but has 0.",
    ]);
  });

  test("are missed if the run was started with them, also in a bundle, unless they are declared", async () => {
    const before = { "protocol.json": lock({ columns }), "a.csv": rows("calibration", 12) };
    const whole = { ...before, "run.json": await startFiles(filesOf(before), OPENED_AT), "b.csv": rows("test", 12) };
    expect((await statusOf(whole)).status).toBe("registered");
    const short = { ...whole, "a.csv": rows("calibration", 11) };
    const run = await loadRun(filesOf(short));
    for (const own of [run, await reopen(snapshot(run, settingsOf(run)))]) {
      expect(verifyRun(own).protocol.mismatches).toEqual([
        expect.stringMatching(/held 12 calibration episodes .* has 11/),
      ]);
    }
    const declared = {
      ...short,
      "exclusions.csv": "episode,split,reason,lost\ncalibration11,calibration,disk full,yes",
    };
    expect((await statusOf(declared)).status).toBe("registered");
  });
});

describe("an edited protocol", () => {
  const runUnder = (draft, edit, column) => {
    const protocol = lock({ ...draft, primary: { monitor: "risk" } });
    const edited = typeof edit === "string" ? edit : { ...protocol, ...edit };
    return {
      "protocol.json": edited,
      "run.json": startRun({ format: 1 }, protocol, OPENED_AT),
      "a.csv": rows("test", 12, column),
    };
  };

  test.each([
    { alpha: 0.2 },
    { alpha: 2 },
    { misspelt: true },
    { monitors: [{ name: "risk", column: "other" }] },
    { columns: { task: "suite" } },
    { thresholds: { other: 1 } },
    '{ "format": 1,',
  ])("is a mismatch: %j", async (edit) => {
    const run = await loadRun(filesOf(runUnder({}, edit, "success")));
    expect(verifyRun(run).protocol).toMatchObject({
      status: "mismatch",
      mismatches: expect.arrayContaining([expect.stringMatching(/^protocol.json is not the one/)]),
    });
    expect(verifyRun(await reopen(snapshot(run, settingsOf(run)))).protocol.status).toBe("mismatch");
  });

  test("is named first where the logs cannot be read without it", async () => {
    const contents = runUnder({ columns: { success: "won" } }, { columns: { success: "lost" } }, "won");
    await expect(loadRun(filesOf(contents))).rejects.toThrow(/^protocol.json: It is not the one that the run cites/);
  });
});

test("a bundle of 0.1.0 keeps its status and verdict", async () => {
  const blob = new Blob([readFileSync("src/export/fixtures/bundle-v1.zip")]);
  const { protocol, primary } = verifyRun(await loadRun([{ path: "run.zip", blob }]));
  expect(protocol).toMatchObject({ status: "registered", exclusions: [] });
  expect(primary).toMatchObject({ measure: "ranking", withExcluded: null });
});
