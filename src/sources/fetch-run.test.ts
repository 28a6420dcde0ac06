import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { rawUrl } from "../formats/download";
import { loadRun } from "../run/load";
import { filesOf } from "../run/testing/load-files";
import { fetchRun } from "./fetch-run";

const LOG = "episode,success,t\n1,1,0\n2,0,4\n";
const pages = new Map();
const server = createServer((request, response) => {
  const page = pages.get(request.url);
  if (request.url === "/broken.csv")
    response.writeHead(200, { "Content-Length": 999 }).write(LOG, () => response.destroy());
  else if (request.url === "/stalls.csv") response.write(LOG);
  else if (page === undefined) response.writeHead(404).end();
  else response.end(typeof page === "string" ? page : JSON.stringify(page));
});
let site = "";

beforeAll(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site = `http://127.0.0.1:${server.address().port}`;
  for (const [path, page] of Object.entries({
    "/a/run.json": { format: 1, files: ["logs/a #1.csv", `${site}/b.csv?raw=1`] },
    "/a/logs/a%20%231.csv": LOG,
    "/a/protocol.json": { format: 1, timeLimit: 7 },
    "/a/onset-edits.csv": "<!doctype html>",
    "/b.csv?raw=1": LOG.replace("1,1", "3,1").replace("2,0", "4,0"),
    "/unlisted/run.json": { format: 1 },
    "/out/run.json": { format: 1, files: ["../b.csv"] },
    "/page.csv": "<html><body>Sign in",
    "/lfs.csv": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
  })) {
    pages.set(path, page);
  }
});
afterAll(() => void server.close());

test("a run.json brings its files, relative and absolute, and its protocol", async () => {
  const run = await loadRun(await fetchRun(`${site}/a/`));
  expect([run.episodes.id, run.manifest.timeLimit]).toEqual([["1", "2", "3", "4"], 7]);
});

test("a local run.json may list a URL", async () => {
  const run = await loadRun(filesOf({ "run.json": { format: 1, files: [`${site}/b.csv?raw=1`] } }));
  expect(run.episodes.id).toEqual(["3", "4"]);
});

test.each([
  ["/none.csv", /none.csv: It was not found/],
  ["/page.csv", /an HTML page/],
  ["/lfs.csv", /Git LFS pointer/],
  ["/broken.csv", /broke off/],
  ["/unlisted/run.json", /"files"/],
  ["/out/run.json", /outside the run's folder/],
])("%s says why it fails", (path, wording) => expect(fetchRun(site + path)).rejects.toThrow(wording));

test("only the web is fetched from", () => expect(fetchRun("data:text/csv,a")).rejects.toThrow(/not a web address/));

test("a GitHub page becomes its raw file", () => {
  expect(rawUrl("https://github.com/lab/repo/blob/v1/logs/run.json#L3")).toBe(
    "https://raw.githubusercontent.com/lab/repo/v1/logs/run.json",
  );
});

test("a download that stalls is given up", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  try {
    await expect(fetchRun(`${site}/stalls.csv`, () => void vi.advanceTimersByTimeAsync(30_000))).rejects.toThrow(
      /stalled/,
    );
  } finally {
    vi.useRealTimers();
  }
});
