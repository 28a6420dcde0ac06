import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import {
  choose,
  commandReport,
  enter,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  filesIn,
  goTo,
  openFiles,
  openSample,
  settled,
  slider,
  test,
} from "./support/page";
import { SENSOR_TEXTS, sensorRun } from "./support/sensor-run";
import { smallRun } from "./support/small-run";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const onset = (page) => page.getByTestId("review-onset");
const exploratory = (page) => page.getByText("exploratory: onsets edited");

async function expectLead(page, lead) {
  await goTo(page, "Results");
  if (lead === null) await expect(page.getByRole("region", { name: "Alarm timing" })).toContainText("not lead time");
  else await expect(page.getByTestId("median-lead")).toHaveText(lead);
}

async function typeOnset(page, time) {
  await goTo(page, "Onsets");
  await enter(page, "Onset, as a number", time);
  await expect(onset(page)).toContainText(`${time} `);
}

async function reload(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
}

test("from raw sensor files to a lead time, through an edit, a reload, a save and a reopen", async ({
  page,
  browser,
}, info) => {
  await openFiles(page, sensorRun());
  await expectLead(page, "3");
  await expect(exploratory(page)).toHaveCount(0);
  await goTo(page, "Onsets");
  await expect(onset(page)).toHaveText("5 seconds (misplacement, from sensors)");
  await typeOnset(page, "4.25");
  await expectLead(page, "2.25");
  await expect(exploratory(page)).toBeVisible();

  await reload(page);
  await choose(page, sensorRun());
  await expect(page.getByText("This browser kept your review of 1 onset")).toBeVisible();
  await expectLead(page, "2.25");

  await goTo(page, "Onsets");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save onset-edits.csv").click()]);
  const saved = { [download.suggestedFilename()]: readFileSync(await download.path(), "utf8") };
  expect(saved).toEqual({
    "onset-edits.csv": "task,episode,stream,split,review,onset\nall,dropped-off,all,test,edited,4.25\n",
  });

  const folder = info.outputPath("run");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...SENSOR_TEXTS, ...saved })) writeFileSync(`${folder}/${name}`, text);
  expect(commandReport(folder).monitors.risk.lead).toMatchObject({ onsets: 1, median: 2.25 });
  const fresh = await browser.newPage();
  await openFiles(fresh, filesIn(folder));
  await expectLead(fresh, "2.25");
  await goTo(fresh, "Onsets");
  await expect(onset(fresh)).toHaveText("4.25 seconds (misplacement, edited)");
  await expect(button(fresh, "Undo")).toBeDisabled();
  await button(fresh, "Accept the original").click();
  await expectLead(fresh, "3");
  await expect(exploratory(fresh)).toHaveCount(0);
  await fresh.close();
});

test("a review works by keyboard, and accepting changes no figure", async ({ page }) => {
  await openFiles(page, sensorRun());
  await goTo(page, "Onsets");
  await button(page, "Accept and go on").press("Enter");
  await expect(onset(page)).toHaveText("none");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("heading", { name: "Failure 1 of 2" })).toBeVisible();
  await expect(page.getByText("1 accepted, 0 edited")).toBeVisible();
  await expectLead(page, "3");
  await expect(exploratory(page)).toHaveCount(0);
  await goTo(page, "Onsets");
  await slider(page, "Onset").focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowLeft");
  await expect(onset(page)).toHaveText("4.97 seconds (misplacement, edited)");
  await button(page, "Clear").press("Enter");
  await expectLead(page, null);
});

