import { existsSync } from "node:fs";
import {
  changeSetting,
  choose,
  commandReport,
  enter,
  expect,
  field,
  filesIn,
  openFiles,
  openSample,
  settled,
  slider,
  test,
  textFiles,
} from "./support/page";
import { smallRun, smallTable } from "./support/small-run";

const figure = (page, id) => page.getByTestId(id);

test("a run worked out by hand shows its figures", async ({ page }) => {
  await openFiles(page, smallRun());
  await expect(figure(page, "ranking-auc")).toHaveText("0.833");
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
  await expect(figure(page, "protocol-status")).toHaveText("unregistered");
  await expect(figure(page, "task-roc")).toHaveCount(1);
  // Three successes are too few for a threshold at 10%.
  await expect(figure(page, "false-alarm-rate")).toHaveText("no threshold");
  await expect(figure(page, "summary")).toContainText(/risk ranks 0\.833.*No threshold\./);

  // Above 3, strictly, only s3 alarms. f1 alarms at 1, two before its onset, and f2 at 2, one after.
  await enter(page, "Threshold, as a number", "3");
  await expect(figure(page, "false-alarm-rate")).toHaveText("0.333");
  await expect(page.getByRole("region", { name: "Lead time" })).toContainText("1 forecast, 1 late and 0 missed");
  await expect(figure(page, "summary")).toContainText(/Threshold set by hand.*Forecasts 1 of 2 onsets/);
  await expect(page.getByRole("table", { name: "Every monitor" }).getByRole("row").nth(1)).toContainText(
    /risk.*0\.833.*1 of 3.*2 of 2/,
  );
  await enter(page, "Threshold, as a number", "2.999");
  await expect(figure(page, "false-alarm-rate")).toHaveText("0.667");

  await page.getByRole("button", { name: "Set it from the target again" }).click();
  await expect(figure(page, "false-alarm-rate")).toHaveText("no threshold");
  await changeSetting(page, "Window", "whole");
  await expect(figure(page, "ranking-auc")).toHaveText("1.000");
  await expect(figure(page, "timer-auc")).toHaveText("1.000");
});

