import { readFileSync } from "node:fs";
import {
  changeSetting,
  choose,
  commandReport,
  enter,
  expect,
  field,
  filesIn,
  goTo,
  openFiles,
  openSample,
  settled,
  slider,
  test,
  textFiles,
} from "./support/page";
import { smallRun } from "./support/small-run";

const figure = (page, id) => page.getByTestId(id);
const firstRow = (page, table) => page.getByRole("table", { name: table }).getByRole("row").nth(1).getByRole("cell");

test("an operator gets a threshold for 5% and the warning time that it leaves", async ({ page }) => {
  const { monitors, monitorNames } = commandReport("sample-runs/tabletop", "--alpha", "0.05");
  const { alarms, lead } = monitors[monitorNames[0]];
  await openSample(page);
  await goTo(page, "Alarms");
  await page.getByRole("button", { name: "Use 5%" }).click();
  await expect(field(page, "Threshold, as a number")).toHaveValue(String(alarms.rounded));
  await expect(figure(page, "false-alarm-rate")).toHaveText(alarms.falseAlarmRate.toFixed(3));
  await expect(figure(page, "median-lead")).toHaveText(`${lead.median} steps`);
});

test("rates and leads follow the threshold, on a run worked out by hand", async ({ page }) => {
  await openFiles(page, smallRun());
  await goTo(page, "Alarms");
  await expect(figure(page, "alarms-threshold")).toHaveText("none");
  await expect(page.getByText("A target of 10% needs 9 test successes, and the run has 3").first()).toBeVisible();

  // Above 3, only s3 alarms. f1 alarms two before its onset, and f2 one after.
  await enter(page, "Threshold, as a number", "3");
  await expect(firstRow(page, "Lead time")).toContainText(["risk", "0.333", "2", "1", "1", "0", "0.500", "0.5"]);
  await expect(firstRow(page, "Alarms by task")).toContainText(["reach", "1 of 3", "0.333", "2 of 2"]);
  await page.getByText("Each failure's onset, alarm and lead").click();
  await expect(firstRow(page, "Each failure's lead")).toContainText(["f1", "stated", "forecast", "3", "1", "2"]);

  await slider(page, "Threshold").press("Home");
  await expect(figure(page, "false-alarm-rate")).toHaveText("1.000");
  const area = page.getByRole("figure", { name: "Alarm rates against the threshold" }).locator(".drag-area");
  await area.click({ position: { x: (await area.boundingBox()).width - 2, y: 50 } });
  await expect(figure(page, "caught-rate")).toHaveText("0.000");
  await expect(figure(page, "median-lead")).toHaveText("missed");
});

test("holding successes out turns an in-sample rate into a test", async ({ page }) => {
  const rows = Array.from({ length: 44 }, (_, e) => `${e},${Number(e < 40)},${e < 40 ? 50 + e : 200}`);
  await openFiles(page, textFiles({ "log.csv": ["episode,success,length", ...rows].join("\n") }));
  await goTo(page, "Alarms");
  // The threshold is the 37th of 40 lengths, so three successes outlast it.
  await expect(figure(page, "false-alarm-rate")).toHaveText("0.075");
  await page.getByRole("button", { name: "Hold out half of the successes" }).click();
  await expect(page.getByText("of 20 successes").first()).toBeVisible();
  await expect(page.getByText(/^The false-alarm rate is .* the 10% target/)).toBeVisible();
});