test("an onset is set with the mouse on a run with no sensors, and belongs to that run alone", async ({ page }) => {
  await openFiles(page, smallRun());
  await goTo(page, "Onsets");
  await expect(onset(page)).toHaveText("3 (stated)");
  const area = page.locator(".drag-area");
  const { width } = await area.boundingBox();
  await area.click({ position: { x: width * 0.8, y: 10 } });
  await expect(onset(page)).toHaveText(/^(4|3\.99|4\.01) \(edited\)$/);

  await Promise.all([
    page.waitForEvent("dialog").then((dialog) => dialog.dismiss()),
    choose(page, smallRun(["other"])),
  ]);
  await expect(onset(page)).toContainText("edited");
  page.once("dialog", (dialog) => dialog.accept());
  await choose(page, smallRun(["other"]));
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
  await goTo(page, "Onsets");
  await expect(onset(page)).toHaveText("3 (stated)");
});

test("an edit leaves a registered run registered, and a link without it shows none", async ({ page, context }) => {
  await openSample(page, "registered");
  const ranking = await page.getByTestId("ranking-auc").textContent();
  await typeOnset(page, "7");
  await goTo(page, "Results");
  await expect(exploratory(page)).toBeVisible();
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  await expect(page.getByTestId("ranking-auc")).toHaveText(ranking);

  const linked = await context.newPage();
  await openSample(linked, "registered");
  await goTo(linked, "Onsets");
  await expect(onset(linked)).toContainText("stated");
  await button(linked, "Restore it").click();
  await expect(onset(linked)).toHaveText("7 steps (edited)");
  linked.once("dialog", (dialog) => dialog.accept());
  await button(linked, "Discard").click();
  await expect(onset(linked)).toContainText("stated");
  await expect.poll(() => linked.evaluate(() => localStorage.length)).toBe(0);
});

for (const fault of ["full", "blocked"]) {
  test(`with storage that is ${fault}, edits work and the page says that it cannot keep them`, async ({ page }) => {
    await page.addInitScript((kind) => {
      const refuse = () => {
        throw new DOMException("No storage", kind === "full" ? "QuotaExceededError" : "SecurityError");
      };
      if (kind === "full") Storage.prototype.setItem = refuse;
      else Object.defineProperty(window, "localStorage", { get: refuse });
    }, fault);
    await openFiles(page, sensorRun());
    await typeOnset(page, "4");
    await expect(page.getByText("storage is full or blocked")).toBeVisible();
    await expectLead(page, "2");
  });
}

test("a changed limit moves the lead time, and an unstated hold is asked for", async ({ page }) => {
  const inSteps = SENSOR_TEXTS["run.json"].replace("seconds", "ticks");
  await openFiles(page, sensorRun({ "run.json": inSteps }));
  await expectLead(page, null);
  await expect(page.getByText('State "hold"').first()).toBeVisible();
  await goTo(page, "Onsets");
  await enter(page, "Hold (ticks)", "0.2");
  await expect(onset(page)).toContainText("misplacement");
  await enter(page, "Goal radius (m)", "0.11");
  await expect(onset(page)).toHaveText("none");
  await enter(page, "Goal radius (m)", "0.09");
  await expectLead(page, "3");
});

test("the Episodes view draws the sensors on the score's time axis", async ({ page }) => {
  await openFiles(page, sensorRun());
  await goTo(page, "Episodes");
  await expect(page.getByText("Goal radius 0.04 m, which decided")).toBeVisible();
  await expect(page.getByRole("table", { name: "Events in the sensors" })).toContainText("misplacement5Onset");
  const marks = page.locator(".plot g:has(> text)", { hasText: /^onset/ }).locator("> path");
  const places = await marks.evaluateAll((paths) => paths.map((path) => Math.round(path.getBoundingClientRect().x)));
  expect(places).toEqual(Array(4).fill(places[0]));
});

for (const [width, colorScheme] of [
  [1440, "light"],
  [1024, "dark"],
  [390, "light"],
]) {
  test(`the review hides every monitor, and is accessible at ${width} px in ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    await openSample(page, "arm");
    await goTo(page, "Onsets");
    await page.getByText("Onset limits").click();
    await settled(page);
    await expect(page.getByRole("figure")).toHaveCount(3);
    await expect(page.locator("body")).not.toContainText(/policy_doubt|wrist_force|first alarm|threshold/i);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });
}
