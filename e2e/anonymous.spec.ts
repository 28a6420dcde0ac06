import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { leaksIn, MARKER, markedRun, markedStudy } from "../src/export/anonymous/testing/marked";
import { button, figuresOn, openShare, saved } from "./support/exports";
import { hasPoppler, poppler } from "./support/latex";
import {
  changeSetting,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  field,
  goTo,
  settled,
  test,
} from "./support/page";
import { writeRun } from "./support/videos";

async function openFolder(page, browser, info, files) {
  const folder = await writeRun(browser, info.outputPath(`${MARKER}-folder`), files);
  await page.goto("/");
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await settled(page);
}

/** Ticks the box, and gives another name to each that is shown with the marker. */
async function renameAll(page) {
  const dialog = await openShare(page);
  await dialog.getByLabel("Anonymous, for blind review").check();
  const inputs = dialog.getByRole("region", { name: "Names in the anonymous export" }).getByRole("textbox");
  await inputs.first().waitFor();
  for (const [i, input] of (await inputs.all()).entries()) {
    if ((await input.inputValue()).includes(MARKER)) await input.fill(`name ${i + 10}`);
  }
  return dialog;
}

/** Each download by its own name, since the test's folder holds the marker too. */
async function savedBy(controls, info) {
  const files = [];
  for (const control of controls) {
    const path = await saved(control, info);
    files.push([path.split(/[\\/]/).at(-1), readFileSync(path), path]);
  }
  return files;
}

const FILES = ["HTML file", "Static site", "Tidy bundle", "CSV", "Markdown", "LaTeX", "All figures"];

test("nothing that a run saves holds the marker, and its file opens on the view", async ({ page, browser }, info) => {
  await openFolder(page, browser, info, await markedRun());
  await field(page, "Monitor").selectOption(`${MARKER} sum`);
  await changeSetting(page, "Window", "whole");
  await settled(page);
  const figures = await figuresOn(page);
  const key = `episode=${MARKER}-0&episode-task=${MARKER}_cup&episode-stream=${MARKER} arm 0&episode-split=test`;
  await page.goto(page.url().replace("view=results", `view=episodes&in-task=${MARKER}_cup&order=peak&${key}`));
  await settled(page);

  const dialog = await renameAll(page);
  await dialog.getByLabel(`${MARKER} sum`).fill("ours");
  await dialog.getByLabel(`${MARKER}_cup`).fill("a cup");
  await dialog.getByLabel("Videos").selectOption("all");
  const files = await savedBy(
    FILES.map((name) => button(dialog, name)),
    info,
  );
  await button(dialog, "Close").click();
  const chart = page.getByRole("figure").first();
  const [pdf] = await savedBy([button(chart, "PDF")], info);
  files.push(
    pdf,
    ...(await savedBy(
      ["SVG", "CSV", "PNG"].map((name) => button(chart, name)),
      info,
    )),
  );
  files.push(["caption", await chart.locator(".figure-saving").innerText()]);
  if (hasPoppler) {
    files.push(["the PDF's text", poppler("pdftotext", pdf[1])]);
    expect(files.at(-1)[1]).toContain("ours");
  }
  expect(leaksIn(files)).toEqual([]);

  await page.goto(pathToFileURL(files[0][2]).href);
  await settled(page);
  const parts = Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
  expect(parts).toMatchObject({ view: "episodes", monitor: "ours", window: "whole", order: "peak" });
  expect(parts).toMatchObject({ "in-task": "a cup", "episode-task": "a cup", episode: "01" });
  await expect(page.locator(".player canvas").first()).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await goTo(page, "Results");
  expect(await figuresOn(page)).toEqual(figures);
});

test("nothing that a study saves holds the marker, and its file opens on the view", async ({ page, browser }, info) => {
  await openFolder(page, browser, info, markedStudy());
  await button(page, "Alarms").click();
  await page.getByLabel("Split by").check();
  await settled(page);
  const cells = () => page.locator(".study-table table").first().getByRole("cell").allInnerTexts();
  const before = await cells();

  const dialog = await renameAll(page);
  const files = await savedBy(
    FILES.map((name) => button(dialog, name)),
    info,
  );
  await button(dialog, "Close").click();
  await settled(page);
  for (const paper of await page.getByRole("group", { name: /for a paper$/ }).all()) {
    await paper.getByText("Copy or save").click();
    files.push(...(await savedBy([button(paper, "Save .tex")], info)));
  }
  expect(files).toHaveLength(FILES.length + 2);
  expect(leaksIn(files)).toEqual([]);

  await page.goto(pathToFileURL(files[0][2]).href);
  await expect.poll(async () => (await cells()).sort()).toEqual(before.sort());
});

test("a name that would change the run is marked, and nothing is saved under it", async ({ page, browser }, info) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openFolder(page, browser, info, await markedRun("plain"));
  const dialog = await openShare(page);
  await dialog.getByLabel("Anonymous, for blind review").check();
  const [box, cup] = ["box", "cup"].map((task) => dialog.getByLabel(`${MARKER}_${task}`));
  await expect(cup).toHaveValue("task 2");
  await cup.fill("task 1");
  await expect(cup).toHaveAccessibleDescription("Another task has that name.");
  await button(dialog, "Tidy bundle").click();
  await expect(dialog.getByRole("alert")).toContainText('cannot be called "task 1"');
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await button(dialog.getByRole("group", { name: "tasks" }), "Keep the originals").click();
  await expect(box).toHaveValue(`${MARKER}_box`);
  await expect(dialog).toContainText("A link would name the run");
  await button(dialog, "Close").click();
  await expect(button(page, "Share (blind)")).toBeVisible();
});
