import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { table } from "../src/run/testing/layouts";
import {
  choose,
  commandReport,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  field,
  goTo,
  openSample,
  test,
  textFiles,
} from "./support/page";

// Failures' calm sinks by 3 a tick and successes' by 1, under noise that is too small to reverse a pair.
const ROWS = Array.from({ length: 40 }, (_, attempt) => {
  const won = attempt % 4 > 0;
  return Array.from({ length: won ? 8 + (attempt % 5) : 20 }, (_, i) => ({
    kitchen: attempt < 20 ? "north" : "south",
    attempt,
    won: won ? "Y" : "N",
    tick: i * 2,
    calm: 100 - i * (won ? 1 : 3) + Math.sin(attempt + i),
    noise: Math.sin(attempt * 7 + i * 3),
  }));
}).flat();

const answer = (page, name) =>
  page.getByRole("region", { name: "Question" }).getByRole("button", { name }).first().click();

function folderWith(info, files) {
  const folder = info.outputPath("run");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  return folder;
}

test("a log with unfamiliar names is mapped, saved, and gives the command the same figures", async ({ page }, info) => {
  const files = { "trials.csv": table(ROWS) };
  await page.goto("/");
  await choose(page, textFiles(files));
  await expect(page.getByRole("alert")).toContainText("No column identifies the episode");
  await expectAccessible(page);
  for (const choice of [/^"attempt/, /^"won/, /^"tick/, '"N" means failure', '"Y" means success'])
    await answer(page, choice);
  await expect(page.getByTestId("ranking-auc")).toBeVisible();

  await goTo(page, "Data");
  await field(page, "Task").selectOption("kitchen");
  await page.getByRole("group", { name: "Monitor calm" }).getByLabel("Failure is").selectOption("A low score");
  const preview = page.getByRole("complementary", { name: "Preview" });
  await expect(preview).toContainText("40 test episodes in 2 tasks");
  await expect(preview.getByRole("row", { name: /^calm/ })).toContainText("1.000");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    preview.getByRole("button", { name: "Save run.json" }).click(),
  ]);
  await expect(page.getByRole("table", { name: "Episodes by task and outcome" })).toContainText("north");

  const report = commandReport(folderWith(info, { ...files, "run.json": readFileSync(await saved.path()) }));
  await goTo(page, "Results");
  await expect(page.getByTestId("ranking-auc")).toHaveText("1.000");
  await expect(page.getByTestId("false-alarm-rate")).toHaveText(report.monitors.calm.alarms.falseAlarmRate.toFixed(3));
  expect([report.monitors.calm.ranking.auc, report.counts.tasks]).toEqual([1, 2]);
});

test("a mapping that would be refused says so, and is kept while other views are visited", async ({ page }) => {
  await openSample(page);
  await goTo(page, "Data");
  await field(page, "Success").selectOption("None");
  await expect(page.getByRole("complementary", { name: "Preview" })).toContainText("No column says whether");
  await goTo(page, "Results");
  await page.getByRole("link", { name: "mapping not applied" }).click();
  await expect(field(page, "Success")).toHaveValue("off");
  await page.getByRole("button", { name: "Discard changes" }).click();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
});

test("sensor columns are mapped in the editor", async ({ page }) => {
  const widths = [0.08, 0.08, 0.04, 0.001, 0.001, 0.001];
  const arm = widths.map((fingers, i) => ({ episode: 2, time: i / 10, fingers, squeeze: Number(i > 0) }));
  const scores = "episode,success,time,score\n1,1,0,0\n1,1,0.4,1\n2,0,0,0\n2,0,0.6,2\n";
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/");
  await choose(page, textFiles({ "scores.csv": scores, "joints.csv": table(arm) }));
  await goTo(page, "Data");
  await field(page, "gripper_width").selectOption("fingers");
  await field(page, "gripper_command").selectOption("squeeze");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByRole("row", { name: /^fingers/ })).toContainText("gripper_width");
  await expectNoSidewaysScroll(page);
});

test("the page's threads read a large file as the command does", async ({ page }, info) => {
  const rows = Array.from({ length: 200_000 }, (_, i) => {
    const episode = Math.floor(i / 100);
    return {
      task: `把碗\n${episode % 3}`,
      episode,
      success: episode % 4 > 0,
      step: i % 100,
      score: Math.sin(i) + (episode % 8 ? 0 : 1e-4),
    };
  });
  const folder = folderWith(info, { "log.csv": table(rows) });
  await page.goto("/");
  await choose(page, `${folder}/log.csv`);
  const report = commandReport(folder);
  expect(report.counts).toMatchObject({ episodes: 2000, failures: 500, tasks: 3 });
  await expect(page.getByTestId("ranking-auc")).toHaveText(report.monitors.score.ranking.auc.toFixed(3));
});

test("the schema of run.json is served, and knows its keys", async ({ request }) => {
  const schema = await (await request.get("/schemas/run.schema.json")).json();
  expect(schema).toMatchObject({ required: ["format"], additionalProperties: false });
  expect(schema.properties.monitors.items.properties.direction.enum).toEqual(["higher", "lower"]);
});

const timertrap = (...args) =>
  spawnSync(process.execPath, ["--max-old-space-size=1024", "dist/cli/timertrap.js", ...args], { encoding: "utf8" });

test("inspect prints the reading, also of a refused run", async ({ browserName: _ }, info) => {
  expect(timertrap("inspect", "sample-runs/tabletop").stdout).toMatch(/\(simulated\).*episode +episode \(guessed\)/s);
  const { status, stdout, stderr } = timertrap("inspect", folderWith(info, { "trials.csv": table(ROWS) }));
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringMatching(/kitchen +unused: not numbers +north/),
    expect.stringMatching(/episode/),
  ]);
});

const WIDE = Array.from({ length: 50_000 }, (_, i) => `c${i}`);
for (const [name, text, limit] of [
  ["wide.csv", `${WIDE}\n${`${WIDE.map(() => 1)}\n`.repeat(200)}`, "4,096 columns"],
  ["wide.jsonl", `${JSON.stringify(Object.fromEntries(WIDE.map((key) => [key, 1])))}\n`.repeat(20), "4,096 columns"],
  ["lists.json", `${"[".repeat(100_000)}${"]".repeat(100_000)}`, "64 levels"],
  ["objects.json", `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`, "64 levels"],
  ["steps.jsonl", `{"episode":1,"steps":[${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}]}`, "64 levels"],
  ["run.json", `{"format":1,"name":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "64 levels"],
]) {
  test(`${name} is past the limit of ${limit}, on a 1 GB heap`, async ({ browserName: _ }, info) => {
    const { status, stderr } = timertrap("report", folderWith(info, { [name]: text }));
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${name}: The limit of ${limit}`)]);
  });
}
