import { enter, expect, field, goTo, openFiles, openSample, test, textFiles } from "./support/page";
import { smallRun } from "./support/small-run";

const list = (page) => page.getByRole("listbox", { name: "Episodes" });
const detail = (page) => page.getByRole("region", { name: "Selected episode" });

test("a count leads to its episodes, and on to a trace with its marks", async ({ page }) => {
  await openFiles(page, smallRun());
  await enter(page, "Threshold, as a number", "3");
  await page.getByTitle("List: Forecast").first().click();
  await expect(list(page).getByRole("option")).toHaveText([/f1/]);
  await expect(detail(page)).toContainText("Forecast: the alarm came 2 before the onset");
  for (const mark of ["cutoff", "onset", "first alarm"]) {
    await expect(detail(page).getByRole("img").getByText(mark, { exact: true })).toBeVisible();
  }
  await expect(detail(page)).toContainText(/3 successes while running.*threshold 3/);

  await field(page, "Show").selectOption("false-alarms");
  await expect(list(page).getByRole("option")).toHaveText([/s3/]);
  await expect(detail(page)).toContainText("A false alarm, at 1.");
  await enter(page, "Threshold, as a number", "7");
  await expect(page.getByText("False alarms: none here")).toBeVisible();
});

test("arrow keys step through the episodes, and Back retraces the steps", async ({ page }) => {
  await openFiles(page, smallRun());
  await goTo(page, "Episodes");
  const shows = (id) => expect(detail(page).getByRole("heading")).toHaveText(`Episode ${id} of task reach`);
  await shows("s1");
  await page.keyboard.press("ArrowRight");
  await shows("s2");
  await list(page).press("ArrowDown");
  await shows("s3");
  await list(page).press("End");
  await shows("f2");
  await page.keyboard.press("ArrowLeft");
  await shows("f1");
  for (const id of ["f2", "s3", "s2", "s1"]) {
    await page.goBack();
    await shows(id);
  }
  await page.goBack();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
});

test("a list of 200,000 episodes holds only the rows in sight, and reaches its last", async ({ page }) => {
  const rows = Array.from({ length: 200_000 }, (_, i) => `t${i % 7},e${i},${Number(i % 5 > 0)},${50 + (i % 91)}`);
  await openFiles(page, textFiles({ "episodes.csv": `task,episode,success,duration\n${rows.join("\n")}\n` }));
  await goTo(page, "Episodes");
  await list(page).press("End");
  await expect(list(page).getByRole("option", { selected: true })).toContainText("e199999");
  await expect(list(page).getByRole("option", { selected: true })).toBeInViewport();
  expect(await list(page).getByRole("option").count()).toBeLessThan(50);
});

test("sensor traces lie under the score trace on the same time axis", async ({ page }) => {
  await openSample(page, "arm");
  await page.getByTitle("List: Failures with an onset").click();
  const axes = detail(page).locator(".recharts-xAxis .recharts-cartesian-axis-tick-line");
  await expect.poll(() => detail(page).getByRole("img").count()).toBeGreaterThan(2);
  await expect(axes.first()).toBeAttached();
  const ticks = await detail(page)
    .getByRole("img")
    .evaluateAll((charts) =>
      charts.map((chart) =>
        [...chart.querySelectorAll(".recharts-xAxis line")].map((tick) => tick.getBoundingClientRect().x).join(),
      ),
    );
  expect(new Set(ticks.filter(Boolean)).size).toBe(1);
});
