// The main path, every place, exact frames and saved figures in Firefox, over WebDriver BiDi. After a build: npx tsx e2e/firefox.ts
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { launchOptions, onPath } from "./support/chromium";
import { timertrap } from "./support/exports";
import { commandReport, expect, filesIn } from "./support/page";
import { TOURS, visitor } from "./support/places";
import { framesShown, numbered, writeRun } from "./support/videos";

const RUN = "sample-runs/tabletop";
const ATTEMPTS = 5;
const executablePath = process.env.FIREFOX_PATH ?? onPath("firefox-esr", "firefox");
assert(executablePath, "No Firefox was found. Install firefox-esr, or set FIREFOX_PATH.");

function handsOn(page) {
  // Puppeteer's own waiting uses eval, which the page's content policy would report.
  const poll = (read, argument) => expect.poll(() => page.evaluate(read, argument), { timeout: 30_000 });
  const textOf = (selector) => poll((selector) => document.querySelector(selector)?.textContent, selector);
  const shows = (id, text) => textOf(`[data-testid=${id}]`).toBe(text);
  const find = async (selector) => {
    await textOf(selector).toBeDefined();
    return page.evaluateHandle((selector) => document.querySelector(selector), selector);
  };
  const open = async (address, files?) => {
    await page.goto("about:blank");
    await page.goto(address);
    if (files) await (await find("input[type=file]")).uploadFile(...files);
  };
  return { shows, find, open, textOf };
}

async function mainPath(page, site) {
  const { shows, find, open } = handsOn(page);
  const report = commandReport(RUN);
  const { ranking, alarms } = report.monitors[report.monitorNames[0]];
  await open(site, filesIn(resolve(RUN)));
  await shows("ranking-auc", ranking.auc.toFixed(3));
  await shows("false-alarm-rate", alarms.falseAlarmRate.toFixed(3));
  await find("[data-testid=task-roc]");

  await open(`${site}#run=samples/tabletop/run.json`);
  await find("[data-testid=task-roc]");
  await (await find("[aria-label=Threshold]")).press("Home");
  await shows("false-alarm-rate", "1.000");
  await open(await page.evaluate(() => location.href));
  await shows("false-alarm-rate", "1.000");
  await shows("ranking-auc", ranking.auc.toFixed(3));
}

const takes = (tour) => (page, site) => {
  const troubles = () =>
    [...document.querySelectorAll(".alert:not(.calm), .player-problem")].map(({ textContent }) => textContent);
  const check = async (place) => expect(await page.evaluate(troubles), place).toEqual([]);
  return tour(visitor(page, site, check, handsOn(page).open));
};

/** Each frame shows its episode and its own number. A sample lasts two frames. */
async function exactFrames(page, site, folder) {
  const rows = [0, 1].flatMap((id) => Array.from({ length: 20 }, (_, step) => [id, id, step, (step * 7) % 5].join()));
  const files = {
    "steps.csv": `episode,success,step,risk\n${rows.join("\n")}\n`,
    "0.mp4": numbered(0, 40),
    "1.webm": numbered(1, 40),
  };
  const studio = await chromium.launch(launchOptions());
  await writeRun(studio, folder, files).finally(() => studio.close());
  const { find, open, shows } = handsOn(page);
  const { press } = visitor(page, site, null);
  await open(site, filesIn(folder));
  await shows("protocol-status", "unregistered");
  await press("Episodes");
  for (const id of [0, 1]) {
    for (const [key, frame] of [
      ["Home", 0],
      ["ArrowRight", 2],
      [".", 3],
      ["End", 38],
      ["ArrowLeft", 36],
    ]) {
      await (await find("[aria-label=Time]")).press(key);
      await expect.poll(() => framesShown(page), { timeout: 30_000 }).toEqual([`${id}: ${frame}`]);
    }
    await press("Play");
    await expect.poll(() => framesShown(page), { timeout: 30_000 }).toEqual([`${id}: 39`]);
    if (id === 0) await press("Next episode");
  }
}

async function savedFiles(page, site, folder) {
  const { open, press } = visitor(page, site, null, handsOn(page).open);
  async function saved(name) {
    await page.evaluate(() => {
      // In place of a download, whose folder BiDi cannot choose.
      URL.createObjectURL = (blob) => Object.assign(window, { saved: blob }) && "";
      Object.assign(window, { saved: null }).HTMLAnchorElement.prototype.click = () => {};
    });
    await press(name);
    await expect.poll(() => page.evaluate(() => Boolean(window.saved)), { timeout: 30_000 }).toBe(true);
    return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.saved.arrayBuffer())]));
  }
  timertrap("figures", "sample-runs/seeds", "-o", folder);
  await open("#run=samples/seeds/study.json&slices=yes");
  for (const ending of ["pdf", "svg"]) {
    assert(
      (await saved(ending.toUpperCase())).equals(readFileSync(join(folder, `candidates-probe-kitchen.${ending}`))),
      ending,
    );
  }
  const png = await saved("PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3.25 * 576]);
  await press("Copy or save");
  expect(String(await saved("Save .tex")).trim()).toBe(
    timertrap("table", "sample-runs/seeds", "--format", "latex").trim(),
  );
}

const CHECKS = {
  "the main path": mainPath,
  ...Object.fromEntries(Object.entries(TOURS).map(([name, tour]) => [name, takes(tour)])),
  "each sample's own frame": exactFrames,
  "a study's saved figures and table": savedFiles,
};

/**
 * Under BiDi, about one in ten workers freezes as it starts its helpers; a Firefox that is not driven shows no such
 * thing. So a check starts over if the page says just that. Any other fault fails it.
 */
async function inNewPage(browser, site, check, attempt = 1) {
  const context = await browser.createBrowserContext();
  const [page, folder, faults] = [await context.newPage(), mkdtempSync(join(tmpdir(), "timertrap-")), []];
  page.on("pageerror", (error) => faults.push(error.message));
  try {
    await check(page, site, folder);
    return expect(faults).toEqual([]);
  } catch (error) {
    const isFrozen = /did not start \(no answer/.test(await page.evaluate(() => document.body.textContent));
    if (!isFrozen || attempt === ATTEMPTS) throw error;
  } finally {
    await context.close();
    rmSync(folder, { recursive: true });
  }
  console.log("The worker did not start. Starting over.");
  return inNewPage(browser, site, check, attempt + 1);
}

const server = await preview({ preview: { port: Number(process.env.PORT ?? 4174) } });
try {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    console.log(await browser.version());
    for (const [name, check] of Object.entries(CHECKS).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
      await inNewPage(browser, server.resolvedUrls.local[0], check);
      console.log(`  ${name}: passed`);
    }
  } finally {
    await browser.close();
  }
} finally {
  await server.close();
}
