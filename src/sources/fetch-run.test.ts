import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { rawUrl } from "../formats/download";
import { loadRun } from "../load/load";
import { filesOf } from "../run/testing/load-files";
import { fetchRun } from "./fetch-run";

const LOG = "episode,success,t\n1,1,0\n2,0,4\n";
const pages = new Map();
const server = createServer((request, response) => {
  const page = pages.get(request.url);
  if (request.url === "/broken.csv")
    response.writeHead(200, { "Content-Length": 999 }).write(LOG, () => response.destroy());
  else if (request.url === "/stalls.csv") response.write(LOG);
  else if (page?.to) response.writeHead(302, { Location: page.to }).end();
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
    "/a/threshold.json": "<!-- Built by a tool -->\n<!doctype html>",
    "/hub/protocol.json": '\n<meta charset="utf-8"><title>Runs</title>',
    "/b.csv?raw=1": LOG.replace("1,1", "3,1").replace("2,0", "4,0"),
    "/moved/run.json": { to: "/a/run.json" },
    "/short": { to: "/a/run.json" },
    "/hub/run.json": { to: "/storage/run.json?signature=1" },
    "/storage/run.json?signature=1": { format: 1, files: ["log.csv"] },
    "/hub/log.csv": LOG,
    "/unlisted/run.json": { format: 1 },
    "/out/run.json": { format: 1, files: ["../b.csv"] },
    "/s/study.json": { format: 1, runs: ["own", "shared", "one file.csv", "gone"] },
    "/s/own/run.json": { format: 1, files: ["steps.csv", "lost.csv", `${site}/b.csv?raw=1`] },
    "/s/own/steps.csv": LOG,
    "/s/one%20file.csv": LOG,
    "/t/study.json": { format: 1, runs: ["{benchmark}/seed{repeat}"] },
    "/u/paper.study.json": { format: 1, runs: [{ path: "seed0", repeat: 0 }] },
    "/u/run.json": { format: 1, files: ["log.csv"] },
    "/u/seed0/log.csv": LOG,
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

test.each([
  ["/moved/run.json", 4],
  ["/short", 4],
  ["/hub/run.json", 2],
])("the files of the redirected %s are found", async (path, episodes) => {
  expect((await loadRun(await fetchRun(site + path))).episodes.count).toBe(episodes);
});

test("a study brings the runs that it lists, and leaves the absent ones for its loader to name", async () => {
  const paths = async (address) => (await fetchRun(site + address)).map(({ path }) => path);
  expect(await paths("/s/")).toEqual(["study.json", "own/run.json", "own/steps.csv", "one file.csv"]);
  expect(await paths("/u/paper.study.json")).toEqual(["study.json", "run.json", "seed0/log.csv"]);
  await expect(paths("/t/study.json")).rejects.toThrow(/a web folder cannot be listed/);
});

describe("with fetch as a browser has it", () => {
  afterEach(() => vi.unstubAllGlobals());
  const RUN = "https://lab.test/run/";
  const HIDDEN = Symbol("an answer without CORS headers");
  const DOWN = Symbol("no answer");

  /** A page that is a list gives one of its answers each time. */
  function serve(pages, otherwise) {
    vi.stubGlobal("fetch", async (url, { mode }) => {
      const own = pages[url.replace(RUN, "")] ?? otherwise;
      if (mode === "no-cors" && own !== DOWN) return { type: "opaque" };
      const page = Array.isArray(own) ? own.shift() : own;
      if (typeof page === "symbol") throw new TypeError("Failed to fetch");
      return page === 404 ? new Response(null, { status: 404 }) : new Response(page);
    });
  }
  const run = (more = {}) => ({
    "run.json": JSON.stringify({ format: 1, files: ["log.csv"], ...more }),
    "log.csv": LOG,
  });
  const paths = async () => (await fetchRun(RUN)).map(({ path }) => path);

  test("a host may hide its 404s", async () => {
    serve(run(), HIDDEN);
    expect(await paths()).toEqual(["run.json", "log.csv"]);
  });

  test("a passing failure loses nothing", async () => {
    serve({ ...run(), "onset-edits.csv": [HIDDEN, "task"] }, HIDDEN);
    expect(await paths()).toEqual(["run.json", "log.csv", "onset-edits.csv"]);
  });

  test.each([
    ["a cited protocol", run({ protocolDigest: `sha256:${"0".repeat(64)}` }), HIDDEN, /protocol.json: It could not/],
    ["a dead connection", { ...run(), "onset-edits.csv": DOWN }, HIDDEN, /onset-edits.csv: It could not/],
    ["a hidden file where 404s show", { ...run(), "protocol.json": HIDDEN }, 404, /protocol.json: It could not/],
    ["a pointer", { ...run(), "onset-edits.csv": "version https://git-lfs" }, 404, /onset-edits.csv: .* LFS/],
  ])("%s is never taken for absent", async (_, pages, otherwise, wording) => {
    serve(pages, otherwise);
    await expect(paths()).rejects.toThrow(wording);
  });

  test("a file that GitHub keeps in LFS is fetched from there", async () => {
    const [raw, media] = ["raw.githubusercontent.com", "media.githubusercontent.com/media"].map(
      (host) => `https://${host}/lab/repo/main/log.csv`,
    );
    serve({ [raw]: "version https://git-lfs.github.com/spec/v1\n", [media]: LOG }, 404);
    const [{ blob }] = await fetchRun("https://github.com/lab/repo/raw/main/log.csv");
    expect(await blob.text()).toBe(LOG);
  });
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