test("one day's threshold is saved, is no test of that day, and is tested on the next", async ({ page }) => {
  // Nineteen successes peak at from + 1 to from + 19, and six failures pass them all at their second step.
  const day = (from) => {
    const successes = Array.from({ length: 19 }, (_, e) => [0, 0, from + e + 1].map((m, t) => `${e},1,${t},${m}`));
    const failures = Array.from({ length: 6 }, (_, e) => [0, 50 + e, 60, 70].map((m, t) => `${19 + e},0,${t},${m}`));
    return textFiles({ "log.csv": ["episode,success,step,score", ...successes.flat(), ...failures.flat()].join("\n") });
  };
  await openFiles(page, day(0));
  await goTo(page, "Alarms");
  await expect(page.getByRole("figure", { name: /^Every trace/ })).toContainText(/19 successes6 failuresthreshold 18/);
  await expect(page.getByTestId("race")).toContainText("alarms first in 6 and the matched timer in 0");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save threshold.json" }).click();
  const saved = textFiles({ "threshold (1).json": readFileSync(await (await saving).path(), "utf8") });
  await page.getByLabel("Test a saved one").setInputFiles(saved);
  await expect(page.getByText("is a saved one, set for 10% false alarms on 19 successes")).toBeVisible();
  await expect(page.getByText("as set, not tested")).toBeVisible();

  await choose(page, day(10));
  await expect(page.getByTestId("ranking-auc")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "monday.json"));
    return data;
  }, saved[0].buffer.toString());
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page.getByTestId("summary")).toContainText(/Too many false alarms.*11 of 19 successes/);
  await goTo(page, "Alarms");
  await page.getByTestId("race").getByRole("link", { name: "6" }).click();
  await expect(field(page, "Show")).toHaveValue("first");
});

test("a logged threshold and a band give the command's rates", async ({ page }) => {
  const ratesUnder = (rule) => commandReport("sample-runs/drift", "--rule", rule).monitors;
  const [name, { alarms }] = Object.entries(ratesUnder("auto")).find(([, own]) => own.alarms.rule === "logged");
  await openSample(page, "drift");
  await goTo(page, "Alarms");
  await field(page, "Monitor").selectOption(name);
  await expect(figure(page, "alarms-threshold")).toHaveText("logged");
  await expect(figure(page, "false-alarm-rate")).toHaveText(alarms.falseAlarmRate.toFixed(3));
  await changeSetting(page, "Rule", "band");
  await expect(figure(page, "alarms-threshold")).toHaveText("band");
  await expect(figure(page, "false-alarm-rate")).toHaveText(ratesUnder("band")[name].alarms.falseAlarmRate.toFixed(3));
});

test("lead time is broken down by the kind of onset", async ({ page }) => {
  await openFiles(page, filesIn("sample-runs/arm"));
  await goTo(page, "Alarms");
  await expect(page.getByRole("table", { name: "Lead time" })).toContainText(/missed grasp.*slip.*misplacement/);
  await expect(page.getByText("derived from sensor logs")).toBeVisible();
});

const scored = (failedOf) =>
  Array.from({ length: 24 }, (_, e) =>
    Array.from(
      { length: failedOf(e) ? 9 : 3 + (e % 4) },
      (_, t) => `${e},${Number(!failedOf(e))},${t},${(e * 7 + t * t) % 11}`,
    ),
  ).flat();
const SPARSE_RUNS = {
  "no failures": [["episode,success,time,score", ...scored(() => false)], "No test episode failed"],
  "no successes": [["episode,success,time,score", ...scored(() => true)], "No test episode succeeded"],
  "one task and no onsets": [
    ["episode,success,time,score", ...scored((e) => e % 3 === 0)],
    "Lead time is not measured",
  ],
  "lengths only": [["task,episode,success,length", "a,1,1,5", "a,2,0,9", "b,1,1,7"], "Lead time is not measured"],
};

for (const [name, [lines, explanation]] of Object.entries(SPARSE_RUNS)) {
  test(`both views, and every chart's table, make sense with ${name}`, async ({ page }) => {
    await openFiles(page, textFiles({ "log.csv": lines.join("\n") }));
    for (const tab of ["Timer trap", "Alarms"]) {
      await goTo(page, tab);
      const toggles = await page.getByRole("button", { name: "Table", exact: true }).all();
      for (const toggle of toggles) await toggle.click();
      await settled(page);
      await expect(page.getByRole("figure").getByRole("table")).toHaveCount(toggles.length);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(page.locator(".pending")).toHaveCount(0);
      expect(await page.locator(".view").innerHTML()).not.toMatch(/NaN|undefined|Infinity/);
    }
    await expect(page.getByText(explanation).first()).toBeVisible();
  });
}
