// The main path in Firefox, driven over WebDriver BiDi. Run it after a build: npx tsx e2e/firefox.ts
import assert from "node:assert/strict";
import { resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { onPath } from "./support/chromium";
import { commandReport, filesIn, TABS } from "./support/page";

const RUN = "sample-runs/tabletop";
const executablePath = process.env.FIREFOX_PATH ?? onPath("firefox-esr", "firefox");
assert(executablePath, "No Firefox was found. Install firefox-esr, or set FIREFOX_PATH.");

async function mainPath(page, site) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const shows = (id, text) =>
    page.waitForFunction(
      (id, text) => document.querySelector(`[data-testid=${id}]`)?.textContent === text,
      {},
      id,
      text,
    );
  const report = commandReport(RUN);
  const { ranking, alarms } = report.monitors[report.monitorNames[0]];

  await page.goto(site);
  await (await page.waitForSelector("input[type=file]")).uploadFile(...filesIn(resolve(RUN)));
  await shows("ranking-auc", ranking.auc.toFixed(3));
  await shows("false-alarm-rate", alarms.falseAlarmRate.toFixed(3));
  await page.waitForSelector("[data-testid=task-roc]");

  await page.goto(`${site}#run=samples/tabletop/run.json`);
  await page.waitForFunction(() => location.hash.includes("digest="));
  await (await page.waitForSelector("[aria-label=Threshold]:enabled")).press("Home");
  await shows("false-alarm-rate", "1.000");
  await page.reload();
  await shows("false-alarm-rate", "1.000");
  await shows("ranking-auc", ranking.auc.toFixed(3));

  for (const tab of TABS) {
    await page.click(`nav ::-p-text(${tab})`);
    await page.waitForFunction((tab) => document.title.startsWith(tab), {}, tab);
    await page.waitForSelector('.view[aria-busy="false"] > h1 + *');
    assert.equal(await page.$("[role=alert]"), null, `${tab} shows an alert.`);
  }
  assert.deepEqual(faults, []);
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
