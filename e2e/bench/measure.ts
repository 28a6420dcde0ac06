import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../support/chromium";
import { COMMAND } from "../support/exports";

export const REPEATS = Number(process.env.REPEATS ?? 3);

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values) => quantile(values, 0.5);

/** Runs the measurements in turn, so that a slow spell of the machine falls on all alike, and gives their medians. */
export async function alternate(...measurements) {
  const results = measurements.map(() => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [i, measure] of measurements.entries()) results[i].push(await measure());
  }
  return results.map(median);
}

export function timeProcess(program, args, env = process.env) {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return performance.now() - started;
}

export const timeCommand = (...args) => timeProcess(process.execPath, [COMMAND, ...args]);

const server = await preview({
  configFile: false,
  build: { outDir: "dist/site" },
  preview: { port: 0 },
  logLevel: "error",
});
export const SITE = server.resolvedUrls.local[0];

/** A new browser for each measurement, so that none inherits compiled code or memory from the last. */
export async function withBrowser(work) {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(300_000);
    // tsx names functions with a helper that the page lacks.
    await page.addInitScript("globalThis.__name = (f) => f");
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

/** With the start page open for as long as it takes to reach for a file. */
export const withStartPage = (work) =>
  withBrowser(async (page, browser) => {
    await page.goto(SITE);
    await pause(2000);
    return work(page, browser);
  });

/** In the page: resolves just after the frame in which the selector first matches. */
export function whenPainted(selector) {
  return new Promise((resolve, reject) => {
    const look = () => {
      const alert = document.querySelector('[role="alert"]');
      if (alert) reject(new Error(alert.textContent));
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true, attributes: true });
    look();
  });
}

export const HEADLINE =
  'body:has([data-testid="ranking-auc"]):has([data-testid="timer-auc"]) [data-testid="false-alarm-rate"]';

/** From choosing the files to the painted headline figures. The longest task is of all up to the tasks' charts. */
export async function open(page, folder) {
  await page.evaluate(`globalThis.whenPainted = ${whenPainted}`);
  await page.evaluate((headline) => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    const chosen = new Promise((resolve) =>
      addEventListener("change", () => resolve(performance.now()), { capture: true, once: true }),
    );
    globalThis.timing = Promise.all([chosen, whenPainted(headline), whenPainted('[data-testid="task-roc"]')]).then(
      async ([from, figures]) => {
        await new Promise((resolve) => setTimeout(resolve, 100));
        return { figures: figures - from, longestTask: Math.max(0, ...tasks) };
      },
    );
  }, HEADLINE);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(readdirSync(folder).map((name) => join(folder, name)));
  return page.evaluate(() => globalThis.timing);
}

export const timePage = (folder) => withStartPage(async (page) => (await open(page, folder)).figures);

/** With the files chosen as soon as the start page has its button, so that nothing of it has warmed up. */
export const timeAtOnce = (folder) =>
  withBrowser(async (page) => {
    // A user's browser has long finished its own start.
    await pause(2000);
    await page.goto(SITE);
    return (await open(page, folder)).figures;
  });

/** How far the resident memory of all the browser's processes rises during the work, in MiB. Linux only. */
export async function peakMemory(browser, work) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const resident = () =>
    processInfo.reduce(
      (sum, { id }) => sum + Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0),
      0,
    ) / 1024;
  const before = resident();
  let peak = before;
  const watch = setInterval(() => {
    peak = Math.max(peak, resident());
  }, 20);
  await work().finally(() => clearInterval(watch));
  return peak - before;
}
