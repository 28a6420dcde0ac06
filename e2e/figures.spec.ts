import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { button, openShare, saved, timertrap } from "./support/exports";
import {
  changeSetting,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  field,
  goTo,
  openFiles,
  openSample,
  settled,
  test,
} from "./support/page";
import { smallRun } from "./support/small-run";

const textOf = async (control, info) => readFileSync(await saved(control, info), "utf8");

/** Saves every chart of the view, and gives each one's title in the page with its SVG and that file's name. */
async function saveAll(page, info) {
  await settled(page);
  const all = [];
  for (const figure of await page.getByRole("figure").all()) {
    const path = await saved(button(figure, "SVG"), info);
    all.push({
      title: await figure.getAttribute("aria-label"),
      svg: readFileSync(path, "utf8"),
      name: path.split("/").pop(),
    });
    await button(figure, "More").click();
  }
  return all;
}

const captionIn = (svg) =>
  /<desc>(.*)<\/desc>/.exec(svg)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

test("every chart of a run saves as that chart, with a whole caption", async ({ page }, info) => {
  test.slow();
  await openSample(page, "arm");
  await page.getByTestId("task-roc").first().getByRole("link").click();
  const all = await saveAll(page, info);
  for (const tab of ["Timer trap", "Alarms", "Episodes", "Compare"]) {
    await goTo(page, tab);
    all.push(...(await saveAll(page, info)));
  }
  expect(all.length).toBeGreaterThan(24);
  for (const { title, svg } of all) {
    expect(captionIn(svg).slice(0, title.length)).toBe(title);
    expect(captionIn(svg)).toMatch(/Data: .* of the simulated run .* Episodes count .* Protocol: unregistered\.$/);
    expect(svg).toContain(">Simulated data<");
  }
});

test("the page and the command write the same figures", async ({ page }, info) => {
  await openSample(page, "registered");
  await changeSetting(page, "Weighting", "tasks");
  const folder = info.outputPath("figures");
  timertrap("figures", "sample-runs/registered", "--weighting", "tasks", "--width", "3.5", "-o", folder);
  const written = (name) => readFileSync(`${folder}/${name}`);

  const figure = page.getByRole("figure", { name: "ROC curves", exact: true });
  await button(figure, "More").click();
  await field(figure, "Printed width").selectOption("3.5");
  await expect(figure.getByTestId("caption")).toHaveText(String(written("roc.txt")));
  for (const ending of ["pdf", "svg", "csv"]) {
    const bytes = readFileSync(await saved(button(figure, ending.toUpperCase()), info));
    expect(bytes.equals(written(`roc.${ending}`)), ending).toBe(true);
  }
  const png = readFileSync(await saved(button(figure, "PNG"), info));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3.5 * 576]);
  await changeSetting(page, "Weighting", "pairs");
  await expect(figure.getByTestId("caption")).toContainText("weighted by their numbers of pairs");
  await changeSetting(page, "Weighting", "tasks");

  const files = Object.entries(
    unzipSync(readFileSync(await saved(button(await openShare(page), "All figures"), info))),
  );
  expect(files.length).toBeGreaterThan(50);
  for (const [name, bytes] of files.filter(([name]) => !name.endsWith(".csv"))) {
    expect(written(name).equals(bytes), name).toBe(true);
  }
});

test("captions, tables and methods are copied as LaTeX, also on a phone", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await page.setViewportSize({ width: 390, height: 800 });
  await openSample(page, "registered");
  const copied = async (control) => {
    await control.click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const figure = page.getByRole("figure", { name: "ROC curves", exact: true });
  await button(figure, "More").click();
  expect(await copied(button(figure, "Copy as LaTeX"))).toContain("\\includegraphics{roc.pdf}}\n\\caption{ROC curves.");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  const dialog = await openShare(page);
  const command = (format) => timertrap("report", "sample-runs/registered", "--format", format);
  await dialog.getByText("Table to copy").click();
  expect(await copied(button(dialog, "Copy table as LaTeX"))).toBe(command("latex"));
  await dialog.getByText("Methods paragraph").click();
  expect(await copied(button(dialog, "Copy as LaTeX"))).toBe(command("methods-latex"));
});

test("an SVG is well formed and light, even from a dark page and with markup for names", async ({ page }, info) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openFiles(page, smallRun(["</text>&"], "<b>&\u0001"));
  const svg = await textOf(button(page.getByRole("figure", { name: /^ROC curves of/ }), "SVG"), info);
  const viewer = await page.context().newPage();
  const { faults, texts, inks } = await viewer.evaluate((svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const all = [...root.querySelectorAll("text")];
    return {
      faults: root.querySelectorAll("parsererror, b").length,
      texts: all.map((each) => each.textContent.trim()),
      inks: [...new Set(all.map((each) => each.getAttribute("fill")))].sort(),
    };
  }, svg);
  expect([faults, inks]).toEqual([0, ["#1b1f24", "#59616b"]]);
  expect(texts).toEqual(expect.arrayContaining(["<b>&", "timer", "</text>&", "0.833", "2 of 5 failed"]));
});

test("a study's charts save, and with the anonymous box ticked they lose its name", async ({ page }, info) => {
  await page.goto("/#run=samples/seeds/study.json");
  const figure = page.getByRole("figure", { name: "probe on kitchen" });
  await figure.waitFor();
  await settled(page);
  expect(captionIn(await textOf(button(figure, "SVG"), info))).toMatch(/calibration episodes .* “Methods over seeds”/);
  const dialog = await openShare(page);
  await field(dialog, "Anonymous, for blind review").check();
  await page.keyboard.press("Escape");
  await expect(figure.getByTestId("caption")).toContainText("Anonymous");
  for (const { svg } of await saveAll(page, info)) expect(svg).not.toContain("Methods over seeds");
});
