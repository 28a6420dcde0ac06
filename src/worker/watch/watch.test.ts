import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { isInProgress } from "../../run/in-progress";
import { Watch } from "./watch";

const HEADER = "task,episode,step,success,risk\n";
const rows = (id, length, success) =>
  Array.from({ length }, (_, step) => `lift,${id},${step},${success && step === length - 1},${id + step / 8}\n`).join(
    "",
  );
const TWO = HEADER + rows(0, 4, false) + rows(1, 3, true);

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "performance"] }));
afterEach(() => vi.useRealTimers());

/** A chosen folder, as the browser hands it over. */
function watched(texts = {}) {
  const files = new Map();
  const write = (name, text) => files.set(name, new File([text], name, { lastModified: Date.now() }));
  for (const [name, text] of Object.entries(texts)) write(name, text);
  const handleOf = (name) => ({ kind: "file", name, getFile: async () => files.get(name) });
  const folder = { name: "run", entries: () => [...files.keys()].map((name) => [name, handleOf(name)]) };
  const watch = new Watch(folder, [], {});
  const read = async (afterSeconds = 0, hasEnded = false) => {
    vi.advanceTimersByTime(afterSeconds * 1000);
    await watch.look(hasEnded);
    return watch.load({});
  };
  return { watch, write, read, ends: async (...when) => [...(await read(...when)).episodes.end] };
}

test("at every byte of a growing log, only whole episodes count", async () => {
  const { write, ends } = watched();
  const log = TWO + rows(2, 2, true);
  for (let size = 0; size <= log.length; size++) {
    write("log.csv", log.slice(0, size));
    const firstRowOfSecond = TWO.indexOf("lift,1,1");
    const expected = [3, 2, 1].filter((_, e) => size >= [firstRowOfSecond, TWO.length, log.length][e]);
    const found = await ends().catch((error) => (error.problems[0].code === "no-test-episode" ? [] : error));
    expect(found, `${size} bytes`).toEqual(expected);
  }
});

test("a file is taken as it stands after a silence, which is longer where its writer has paused before", async () => {
  const { write, ends } = watched({ "log.csv": TWO + rows(2, 2, false) });
  expect(await ends(1)).toEqual([3, 2]);
  expect(await ends(24)).toEqual([3, 2]);
  write("log.csv", (TWO + rows(2, 4, false)).trim());
  expect(await ends()).toEqual([3, 2]);
  expect(await ends(70)).toEqual([3, 2]);
  expect(await ends(6)).toEqual([3, 2, 3]);
});

test("a run that ended long ago opens whole, and is not read again", async () => {
  const { watch, ends } = watched({ "log.csv": TWO + rows(2, 2, false) });
  expect(await ends(60)).toEqual([3, 2, 1]);
  expect(await watch.look(false)).toBe(await watch.look(false));
});

test("a file that is written anew keeps its episodes meanwhile", async () => {
  const { write, ends } = watched({ "log.csv": TWO + rows(2, 2, true) });
  expect(await ends()).toEqual([3, 2, 1]);
  write("log.csv", TWO);
  expect(await ends()).toEqual([3, 2, 1]);
  expect(await ends()).toEqual([3, 2]);
});

test("a packed file waits until it is closed", async () => {
  const packed = gzipSync(HEADER + rows(2, 2, true));
  const { write, read, ends } = watched({ "a.csv": TWO, "b.csv.gz": packed.subarray(0, -12) });
  expect((await read()).notices.map(({ message }) => message)).toContain("1 file still open: left out for now.");
  write("b.csv.gz", packed);
  expect(await ends()).toEqual([3, 2, 1]);
});

test.each([
  [{ tasks: ["lift"], episodesPerTask: 2 }, false],
  [{ tasks: ["lift"], episodesPerTask: 3 }, true],
  [{ tasks: ["lift", "pour"], episodesPerTask: 2 }, true],
  [{ episodesPerTask: 2 }, true],
])("under the plan %j, two episodes are in progress: %s", async (plan, expected) => {
  const { read } = watched({
    "log.csv": TWO,
    "protocol.json": JSON.stringify({ format: 1, ...plan }),
    "run.json": JSON.stringify({ format: 1, protocolDigest: "sha256:0" }),
  });
  expect(isInProgress(await read())).toBe(expected);
  expect(isInProgress(await read(0, true))).toBe(false);
});

test("a study is refused, with the way on", async () => {
  const { read } = watched({ "a.csv": TWO, "study.json": JSON.stringify({ format: 1, runs: ["a.csv"] }) });
  await expect(read()).rejects.toThrow(/only one run can be watched/);
});
