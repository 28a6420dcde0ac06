import { existsSync } from "node:fs";
import {
  commandReport,
  enter,
  expect,
  filesIn,
  goTo,
  openFiles,
  openSample,
  slider,
  test,
  textFiles,
} from "./support/page";
import { smallRun } from "./support/small-run";

const figure = (page, id) => page.getByTestId(`trap-${id}`);
const cells = (page, table, row) =>
  page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: row }).last().getByRole("cell");

/** From one share of the chart's width to another. */
async function drag(page, title, from, to) {
  const area = page.getByRole("figure", { name: title }).locator(".drag-area");
  await area.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await area.boundingBox();
  await page.mouse.move(x + from * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

test("the demonstration by keyboard, on a run worked out by hand", async ({ page }) => {
  await openFiles(page, smallRun());
  await goTo(page, "Timer trap");
  // The successes end at 2, 3 and 3, and both failures at 5.
  await expect(page.getByRole("heading", { name: "Successes stop, failures run on" })).toBeVisible();
  await expect(figure(page, "caught")).toHaveText("1.000");
  await expect(figure(page, "false-alarms")).toHaveText("0.000");
  await slider(page, "Timer threshold").press("ArrowLeft");
  await expect(figure(page, "false-alarms")).toHaveText("0.667");
  await slider(page, "Timer threshold").press("End");
  await expect(figure(page, "caught")).toHaveText("0.000");

  await expect(figure(page, "timer-auc")).toHaveText("1.000");
  for (let press = 0; press < 19; press++) await slider(page, "Cutoff").press("ArrowLeft");
  // Just past 2, the failures have outrun one success of three and tie with the others.
  await expect(figure(page, "timer-auc")).toHaveText("0.667");
  await slider(page, "Cutoff").press("ArrowLeft");
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
  await expect(figure(page, "monitor-auc")).toHaveText("0.833");
  await expect(cells(page, "The ladder", "risk")).toHaveText([
    "risk",
    "1.000",
    "0.000",
    "1.000",
    "-0.167",
    "0.833",
    "0.833",
  ]);
  await expect(page.getByTestId("conclusion")).toContainText(/2 failures and 3 successes.*risk ranks 0\.833/s);
});

test("the demonstration by mouse ends on the command's figures, and its link restores it", async ({ page }) => {
  const { monitors, monitorNames } = commandReport("sample-runs/tabletop");
  const { ranking, ladder } = monitors[monitorNames[0]];
  await openSample(page);
  await goTo(page, "Timer trap");
  await expect(figure(page, "false-alarms")).toHaveText(monitors.timer.alarms.falseAlarmRate.toFixed(3));
  await drag(page, "The timer's alarm rates", 0.5, 0.01);
  await expect(figure(page, "false-alarms")).toHaveText("1.000");

  await expect(figure(page, "monitor-auc")).toHaveText(ladder.withinWhole.toFixed(3));
  await drag(page, "Horizon curve", 0.98, 0.5);
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
  await expect(figure(page, "monitor-auc")).toHaveText(ranking.auc.toFixed(3));
  await expect(page.getByTestId("protocol-status")).not.toHaveText("exploratory");

  await expect(page).toHaveURL(/cutoff=1(&|$)/);
  await page.reload();
  await expect(figure(page, "timer-auc")).toHaveText("0.500");
  await expect(figure(page, "false-alarms")).toHaveText("1.000");
});

test("a count at the dragged threshold leads to those very episodes", async ({ page }) => {
  await openFiles(page, smallRun());
  await goTo(page, "Timer trap");
  await enter(page, "Timer threshold, as a number", "2");
  await expect(figure(page, "false-alarms")).toHaveText("0.667");
  await page.getByTitle("List: False alarms").click();
  await expect(page.getByRole("listbox", { name: "Episodes" }).getByRole("option")).toHaveText([/s2/, /s3/]);
});

test("the table of windows agrees with the command", async ({ page }) => {
  const { monitors, monitorNames } = commandReport("sample-runs/tabletop", "--window", "matched-pairs");
  const [first] = monitorNames;
  await openSample(page);
  await goTo(page, "Timer trap");
  // The sample's forecaster misses some failures, which the timer never does, and alarms long before it.
  await expect(figure(page, "answer")).toContainText(/does not beat them.*It does alarm earlier/);
  await page.getByText("the AUC under other windows").click();
  await expect(cells(page, "AUC under each window", first).nth(2)).toHaveText(monitors[first].ranking.auc.toFixed(3));
});

test("a run of equally long episodes is said to have no trap", async ({ page }) => {
  const rows = [0, 1, 2, 3].flatMap((e) => [0, 1].map((time) => `${e},${e % 2},${time},${e * time}`));
  await openFiles(page, textFiles({ "log.csv": ["episode,success,time,score", ...rows].join("\n") }));
  await goTo(page, "Timer trap");
  await expect(page.getByRole("heading", { name: "This run has no timer trap" })).toBeVisible();
  await expect(slider(page, "Cutoff")).toHaveCount(0);
  await expect(page.getByTestId("conclusion")).toBeVisible();
});

test.describe("on public runs", () => {
  const REAL = "../shared/real-runs";
  test.skip(!existsSync(REAL), "The public runs are not beside the project.");

  test("the timer flags every failure of a run with lengths only", async ({ page }) => {
    await openFiles(page, filesIn(`${REAL}/oft-libero-spatial-lengths`));
    await goTo(page, "Timer trap");
    await expect(figure(page, "caught")).toHaveText("1.000");
    await expect(figure(page, "false-alarms")).toHaveText("0.091");
  });

  test("two collapsed cutoffs offer matched pairs", async ({ page }) => {
    await openFiles(page, filesIn(`${REAL}/groot-robocasa`));
    await goTo(page, "Timer trap");
    await expect(page.getByText("A cutoff has collapsed")).toHaveCount(2);
    await page.getByRole("button", { name: "Use matched pairs" }).first().click();
    await expect(cells(page, "The ladder", "stac").nth(5)).toHaveText("0.713");
  });
});
