import { changeSetting, expect, goTo, openFiles, settled, test, textFiles } from "./support/page";

/** Twelve successes under 0.5, and a failure that crosses at its very end, beside its onset. One score is a billion. */
function strayLog() {
  const rows = (episode, success, length, scoreAt) =>
    Array.from({ length }, (_, t) => `${episode},${success},${t},${scoreAt(t)},${success ? "" : 38}`);
  const successes = Array.from({ length: 12 }, (_, e) => rows(`s${e}`, 1, 38, (t) => ((e + 1) * t) / 1000));
  const failure = rows("f", 0, 40, (t) => (t === 39 ? 1e9 : t === 38 ? 0.9 : t / 100));
  return textFiles({ "log.csv": ["episode,success,time,score,onset", ...successes.flat(), ...failure].join("\n") });
}

const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

for (const width of [1440, 390]) {
  test(`a trace's labels cover nothing, and a stray score flattens nothing, at ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await openFiles(page, strayLog());
    await page.getByTitle("List: Failures", { exact: true }).first().click();
    await settled(page);
    const figure = page.getByRole("figure", { name: /^Score of episode f/ });
    await expect(figure.getByRole("list", { name: "Legend" })).toContainText("Off the chart: 1000000000");
    await expect(figure.locator(".off-chart")).toHaveCount(1);
    await expect(figure.locator(".recharts-yAxis-tick-labels")).toContainText("0.4");

    await expect(figure.locator(".rule text")).toHaveText(["cutoff", "onset", "first alarm"]);
    const labels = (await boxesOf(figure.locator(".rule text"))).sort((a, b) => a.left - b.left);
    const [[plot], [frame]] = [
      await boxesOf(figure.locator(".recharts-cartesian-grid")),
      await boxesOf(figure.locator(".plot")),
    ];
    expect(labels.filter(({ bottom }) => bottom > plot.top)).toEqual([]);
    const edges = [frame.left, ...labels.flatMap(({ left, right }) => [left, right]), frame.right];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  });
}

test("a stray peak leaves the alarm rates and the peaks readable, and both charts say so", async ({ page }) => {
  await openFiles(page, strayLog());
  await changeSetting(page, "Window", "whole");
  await page.getByTestId("task-roc").getByRole("link").click();
  await expect(page.getByRole("figure", { name: /^Peaks/ })).toContainText("Off the chart: 1000000000");
  await goTo(page, "Alarms");
  const rates = page.getByRole("figure", { name: "Alarm rates against the threshold" });
  await expect(rates).toContainText("Off the chart: 1000000000");
  await expect(rates.locator(".recharts-xAxis-tick-labels")).toContainText("0.2");
  await rates.locator(".drag-area").click({ position: { x: 1, y: 50 } });
  await expect(page.getByTestId("false-alarm-rate")).toHaveText("1.000");
});