test("the threshold moves the alarm rate from 1 to 0, by keyboard and mouse, and never the ranking", async ({
  page,
}) => {
  await openSample(page);
  await settled(page);
  const [auc, rate, threshold] = [
    figure(page, "ranking-auc"),
    figure(page, "false-alarm-rate"),
    slider(page, "Threshold"),
  ];
  const before = await auc.textContent();
  await auc.evaluate((element) => {
    window.changes = 0;
    new MutationObserver(() => window.changes++).observe(element.parentNode, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await threshold.press("Home");
  await expect(rate).toHaveText("1.000");
  await threshold.press("End");
  await expect(rate).toHaveText("0.000");

  const box = await threshold.boundingBox();
  const entries = await page.evaluate(() => history.length);
  await page.mouse.move(box.x + box.width - 6, box.y + box.height / 2);
  await page.mouse.down();
  for (const share of [0.6, 0.45, 0.3, 0.15]) {
    const last = Number(await rate.textContent());
    await page.mouse.move(box.x + box.width * share, box.y + box.height / 2, { steps: 4 });
    await expect.poll(async () => Number(await rate.textContent())).toBeGreaterThan(last);
    await settled(page);
    expect(await threshold.boundingBox()).toEqual(box);
  }
  await page.mouse.up();
  await expect(auc).toHaveText(before);
  expect(await page.evaluate(() => [window.changes, history.length])).toEqual([0, entries + 1]);
});

test("the answer, the three figures and both sliders are in view at 1280 by 800", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Tabletop suite" }).click();
  await settled(page);
  for (const name of ["The answer in words", "Ranking", "False alarms", "Lead time"]) {
    await expect(page.getByRole("region", { name, exact: true })).toBeInViewport({ ratio: 1 });
  }
  for (const name of ["Target false-alarm rate", "Threshold"])
    await expect(slider(page, name)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("region", { name: "Run and settings" })).toContainText("simulated");
});

test("page and command agree digit for digit", async ({ page }) => {
  const flags = ["--window", "fraction:0.25", "--weighting", "tasks", "--alpha", "0.05", "--scope", "task"];
  const report = commandReport("sample-runs/tabletop", ...flags, "--stream", "seed 1");
  await openFiles(page, filesIn("sample-runs/tabletop"));
  await changeSetting(page, "Window", "fraction");
  await changeSetting(page, "Weighting", "tasks");
  await changeSetting(page, "Scope", "task");
  await enter(page, "Target false-alarm rate, as a number", "0.05");
  await page.getByRole("button", { name: "All streams" }).click();
  await field(page, "seed 1").check();
  for (const [name, { ranking, alarms }] of Object.entries(report.monitors)) {
    await field(page, "Monitor").selectOption(name);
    await expect(figure(page, "ranking-auc")).toHaveText(ranking.auc.toFixed(3));
    await expect(figure(page, "false-alarm-rate")).toHaveText(alarms.falseAlarmRate.toFixed(3));
  }
  await expect(figure(page, "task-roc")).toHaveCount(report.counts.rankedTasks);
});

test("a refused file leaves the open run alone", async ({ page }) => {
  await openFiles(page, smallRun());
  await choose(page, textFiles({ "broken.csv": smallTable().replace("s2,1,,1,2", "s2,1,,1,high") }));
  await expect(page.getByRole("alert")).toContainText(/broken\.csv, line 6.*high/);
  await expect(figure(page, "ranking-auc")).toHaveText("0.833");
  await changeSetting(page, "Window", "whole");
  await expect(figure(page, "ranking-auc")).toHaveText("1.000");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("files open by a drop and as a folder, and no request goes to another host", async ({
  page,
  context,
  baseURL,
}) => {
  const hosts = new Set();
  context.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await page.goto("/");
  await page.getByLabel("Choose a folder").setInputFiles("sample-runs/tabletop");
  await expect(figure(page, "task-roc")).toHaveCount(10);
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "steps.csv"));
    return data;
  }, smallTable());
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await expect(page.getByText("Drop to open")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByRole("button", { name: /^Replace/ }).click();
  await expect(figure(page, "ranking-auc")).toHaveText("0.833");
  expect([...hosts]).toEqual([baseURL]);
});

test("a task opens to its chart and peaks, and the tasks sort as a table", async ({ page }) => {
  await openFiles(page, smallRun(Array.from({ length: 45 }, (_, i) => `task ${i}`)));
  await expect(figure(page, "task-roc")).toHaveCount(45);
  await page.getByRole("link", { name: "task 7: AUC 0.833" }).click();
  const roc = page.getByRole("figure", { name: "ROC curve of task task 7" });
  await expect(roc).toBeInViewport();
  await roc.getByRole("button", { name: "Table" }).click();
  // From the top: 6 is a failure's peak, 5 a success's, 4 a failure's.
  await expect(roc.getByRole("row").filter({ hasText: "risk" }).nth(1)).toHaveText("risk00.5");
  await expect(page.getByRole("figure", { name: /^Peaks of task/ })).toBeVisible();

  await page.getByRole("button", { name: "As a table" }).click();
  const table = page.getByRole("table", { name: "Tasks" });
  await table.getByRole("button", { name: "Task" }).click();
  await table.getByRole("button", { name: "Task" }).click();
  await expect(table.getByRole("row").nth(1)).toContainText("task 44");
});

test("a term's definition is one click away", async ({ page }) => {
  await openFiles(page, smallRun());
  await page.getByRole("button", { name: "Lead time", exact: true }).click();
  await expect(field(page, "Definition")).toContainText("The onset minus the first alarm");
  await page.keyboard.press("Escape");
  await expect(field(page, "Definition")).toBeHidden();
});

test("500 real episodes rank stac at 0.712 beside the timer's 0.500", async ({ page }) => {
  const folder = "../shared/real-runs/pi0-libero-10";
  test.skip(!existsSync(folder), "The public logs are not part of the project.");
  await openFiles(page, filesIn(folder));
  await expect(figure(page, "ranking-auc")).toHaveText("0.712");
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
  await expect(figure(page, "summary")).toContainText(
    /0\.712.*0\.500.*untested.*79 of 134 failures, and after it in 28/,
  );
  await page.getByRole("region", { name: "Alarm timing" }).getByRole("link").nth(1).click();
  await expect(page.getByRole("listbox", { name: "Episodes" }).getByRole("option").first()).toHaveAttribute(
    "aria-setsize",
    "28",
  );
});

test("a failure that ends before the cutoff is named, with a way to matched pairs", async ({ page }) => {
  await openFiles(
    page,
    textFiles({ "episodes.csv": "task,episode,success,duration\na,good,1,10\na,crash,0,4\na,stall,0,20\n" }),
  );
  // The crash loses to the success and the stall ties with it.
  await expect(figure(page, "timer-auc")).toHaveText("0.250");
  await expect(page.getByRole("link", { name: "Episode crash" })).toBeVisible();
  await page.getByRole("button", { name: "Use matched pairs" }).click();
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
});
