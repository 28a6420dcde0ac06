import { readFileSync } from "node:fs";
import {
  enter,
  expect,
  field,
  goTo,
  openFiles,
  openSample,
  settingsButton,
  settled,
  slider,
  test,
} from "./support/page";
import { smallRun, smallTable } from "./support/small-run";

const FROZEN = readFileSync("src/state/fixtures/link-v1.txt", "utf8").trim();

const serve = (context, body) => context.route("**/logs/steps.csv*", (route) => route.fulfill({ body }));

async function linkToSmallRun(page, context) {
  await serve(context, smallTable());
  await page.goto("/#run=logs/steps.csv");
  await expect(page).toHaveURL(/digest=sha256:/);
  const link = page.url();
  await page.goto("about:blank");
  return link;
}

test("a link reopens digit for digit in a fresh context", async ({ page, browser }) => {
  await openSample(page);
  await field(page, "Monitor").selectOption("late_detector");
  await settingsButton(page).click();
  await field(page, "Window").selectOption("fraction");
  await enter(page, "Of the longest", "0.4");
  await page.getByRole("button", { name: "All streams" }).click();
  await field(page, "seed 1").check();
  await slider(page, "Threshold").press("PageDown");
  await page.getByTestId("task-roc").nth(2).getByRole("link").click();
  await settled(page);

  const fresh = await (await browser.newContext({ viewport: page.viewportSize() })).newPage();
  await fresh.goto(page.url());
  await settled(fresh);
  await expect.poll(() => fresh.locator("main").innerText()).toBe(await page.locator("main").innerText());
  const exact = await field(page, "Threshold, as a number").inputValue();
  await expect(field(fresh, "Threshold, as a number")).toHaveValue(exact);
  expect(page.url()).toContain(`threshold=late_detector=${exact}`);
  expect(fresh.url()).toBe(page.url());
  await fresh.context().close();
});

test("the frozen version 1 link still opens on its figures", async ({ page, context }) => {
  await serve(context, smallTable());
  await page.goto(`/#${FROZEN}`);
  await expect(page.getByRole("region", { name: "Selected episode" })).toContainText("A false alarm, at 1.");
  await goTo(page, "Results");
  // Up to time 4 only s3 outscores a failure, f2, and both failures outlast every success.
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
  await expect(page.getByTestId("timer-auc")).toHaveText("1.000");
  await expect(page.getByTestId("false-alarm-rate")).toHaveText("0.333");
});

test("a changed run is reported before any number", async ({ page, context }) => {
  const link = await linkToSmallRun(page, context);
  await serve(context, smallTable().replace("f1,0,3,1,4", "f1,0,3,1,9"));
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("The run has changed since the link was made");
  await expect(page.locator("body")).not.toContainText(/\d\.\d{3}/);
  expect(page.url()).toBe(link);
  await page.getByRole("button", { name: "Show the figures anyway" }).click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("1.000");
  await expect(page).not.toHaveURL(link);
});

for (const [fault, damage, message] of [
  [
    "with an unknown value",
    (link) => link.replace("weighting=pairs", "weighting=luck"),
    /"weighting=luck" is not understood/,
  ],
  ["to an unknown monitor", (link) => link.replace("monitor=risk", "monitor=<b>x</b>"), /"monitor=<b>x<\/b>"/],
  ["that is cut off", (link) => link.slice(0, link.indexOf("&rule=")), /cut off/],
  ["of a newer version", (link) => link.replace("#v=1", "#v=2"), /newer timertrap/],
  [
    "with a bad mapping",
    (link) => link.replace("&digest", '&mapping={"format":1,"colums":{}}&digest'),
    /"colums" is unknown/,
  ],
]) {
  test(`a link ${fault} is reported before any number`, async ({ page, context }) => {
    await page.goto(damage(await linkToSmallRun(page, context)));
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByTestId("ranking-auc")).toHaveCount(0);
  });
}

test("Back and Forward pass through the views and the start page without reading the run again", async ({ page }) => {
  let downloads = 0;
  page.context().on("request", (request) => request.url().endsWith("tabletop/run.json") && downloads++);
  await page.goto("/");
  await page.getByRole("button", { name: "Tabletop suite" }).click();
  await goTo(page, "Alarms");
  await goTo(page, "Data");
  const heading = page.getByRole("heading", { level: 1 });
  for (const question of [/Which threshold/, /any good/, /beat a timer/]) {
    await page.goBack();
    await expect(heading).toHaveText(question);
  }
  await page.goForward();
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
  expect(downloads).toBe(1);
});

test("the address of a local run says that it cannot open the files", async ({ page }) => {
  await openFiles(page, smallRun());
  await page.reload();
  await expect(page.getByRole("status")).toContainText("Choose the files");
});

test("a pasted URL opens, with a query of its own", async ({ page, context, baseURL }) => {
  await serve(context, smallTable());
  await page.goto("/");
  await field(page, "URL of a run").fill(`${baseURL}/logs/steps.csv?a=1&b=2`);
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
  await page.reload();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
});

test("a link carries the mapping that its run needed, and shows that it does", async ({ page, context }) => {
  await serve(context, smallTable().replace("success", "won"));
  await page.goto("/#run=logs/steps.csv");
  await expect(page.getByRole("alert")).toContainText("needs an answer");
  await page.getByRole("button", { name: /^"won/ }).click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
  const reader = await context.newPage();
  await reader.goto(page.url());
  await expect(reader.getByTestId("ranking-auc")).toHaveText("0.833");
  await expect(reader.getByRole("link", { name: "mapping changed" })).toBeVisible();
});
