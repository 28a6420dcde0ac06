// The main path in Firefox, driven over WebDriver BiDi. Run it after a build: npx tsx e2e/firefox.ts
import assert from "node:assert/strict";
import { resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { onPath } from "./support/chromium";
import { commandReport, expect, filesIn, TABS } from "./support/page";

const RUN = "sample-runs/tabletop";
const ATTEMPTS = 5;
const executablePath = process.env.FIREFOX_PATH ?? onPath("firefox-esr", "firefox");
assert(executablePath, "No Firefox was found. Install firefox-esr, or set FIREFOX_PATH.");

async function mainPath(page, site) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  // Puppeteer's own waiting uses eval, which the page's content policy would report.
  const poll = (read, argument) => expect.poll(() => page.evaluate(read, argument), { timeout: 30_000 });
  const textOf = (selector) => poll((selector) => document.querySelector(selector)?.textContent, selector);
  const shows = (id, text) => textOf(`[data-testid=${id}]`).toBe(text);
  const find = async (selector) => {
    await textOf(selector).toBeDefined();
    return page.evaluateHandle((selector) => document.querySelector(selector), selector);
  };
  // Under BiDi, about one in ten workers freezes as it starts its helpers; a Firefox that is not driven shows no such
  // thing. So a load is tried again if the page says just that. Any other fault fails the check.
  const open = async (address, choose = () => {}) => {
    for (let attempt = 1; ; attempt++) {
      await page.goto("about:blank");
      await page.goto(address);
      await choose();
      const outcome = () => page.evaluate(() => document.querySelector(".view h1, .alert")?.textContent);
      await expect.poll(outcome, { timeout: 30_000 }).toBeDefined();
      const said = await outcome();
      if (!/did not start \(no answer/.test(said)) return;
      assert(attempt < ATTEMPTS, said);
      console.log("The worker did not start. Loading the page again.");
    }
  };
  const report = commandReport(RUN);
  const { ranking, alarms } = report.monitors[report.monitorNames[0]];

  await open(site, async () => (await find("input[type=file]")).uploadFile(...filesIn(resolve(RUN))));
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

  for (const [position, tab] of TABS.entries()) {
    await (await find(`nav a:nth-child(${position + 1})`)).press("Enter");
    await poll(() => document.title).toContain(tab);
    await find('.view[aria-busy="false"] > h1 + *');
    await textOf("[role=alert]").toBeUndefined();
  }
  expect(faults).toEqual([]);
}

const server = await preview({ preview: { port: Number(process.env.PORT ?? 4174) } });
try {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    await mainPath(await browser.newPage(), server.resolvedUrls.local[0]);
    console.log(`The main path works in ${await browser.version()}.`);
  } finally {
    await browser.close();
  }
} finally {
  await server.close();
}
