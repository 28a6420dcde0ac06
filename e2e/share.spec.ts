import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { button, figuresOn, host, openShare, saved, timertrap } from "./support/exports";
import {
  changeSetting,
  commandReport,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  openFiles,
  openSample,
  settled,
  test,
} from "./support/page";
import { smallRun } from "./support/small-run";

test("a site works under a sub-path on plain http, where Share copies a link that reopens", async ({
  page,
  context,
  browser,
}, info) => {
  const [base, folder] = ["http://lab.test/people/a/paper/", info.outputPath("site")];
  timertrap("export", "sample-runs/registered", "sample-runs/drift", "sample-runs/drift", "-o", folder);
  await host(context, base, folder);
  await page.goto(base);
  const { name, monitorNames, monitors } = commandReport("sample-runs/registered");
  const auc = monitors[monitorNames[0]].ranking.auc.toFixed(3);
  await expect(page.getByRole("row")).toHaveCount(4);
  await expect(page.getByRole("row").nth(1)).toContainText(new RegExp(`simulated, registered.*test episodes.*${auc}`));
  await expectAccessible(page);
  await page.getByRole("link", { name }).click();
  await expect(page.getByTestId("ranking-auc")).toHaveText(auc);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  await changeSetting(page, "Window", "whole");
  await settled(page);
  await button(await openShare(page), "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  const reader = await browser.newPage();
  await reader.setContent("<textarea></textarea>");
  await reader.locator("textarea").press("ControlOrMeta+V");
  const link = await reader.locator("textarea").inputValue();
  expect(link).toBe(page.url());
  await host(reader.context(), base, folder);
  await reader.goto(link);
  expect(await figuresOn(reader)).toEqual(await figuresOn(page));
  await reader.close();
});

test("the page and the command export the same bytes", async ({ page }, info) => {
  await openSample(page, "registered");
  await changeSetting(page, "Weighting", "tasks");
  const command = (name, ...flags) => timertrap(name, "sample-runs/registered", "--weighting", "tasks", ...flags);
  const dialog = await openShare(page);
  const bytesOf = async (name) => readFileSync(await saved(button(dialog, name), info));
  for (const name of ["CSV", "Markdown", "LaTeX"]) {
    expect(String(await bytesOf(name))).toBe(command("report", "--format", name.toLowerCase()));
  }
  await dialog.getByLabel("Ranking by task").check();
  expect(String(await bytesOf("CSV"))).toBe(command("report", "--format", "csv", "--by-task"));
  await dialog.getByText("Methods paragraph").click();
  await expect(dialog).toContainText(command("report", "--format", "methods"));

  command("export", "-o", info.outputPath("run.zip"));
  expect((await bytesOf("Tidy bundle")).equals(readFileSync(info.outputPath("run.zip")))).toBe(true);
  command("export", "-o", info.outputPath("site"));
  const site = Object.entries(unzipSync(await bytesOf("Static site")));
  expect(site.map(([path]) => path)).toEqual(expect.arrayContaining(["index.html", "app.html"]));
  for (const [path, bytes] of site) expect(readFileSync(info.outputPath("site", path)).equals(bytes), path).toBe(true);
});

test("a local run is offered files, by keyboard, on a phone, and a failed export says why", async ({
  page,
  context,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openFiles(page, smallRun());
  await button(page, "Share").press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("no address to link to");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await context.route("**/standalone/*", (route) => route.abort());
  await button(dialog, "HTML file").press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("could not be fetched");
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();
});
