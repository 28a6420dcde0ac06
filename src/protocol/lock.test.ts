import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../formats/refusal";
import { digestOf } from "./digest";
import { lockProtocol } from "./lock";
import { protocolSchema } from "./schema";
import { startRun } from "./start";
import { LOCKED_AT, OPENED_AT } from "./testing/registered-run";

const lock = (draft, beside = null) => lockProtocol({ format: 1, ...draft }, beside, LOCKED_AT);
const stac = { name: "stac", column: "chunk_mse", transform: "cumsum" };

describe("locking", () => {
  test("writes out every default", () => {
    expect(lock({})).toStrictEqual({
      format: 1,
      window: "shortest-success",
      weighting: "pairs",
      alpha: 0.1,
      rule: "auto",
      scope: "all",
      holdOut: null,
      thresholds: {},
      columns: {},
      derive: [],
      values: {},
      onsets: { emptyWidth: 0.005, steadyWidth: 0.002, slipDistance: 0.02, goalRadius: 0.04, hold: 0.2 },
      lockedAt: "2026-11-02T09:00:00Z",
    });
  });

  test("takes from run.json what the draft lacks, and nothing else", () => {
    const beside = {
      format: 1,
      name: "mine",
      columns: { task: "suite" },
      timeLimit: 220,
      clock: true,
      monitors: [stac],
    };
    const locked = lock({ clock: false }, beside);
    expect(locked).toMatchObject({ columns: { task: "suite" }, timeLimit: 220, clock: false });
    expect(locked.monitors).toEqual([{ ...stac, direction: "higher" }]);
    expect(locked).not.toHaveProperty("name");
  });

  test("defines both monitors of the primary test", () => {
    const primary = { monitor: "stac", against: "norm" };
    const locked = lock({ monitors: [], primary }, { format: 1, monitors: [stac, { name: "other" }] });
    expect(locked.primary).toEqual({ ...primary, level: 0.05 });
    expect(locked.monitors).toEqual([
      { ...stac, direction: "higher" },
      { name: "norm", column: "norm", direction: "higher" },
    ]);
  });

  test("does not pass a hold in seconds off as one in steps", () => {
    expect(lock({}, { format: 1, timeUnit: "steps" }).onsets.hold).toBeNull();
  });

  test("keeps the threshold of a monitor named __proto__", () => {
    const locked = lock({ thresholds: JSON.parse('{"__proto__": 2}') });
    expect(JSON.stringify(locked.thresholds)).toBe('{"__proto__":2}');
  });

  test("never happens twice", () => {
    expect(() => lock(lock({}))).toThrow(/already locked, since 2026-11-02T09:00:00Z/);
  });
});

test("any draft is locked or refused, and what is locked starts a run that reads it back unchanged", () => {
  const plausible = fc.constantFrom(
    "whole",
    "time:3",
    "band",
    0.05,
    7,
    true,
    ["a"],
    [stac],
    { monitor: "stac" },
    { hold: 1 },
    {},
  );
  const key = fc.constantFrom(...Object.keys(protocolSchema.shape).filter((name) => name !== "format"), "__proto__");
  const drafts = fc.dictionary(key, fc.oneof(plausible, fc.jsonValue({ maxDepth: 2 })), { minKeys: 1, maxKeys: 2 });
  let locks = 0;
  const property = fc.property(drafts, (draft) => {
    let locked: unknown;
    try {
      locked = lock(draft);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      return;
    }
    locks++;
    const file = JSON.parse(JSON.stringify(locked));
    expect(startRun({ format: 1 }, file, OPENED_AT).protocolDigest).toBe(digestOf(locked));
  });
  fc.assert(property, { seed: 2, numRuns: 1500 });
  expect(locks).toBeGreaterThan(30);
});

describe("starting", () => {
  const locked = lock({ monitors: [stac], columns: { task: "suite" } });

  test("cites the digest and the time, and keeps the rest", () => {
    expect(startRun({ format: 1, name: "mine" }, locked, OPENED_AT)).toEqual({
      format: 1,
      name: "mine",
      protocolDigest: digestOf(locked),
      openedAt: "2026-11-03T09:00:00Z",
    });
  });

  test("is never rounded to before the lock", () => {
    const precise = { ...locked, lockedAt: "2026-11-02T09:00:00.300Z" };
    expect(startRun({ format: 1 }, precise, new Date("2026-11-02T09:00:00.700Z")).openedAt).toMatch(/00\.700Z$/);
  });

  test.each([
    [{}, { format: 1 }, OPENED_AT, /not locked/],
    [{ openedAt: "2026-11-02T10:00:00Z" }, locked, OPENED_AT, /already started/],
    [{}, locked, new Date("2026-01-01"), /later than this machine's time/],
    [{ columns: { task: "other" } }, locked, OPENED_AT, /the task column \(columns.task\) is "other"/],
    [{ monitors: [{ name: "stac" }] }, locked, OPENED_AT, /monitor stac/],
  ])("refuses %j", (manifest, protocol, now, message) => {
    expect(() => startRun({ format: 1, ...manifest }, protocol, now)).toThrow(message);
  });
});
