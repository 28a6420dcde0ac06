import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test fails on an uncaught error or on a breach of the content policy. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    await use(page);
    expect(faults.filter((fault) => !fault.includes("on purpose"))).toEqual([]);
  },
});

export const TABS = ["Results", "Timer trap", "Alarms", "Episodes", "Compare", "Onsets", "Protocol", "Data"];

export const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? `${folder}/${entry.name}` : []));

/** Files for a picker, from { name: text or JSON }. */
export const textFiles = (contents) =>
  Object.entries(contents).map(([name, content]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
  }));

/** Chooses files in the page as it stands, with or without a run open. */
export const choose = (page, files) => page.locator("input[type=file]").first().setInputFiles(files);

/** Waits until the open view has every answer that it asked for. */
export async function settled(page) {
  const isIdle = () =>
    document.querySelector('.view[aria-busy="false"] > h1 + *') !== null &&
    !document.querySelector('.plan-findings[aria-busy="true"]');
  // One answer may bring on the next question, a frame or two later.
  for (let calm = 0; calm < 3; calm = (await page.evaluate(isIdle)) ? calm + 1 : 0) {
    await page.waitForFunction(isIdle);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30))));
  }
}

export async function openFiles(page, files) {
  await page.goto("/");
  await choose(page, files);
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
}

export async function openSample(page, folder = "tabletop") {
  await page.goto(`/#run=samples/${folder}/run.json`);
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
}

export async function goTo(page, tab) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: tab, exact: true }).click();
  await settled(page);
}

export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });

export const settingsButton = (page) => page.getByRole("button", { name: /^Settings: / });

/** Chooses a window, weighting, rule or scope, and closes their panel again. */
export async function changeSetting(page, name, value) {
  await settingsButton(page).click();
  await field(page, name).selectOption(value);
  await settingsButton(page).click();
}

/** The JSON report of the built command. */
export function commandReport(...args) {
  const command = JSON.parse(readFileSync("package.json", "utf8")).bin.timertrap;
  return JSON.parse(execFileSync(process.execPath, [command, "report", ...args, "--json"], { maxBuffer: 2 ** 28 }));
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(grave.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).slice(0, 3)}`)).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  const excess = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  await expect.poll(excess).toBeLessThanOrEqual(0);
}

/** Types a number and commits it. */
export async function enter(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}
