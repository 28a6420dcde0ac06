import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readPaths } from "./read-paths";

/** The files found in the folder "run". Content that starts with "-> " makes a link. */
async function found(tree, given = ["run"]) {
  const root = mkdtempSync(join(tmpdir(), "timertrap-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content.startsWith("-> ")) symlinkSync(content.slice(3), join(root, path));
    else writeFileSync(join(root, path), content);
  }
  const files = await readPaths(given.map((path) => join(root, path)));
  return files.map(({ path }) => path.split(`${basename(root)}/`)[1]).sort();
}

const RUNS = { "run/a.csv": "a", "other/b.csv": "b" };

test.each([
  ["its parent", { "run/up": "-> .." }],
  ["itself", { "run/sub/here": "-> .." }],
  ["a far ancestor", { "run/sub/up": "-> ../../.." }],
  ["its parent, by way of another folder", { "run/data": "-> ../disk", "disk/back": "-> .." }],
  ["one of its files", { "run/0-latest.csv": "-> a.csv" }],
  ["nothing, under the name of a video", { "run/a.mp4": "-> gone.mp4" }],
])("a link to %s adds nothing", async (_, links) => expect(await found({ ...RUNS, ...links })).toEqual(["run/a.csv"]));

test("links to files and folders elsewhere are followed, each once", async () => {
  const links = {
    "run/c.csv": "-> ../c.csv",
    "run/d.csv": "-> ../c.csv",
    "run/x": "-> ../other",
    "run/y": "-> ../other",
  };
  expect(await found({ ...RUNS, "c.csv": "c", ...links })).toEqual(["run/a.csv", "run/c.csv", "run/x/b.csv"]);
});

test("equal files of a cache that names them by hash stay apart", async () => {
  const tree = { "blobs/9f2c": "a", "run/ep1.csv": "-> ../blobs/9f2c", "run/ep2.csv": "-> ../blobs/9f2c" };
  expect(await found(tree)).toEqual(["run/ep1.csv", "run/ep2.csv"]);
});

test("a link that run.json names is kept", async () => {
  const tree = {
    ...RUNS,
    "run/latest.csv": "-> a.csv",
    "run/run.json": '{"files": ["latest.csv"]}',
    "run/x.csv": "-> gone",
  };
  expect(await found(tree)).toEqual(["run/a.csv", "run/latest.csv", "run/run.json"]);
});

test("a file that is given beside its folder is read once", async () => {
  expect(await found(RUNS, ["run/a.csv", "run"])).toEqual(["run/a.csv"]);
});

test.each(["b.csv", "logs", "protocol.json"])("a dangling %s is refused", async (name) => {
  await expect(found({ ...RUNS, [`run/${name}`]: "-> gone" })).rejects.toThrow(`${name}: It is a link to "gone"`);
});

test("a link to itself is refused", () =>
  expect(found({ ...RUNS, "run/b.csv": "-> b.csv" })).rejects.toThrow('b.csv: It is a link to "b.csv"'));
