// Runs a notebook in JupyterLab, and uses its two pages in Chromium. python/check.sh calls it, with the wheel installed.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect as briefly, chromium } from "@playwright/test";
import { launchOptions } from "./support/chromium";
import { commandReport, goTo, slider, TABS } from "./support/page";

const expect = briefly.configure({ timeout: 60_000 });
const RUNS = ["tabletop", "arm"].map((name) => resolve("sample-runs", name));
const AUCS = RUNS.map((run) => {
  const { monitors, monitorNames } = commandReport(run);
  return monitors[monitorNames[0]].ranking.auc.toFixed(3);
});
const CELLS = [
  `import json, pandas, timertrap
from pathlib import Path
run = Path(${JSON.stringify(RUNS[0])})
frame = pandas.read_csv(run / "steps.csv.gz").merge(pandas.read_csv(run / "episodes.csv"))
timertrap.show(frame, monitors=json.loads((run / "run.json").read_text())["monitors"], origin="simulated")`,
  `timertrap.show(${JSON.stringify(RUNS[1])})`,
];

const work = mkdtempSync(join(tmpdir(), "timertrap-notebook-"));
const NOTEBOOK = join(work, "pages.ipynb");

async function startLab() {
  const cells = CELLS.map((source) => ({
    cell_type: "code",
    metadata: {},
    source,
    outputs: [],
    execution_count: null,
  }));
  const kernelspec = { name: "python3", display_name: "Python 3" };
  writeFileSync(NOTEBOOK, JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { kernelspec }, cells }));
  const flags = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    `--IdentityProvider.token=${randomUUID()}`,
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  const env = { PATH: process.env.WHEEL_PATH, HOME: work };
  const lab = spawn("python", ["-m", "jupyterlab", ...flags], { cwd: work, env, stdio: ["ignore", "ignore", "pipe"] });
  const said = [];
  for await (const line of createInterface(lab.stderr)) {
    const [, port] = /http:\/\/127\.0\.0\.1:(\d+)\/lab/.exec(line) ?? [];
    said.push(line);
    if (!port) continue;
    lab.stderr.resume();
    return { lab, url: `http://127.0.0.1:${port}/lab/tree/pages.ipynb?token=${flags[3].split("=")[1]}` };
  }
  throw new Error(said.join("\n"));
}

const aucOf = (frame) => frame.getByTestId("ranking-auc");

async function pagesIn(outer) {
  const frames = outer.locator("iframe[title=timertrap]");
  await expect(frames).toHaveCount(2);
  for (const [i, auc] of AUCS.entries()) await expect(aucOf(frames.nth(i).contentFrame())).toHaveText(auc);
  return Promise.all((await frames.elementHandles()).map((handle) => handle.contentFrame()));
}

async function tryBoth(page, outer) {
  const [first, second] = await pagesIn(outer);
  const place = () => page.evaluate(() => [location.href, history.length]);
  const [before, rate] = [await place(), await second.getByTestId("false-alarm-rate").textContent()];
  await slider(first, "Threshold").press("Home");
  await expect(first.getByTestId("false-alarm-rate")).toHaveText("1.000");
  for (const tab of TABS.slice(1)) {
    await goTo(first, tab);
    await expect(first.getByRole("alert")).toHaveCount(0);
  }
  await expect(second.getByTestId("false-alarm-rate")).toHaveText(rate);
  expect(await place()).toEqual(before);

  await second.getByRole("button", { name: /^Share/ }).click();
  await expect(second.getByLabel("Link to this view")).toHaveCount(0);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    second.getByRole("button", { name: "CSV" }).click(),
  ]);
  expect(readFileSync(await saved.path(), "utf8")).toMatch(/^monitor,auc/);
}

async function inLab(page, url) {
  await page.goto(url);
  await expect(page.getByText(/Python 3.* \| Idle/)).toBeVisible();
  await page.getByRole("menuitem", { name: "Run", exact: true }).click();
  await page.getByRole("menuitem", { name: "Run All Cells", exact: true }).click();
  await pagesIn(page);
  // A page that took the focus would swallow these keys.
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => readFileSync(NOTEBOOK, "utf8").match(/<iframe/g)?.length).toBe(2);
  await tryBoth(page, page);
}

/** As VS Code and Colab show outputs: in a frame of their own, with no kernel and no server in reach. */
async function fromSavedOutputs(page) {
  const { cells } = JSON.parse(readFileSync(NOTEBOOK, "utf8"));
  const outputs = cells.flatMap((cell) => cell.outputs.flatMap(({ data }) => data?.["text/html"] ?? [])).join("");
  await page.context().setOffline(true);
  await page.setContent(
    '<iframe sandbox="allow-scripts allow-same-origin allow-downloads allow-forms" width=1200 height=1700>',
  );
  const [outer] = page.mainFrame().childFrames();
  await outer.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), outputs);
  await tryBoth(page, outer);
}

const { lab, url } = await startLab();
const browser = await chromium.launch(launchOptions());
try {
  for (const check of [inLab, fromSavedOutputs]) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 2200 } });
    const faults = [];
    page.on("pageerror", (error) => /127\.0\.0\.1/.test(error.stack) || faults.push(error.message));
    await check(page, url);
    expect(faults).toEqual([]);
    await page.close();
  }
  console.log("notebook: both pages work, in JupyterLab and from the saved outputs");
} finally {
  await browser.close();
  lab.kill();
  await once(lab, "exit");
  rmSync(work, { recursive: true });
}
