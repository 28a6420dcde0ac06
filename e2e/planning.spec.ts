import { readFileSync } from "node:fs";
import { fillExclusion } from "./support/exclusions";
import { button, saved, timertrap } from "./support/exports";
import {
  enter,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  field,
  filesIn,
  goTo,
  openFiles,
  openSample,
  slider,
  test,
} from "./support/page";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const planOf = (...args) => JSON.parse(timertrap("plan", ...args, "--json"));
const lock = async (page, info) => readJson(await saved(button(page, "Lock and save protocol.json"), info));

async function writeFrom(page) {
  await goTo(page, "Protocol");
  await button(page, "Write a protocol from these settings").click();
}

test("the form plans as the command does, the lock states the power, and a new one starts afresh", async ({
  page,
}, info) => {
  const { needed } = planOf("--tasks", "3", "--failure-rate", "0.3", "--auc", "0.8");
  await page.goto("/");
  await page.getByRole("link", { name: /protocol/i }).click();
  await page.getByLabel("Tasks, one a line").fill("a\nb\nc");
  await field(page, "Test episodes per task").fill("4");
  await enter(page, "True AUC", "0.8");
  await expect(page.getByTestId("plan-power")).toContainText(
    new RegExp(`of 4 episodes, the power is \\d%.*needs ${needed} `),
  );
  await expect(page.getByRole("figure", { name: "Power" })).toBeVisible();
  await expect(page.getByRole("table", { name: /calibration successes/ })).toContainText("0.28% to 34%");
  await button(page, `Plan ${needed} episodes a task`).click();
  expect(await lock(page, info)).toMatchObject({ episodesPerTask: needed, expected: { failureRate: 0.3, auc: 0.8 } });
  await expect(page.getByTestId("locked-power")).toContainText(/the power is 8\d%/);

  await saved(button(page, "Start and save run.json"), info);
  await expect(page.getByText("Started.")).toBeVisible();
  await button(page, "Write another").click();
  await expect(page.getByText("Started.")).toHaveCount(0);
});

test("the open run is the pilot, and a renamed monitor keeps its threshold", async ({ page }, info) => {
  const { needed } = planOf("sample-runs/registered");
  await openSample(page, "registered");
  await slider(page, "Threshold").first().press("ArrowRight");
  await writeFrom(page);
  await field(page, "Test").selectOption("forecaster");
  await button(page, "Take this run as the pilot").click();
  await expect(page.getByTestId("plan-power")).toContainText(new RegExp(`needs ${needed} episodes.*pilot's own luck`));
  await page.setViewportSize({ width: 390, height: 700 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await field(page, "Name").first().fill("");
  await field(page, "Name").first().fill("ours");
  await field(page, "Test").selectOption("ours");
  await field(page, "For").selectOption("lead");
  const locked = await lock(page, info);
  expect([Object.keys(locked.thresholds), locked.primary]).toMatchObject([
    ["ours"],
    { monitor: "ours", measure: "lead" },
  ]);
  // The pilot was of a monitor that the protocol no longer has.
  expect(locked.expected).toBeUndefined();
});

test("an exclusion is declared, saved and withdrawn in the page", async ({ page }, info) => {
  await openFiles(page, filesIn("sample-runs/registered"));
  await fillExclusion(page, "hang the mug", "25", "=emergency stop");
  const file = await saved(button(page, "Declare and save exclusions.csv"), info);
  expect(readFileSync(file, "utf8")).toBe(
    `task,episode,stream,split,reason\nhang the mug,25,seed 0,test,"'=emergency stop"\n`,
  );
  await expect(page.getByTestId("protocol-status")).toHaveText("registered, 1 declared exclusion");
  await expect(page.getByTestId("primary-with-excluded")).toContainText("better");
  await expect(page.getByRole("table", { name: "Declared exclusions" })).toContainText("=emergency stop");
  await expectAccessible(page);

  await page.getByRole("link", { name: "kept" }).click();
  await expect(field(page, "Show")).toHaveValue("excluded");
  await goTo(page, "Protocol");
  await saved(button(page, "Withdraw the exclusion of 25"), info);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
});

test("an id that no log has is refused, until it is declared lost", async ({ page }, info) => {
  await openFiles(page, filesIn("sample-runs/registered"));
  await fillExclusion(page, "hang the mug", "9999", "disk full");
  await button(page, "Declare and save exclusions.csv").click();
  await expect(page.getByRole("alert")).toContainText('No log has the test episode "9999"');
  await field(page, "Its log is lost").check();
  const file = await saved(button(page, "Declare and save exclusions.csv"), info);
  expect(readFileSync(file, "utf8")).toBe(
    "task,episode,stream,split,reason,lost\nhang the mug,9999,seed 0,test,disk full,yes\n",
  );
  await expect(page.getByRole("table", { name: "Declared exclusions" })).toContainText("disk full");
});

test("a study's protocol is written from the open study", async ({ page }, info) => {
  await page.goto("/#run=samples/seeds/study.json");
  await expect(page.getByTestId("study-runs")).toHaveAttribute("data-complete", "true");
  await writeFrom(page);
  await page.getByLabel(/It is for a study/).check();
  await field(page, "Test").selectOption("probe");
  await field(page, "Against").selectOption("ensemble");
  const { study, primary } = await lock(page, info);
  expect(primary).toBeUndefined();
  expect(study).toMatchObject({
    benchmarks: ["kitchen", "workshop"],
    primary: { method: "probe", against: "ensemble" },
  });
  expect(study.methods.find(({ name }) => name === "ensemble").repeats).toEqual(["0", "1", "2"]);

  const manifest = {
    name: "study.json",
    mimeType: "application/json",
    buffer: readFileSync("sample-runs/seeds/study.json"),
  };
  await page.getByLabel("Choose the run's files").setInputFiles(manifest);
  expect(readJson(await saved(button(page, "Start and save study.json"), info)).protocolDigest).toMatch(/^sha256:/);
});
