import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { unzipSync } from "fflate";
import { COMMAND, timertrap } from "./support/exports";
import { test as base, expect } from "./support/page";
import { serve } from "./support/serve-run";
import { smallTable } from "./support/small-run";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  open: async ({}, use) => {
    const servers = [];
    await use(async (path) => {
      servers.push(await serve([process.execPath, COMMAND], path));
      return servers.at(-1);
    });
    for (const server of servers) expect(await server.stop()).toBe(0);
  },
});

/** Sends the path as it is written, which `fetch` would tidy. */
const statusOf = (url, options) =>
  new Promise((resolve, reject) => {
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });

test("it serves the run as it is on disk, so a file that is left out is still a mismatch", async ({
  page,
  open,
}, info) => {
  const folder = info.outputPath("run");
  cpSync("sample-runs/registered", folder, { recursive: true });
  await page.goto((await open(folder)).url);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  writeFileSync(`${folder}/bad-day.csv`, smallTable());
  await page.reload();
  await expect(page.getByTestId("protocol-status")).toHaveText("mismatch");
});

test("a bundle opens, and so does a log that needs a mapping", async ({ page, open }, info) => {
  timertrap("export", "sample-runs/registered", "-o", info.outputPath("run.zip"));
  await page.goto((await open(info.outputPath("run.zip"))).url);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  writeFileSync(info.outputPath("log.csv"), smallTable().replace("success", "went_well"));
  await page.goto((await open(info.outputPath("log.csv"))).url);
  await expect(page.getByText("went_well").first()).toBeAttached();
});

test("it listens on 127.0.0.1, serves only the app and the run, and only under its own name", async ({
  open,
}, info) => {
  const folder = info.outputPath("run");
  mkdirSync(folder, { recursive: true });
  for (const name of ["steps.csv", "more.txt", ".hidden.json"]) writeFileSync(`${folder}/${name}`, smallTable());
  writeFileSync(`${folder}/notes.txt`, "The gripper was loose on Tuesday.\nAsk about the spare one.\n");
  const { url, runUrl } = await open(folder);
  const { hostname, port } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const served = Object.keys(unzipSync(new Uint8Array(await (await fetch(runUrl)).arrayBuffer())));
  // A table is a log whatever its ending, so the page must get it as the command does.
  expect(served.sort()).toEqual(["run/more.txt", "run/steps.csv"]);
  for (const path of ["/../cli/timertrap.js", "/%2e%2e/cli/timertrap.js", "/steps.csv", "/run.zip", "/assets", "/%"]) {
    expect(await statusOf(url, { path }), path).toBe(404);
  }
  expect(await statusOf(runUrl, { headers: { host: `example.org:${port}` } })).toBe(403);
  expect(await statusOf(url, { method: "POST" })).toBe(405);
  expect(() => timertrap("open", folder, "--no-browser", "--port", port)).toThrow(/in use/);
});
