// What a new user meets on the way to a first answer, a table, a review and a threshold.

import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { button, host, openShare, saved, timertrap } from "./support/exports";
import { choose, expect, expectAccessible, field, openFiles, openSample, test, textFiles } from "./support/page";
import { drop, rollouts, writeFolder } from "./support/study-folder";

/** Twelve successes that peak at 1 to 12. A 10% target takes the ceil(13 × 0.9) = 12th of them. */
const dayOfSuccesses = (split) =>
  [
    "task,episode,split,success,step,score",
    ...Array.from({ length: 12 }, (_, e) => [0, e + 1].map((score, step) => ["pour", e, split, 1, step, score])).flat(),
  ].join("\n");

test("a score whose name says that high is good is turned round in one click, and never unasked", async ({ page }) => {
  // Every episode peaks at 1. The failures dip to 0.2, and the successes only to 0.8.
  const rows = [0, 1, 2, 3].flatMap((e) =>
    [1, e % 2 ? 0.8 : 0.2, 0.9].map((confidence, step) => ["pour", e, e % 2, step, confidence - e * step * 0.01]),
  );
  await openFiles(page, textFiles({ "log.csv": ["task,episode,success,step,confidence", ...rows].join("\n") }));
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.500");
  const warning = page.getByText('the name suggests the opposite for "confidence"');
  await expect(warning).toBeVisible();
  expect((await warning.boundingBox()).y).toBeLessThan((await page.getByTestId("summary").boundingBox()).y);
  await button(page, "A low score means failure").click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("1.000");
  await expect(warning).toHaveCount(0);
});

test("a log of calibration successes alone leads to the threshold that the command sets", async ({ page }, info) => {
  const folder = writeFolder(info, "monday", { "log.csv": dayOfSuccesses("calibration") });
  await page.goto("/");
  await choose(page, `${folder}/log.csv`);
  const answer = page.getByRole("region", { name: "Question" }).getByRole("button");
  await expect(answer).toContainText("sets the same threshold");
  await expect(field(page, "Split")).toHaveCount(0);
  await answer.click();
  await expect(page.getByRole("table", { name: "Every monitor" }).getByRole("columnheader")).toHaveText([
    "Monitor",
    "False alarms",
  ]);
  await page.getByRole("link", { name: "save a threshold for the robot" }).click();
  const file = readFileSync(await saved(button(page, "Save threshold.json"), info), "utf8");
  expect(JSON.parse(file).all.values).toEqual([12]);
  expect(JSON.parse(file)).toEqual(JSON.parse(timertrap("calibrate", folder)));
});

test("training episodes are never offered to set a threshold", async ({ page }) => {
  await page.goto("/");
  await choose(page, textFiles({ "log.csv": `${dayOfSuccesses("calibration")}\npour,12,train,1,0,0` }));
  await expect(page.getByRole("alert")).toContainText("No episode has the split test");
  await expect(page.getByRole("region", { name: "Question" })).toHaveCount(0);
});

test("methods that were taken for benchmarks are swapped beside the table", async ({ page }, info) => {
  const hidden = { "gru/seed0": [], "gru/seed1": [1], "mlp/seed0": [1, 2], "mlp/seed1": [1, 2, 3] };
  const files = Object.entries(hidden).map(([path, own]) => [`${path}.csv`, rollouts(`for ${path[0]}`, own)]);
  await page.goto("/");
  await drop(page, writeFolder(info, "results", Object.fromEntries(files)));
  const methods = page.getByRole("table", { name: "Methods by benchmarks" }).getByRole("rowheader");
  await expect(methods).toHaveText(["score", "timer"]);
  await button(page, "Swap benchmarks and methods").click();
  await expect(methods).toHaveText(["gru", "mlp", "timer"]);
});

test("a site's index answers in words, beside the usual AUC, and leads to the run", async ({ page }, info) => {
  const site = info.outputPath("site");
  timertrap("export", writeFolder(info, "run", { "log.csv": rollouts("pour", [1, 2]) }), "-o", `${site}/`);
  await host(page.context(), "http://paper.test/", site);
  await page.goto("http://paper.test/");
  await expect(page.getByRole("cell", { name: /^0\.667/ })).toContainText("usual AUC 0.667");
  await expect(page.getByRole("main")).toContainText(/score ranks 0\.667 .* against the timer's 0\.500/);
  await page.getByRole("link", { name: "Check these figures against the logs" }).click();
  await expect(page.getByRole("region", { name: "Ranking" })).toContainText(
    "The usual pooled AUC is 0.667, and the timer's 0.500.",
  );
});

test("Share stays beside the name at any width, and the tabs stand in even lines", async ({ page }) => {
  await openSample(page);
  const tabs = page.getByRole("navigation", { name: "Views" }).getByRole("link");
  for (const [width, lines] of [
    [1101, [8]],
    [990, [8]],
    [961, [8]],
    [900, [8]],
    [601, [8]],
    [390, [4, 4]],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    expect((await button(page, "Share").boundingBox()).y).toBeLessThan(20);
    const tops = await tabs.evaluateAll((links) => links.map((link) => link.getBoundingClientRect().top));
    expect([...new Set(tops)].map((top) => tops.filter((own) => own === top).length)).toEqual(lines);
  }
  await expectAccessible(page);
});

test("All figures counts them off while it prints", async ({ page }, info) => {
  await openFiles(page, textFiles({ "log.csv": rollouts("pour", [1, 2]) }));
  const dialog = await openShare(page);
  const shown = await dialog.evaluateHandle((element) => {
    const values = new Set();
    const note = () => values.add(element.querySelector("progress[max]")?.getAttribute("value"));
    new MutationObserver(note).observe(element, { subtree: true, attributes: true });
    return values;
  });
  const names = Object.keys(unzipSync(readFileSync(await saved(button(dialog, "All figures"), info))));
  const counts = await shown.evaluate((values) => [...values].filter(Boolean));
  expect(counts.length).toBeGreaterThan(names.filter((name) => name.endsWith(".pdf")).length / 2);
  await expect(dialog.getByRole("progressbar")).toHaveCount(0);
});
