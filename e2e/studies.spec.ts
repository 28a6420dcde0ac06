import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { button, COMMAND, host, openShare, saved, timertrap } from "./support/exports";
import { hasLatex, latexFaults } from "./support/latex";
import { changeSetting, enter, expect, field, goTo, settled, test } from "./support/page";
import { serve } from "./support/serve-run";
import { drop, results, rollouts, writeFolder } from "./support/study-folder";

const table = (page) => page.getByRole("table", { name: "Methods by benchmarks" });
const cells = (within, row) =>
  within
    .getByRole("row")
    .filter({ has: within.page().getByRole("rowheader", { name: row, exact: true }) })
    .getByRole("cell");
const place = (page) => page.getByRole("navigation", { name: "Place in the study" });

async function dropFolder(page, folder) {
  await page.goto("/");
  await page.getByText("Choose a folder").waitFor();
  await drop(page, folder);
}

// In the kitchen, lstm ranks 1 and 0.5, and mlp 2/3 and 1/3. In the garage, lstm ranks 5/6 twice, and mlp 0.5.
async function expectTheTable(page) {
  await expect(table(page).getByRole("columnheader")).toHaveText(["Method", "garage", "kitchen", "Mean"]);
  await expect(cells(table(page), "lstm")).toContainText(["0.833 ± 0.000", "0.750 ± 0.354", "0.792"]);
  await expect(cells(table(page), "mlp")).toContainText(["0.500†", "0.500 ± 0.236", "0.500†"]);
  await expect(cells(table(page), "timer")).toContainText(["0.500", "0.500", "0.500"]);
}

test("a dropped folder gives the table, as LaTeX that compiles, and each cell leads to its episodes", async ({
  page,
}, info) => {
  const folder = writeFolder(info, "results", results());
  await dropFolder(page, folder);
  await expectTheTable(page);
  const card = page.getByRole("region", { name: "The table" });
  await expect(card).toContainText("mlp on garage: lacks repeat 1");
  await button(card, "Copy or save").click();
  const latex = readFileSync(await saved(button(card, "Save .tex"), info), "utf8");
  expect(latex.trim()).toBe(timertrap("table", folder, "--format", "latex").trim());

  if (hasLatex) expect(latexFaults(latex)).toEqual([]);

  await button(card, "Alarms").click();
  await expect(table(page)).toContainText("False alarms");
  await cells(table(page), "mlp").nth(2).getByRole("link").click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.667");
  await expect(place(page)).toContainText(/results.*kitchen.*mlp.*repeat/);
  await place(page).getByRole("link", { name: "Repeat 1" }).click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.333");
  await goTo(page, "Episodes");
  await expect(page.getByRole("listbox", { name: "Episodes" }).getByRole("option")).toHaveCount(12);
  await page.goBack();
  await page.goBack();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.667");
  await page.goBack();
  await expect(button(card, "Alarms")).toHaveAttribute("aria-pressed", "true");
  await expect(table(page)).toContainText("False alarms");
});

test("labels are corrected and saved, and the saved study.json gives the same table", async ({ page }, info) => {
  await dropFolder(page, writeFolder(info, "results", results()));
  await page.getByRole("link", { name: "Check the labels" }).click();
  await field(page, "Method of garage/mlp_seed0.csv").fill("lstm");
  await expect(page.getByRole("complementary", { name: "Preview" })).toContainText("have the same labels");
  await field(page, "Method of garage/mlp_seed0.csv").fill("gru");
  const labels = readFileSync(await saved(button(page, "Save study.json"), info), "utf8");
  await goTo(page, "Compare");
  const expectCorrected = () => expect(cells(table(page), "gru")).toContainText(["0.500", "missing", "missing"]);
  await expectCorrected();
  await dropFolder(page, writeFolder(info, "again", { ...results(), "study.json": labels }));
  await expectCorrected();
});

test("one answer serves every run of its shape, and a refused run is named while the rest stay open", async ({
  page,
}, info) => {
  const files = { ...results({ outcome: "xq" }), "garage/mlp_seed1.csv": 'task,episode\n"bolt' };
  await dropFolder(page, writeFolder(info, "results", files));
  await expect(page.getByRole("alert").first()).toContainText("7 runs need an answer first");
  await page.getByRole("region", { name: "Question" }).getByRole("button").first().click();
  await expectTheTable(page);
  await expect(page.getByRole("alert")).toContainText("The run garage/mlp_seed1.csv could not be opened");
  await expect(page.getByTestId("study-runs")).toHaveText("7 of 8 runs");

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await page.getByText("Choose the files, and the view is restored").waitFor();
  await drop(page, info.outputPath("results"));
  await expectTheTable(page);
});

test("a study's link restores its view, and tells of changed files before any number", async ({ page, context }) => {
  await page.goto("/");
  await button(page, "Methods over seeds").click();
  await button(page, "Timing").click();
  await field(page, "Split by seen").check();
  await enter(page, "Target false-alarm rate", "0.2");
  await changeSetting(page, "Weighting", "tasks");
  await field(page, "Against").selectOption("entropy");
  await field(page, "Benchmark").first().selectOption("workshop");
  await field(page, "Repeat").selectOption("2");
  await page.getByRole("table", { name: "Disagreements" }).getByRole("button").nth(2).click();
  await settled(page);
  const [link, shown] = [page.url(), await page.getByRole("main").innerText()];
  await page.reload();
  await expect.poll(() => page.getByRole("main").innerText()).toBe(shown);
  expect(page.url()).toBe(link);

  await context.route("**/workshop/baselines.csv.gz", (route) =>
    route.fulfill({ path: "sample-runs/seeds/kitchen/baselines.csv.gz" }),
  );
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("has changed since the link was made");
  await expect(page.getByRole("table")).toHaveCount(0);
});

test("a slice's cell lists that slice's episodes, also after a reload", async ({ page }) => {
  await page.goto("/#run=samples/seeds/study.json&slices=yes");
  const log = gunzipSync(readFileSync("sample-runs/seeds/kitchen/probe_seed0.csv.gz")).toString();
  const rows = Papa.parse(log, { header: true, skipEmptyLines: true }).data;
  const table = page.getByRole("table", { name: "Methods by benchmarks" });
  await table.getByRole("row", { name: "probe" }).getByRole("link").first().click();
  const slice = (await field(page, "In slice").inputValue()).slice(1);
  const listed = rows.filter(({ seen, split }) => seen === slice && split === "test");
  const count = new Set(listed.map(({ task, episode }) => `${task} ${episode}`)).size;
  await page.reload();
  await expect(field(page, "Show").getByRole("option").first()).toHaveText(`All test episodes (${count})`);
});

test("a file dropped on an open run is another monitor, another run, or its replacement", async ({ page }, info) => {
  const folder = writeFolder(info, "logs", {
    "v1.csv": rollouts("pour", [1, 2, 3]),
    "v2.csv": rollouts("pour", [3, 4]),
    "garage.csv": rollouts("bolt", [1]),
  });
  const offer = async (name, choice) => {
    await drop(page, `${folder}/${name}`);
    await page
      .getByRole("dialog", { name: `What is ${name}?` })
      .getByRole("button", { name: choice })
      .click();
  };
  await dropFolder(page, `${folder}/v1.csv`);
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.500");
  await offer("v2.csv", "Another monitor");
  await expect(cells(table(page), "v2")).toContainText(["0.667"]);
  // At this target the threshold is 5, so each catches the failures that it does not hide.
  await enter(page, "Target false-alarm rate", "0.3");
  const disagreements = page.getByRole("table", { name: "Disagreements" });
  await expect(disagreements.getByRole("row")).toHaveText([/Right/, /f1v2missed/, /f2v2missed/, /f4v1missed/]);
  await cells(page.getByRole("table", { name: "v1 against v2" }), "Caught only by")
    .getByRole("link", { name: "1" })
    .click();
  await expect(page.getByRole("figure", { name: "Episode f4, task pour: a failure" })).toBeInViewport();
  await page.getByRole("link", { name: "Open it with v2" }).click();
  await expect(page.getByRole("region", { name: "Selected episode" })).toContainText(/Episode f4.*No alarm/s);

  await offer("garage.csv", "Another run");
  await expect(table(page).getByRole("columnheader")).toHaveText(["Method", "v1", "garage", "Mean"]);
  await offer("garage.csv", "Replace");
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
  await page.goBack();
  await expect(table(page)).toContainText("garage");
});

test("a study opens from the command, and as its HTML file, bundle and site", async ({ page, context }, info) => {
  const claims = [{ method: "lstm", benchmark: "kitchen", metric: "auc", value: "0.75" }];
  const labels = JSON.stringify({ format: 1, runs: ["{benchmark}/{method}_seed{repeat}"], claims });
  const folder = writeFolder(info, "results", { ...results(), "study.json": labels });
  const served = await serve([process.execPath, COMMAND], folder);
  await page.goto(served.url);
  await expectTheTable(page).finally(served.stop);
  await expect(page.getByTestId("study-verdict")).toContainText("Reproduced: 1 of 1");

  await dropFolder(page, folder);
  await goTo(page, "Protocol");
  await expect(page.getByRole("table", { name: "Claims" })).toContainText(/lstm.*on kitchen.*yes/);
  await goTo(page, "Compare");
  const share = await openShare(page);
  const files = [];
  for (const name of ["HTML file", "Tidy bundle", "Static site"]) files.push(await saved(button(share, name), info));
  const [html, bundle, site] = files;

  await page.goto(pathToFileURL(html).href);
  await cells(table(page), "lstm").first().getByRole("link").click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.833");
  await page.goBack();
  await expectTheTable(page);

  await dropFolder(page, bundle);
  await expectTheTable(page);
  // Its runs lie inside a zip, and must come along.
  await page
    .getByLabel("Add a run to compare")
    .setInputFiles(`${writeFolder(info, "more", { "yard.csv": rollouts("dig", [1]) })}/yard.csv`);
  await expect(cells(table(page), "lstm")).toContainText(["0.833 ± 0.000", "0.750 ± 0.354", "missing"]);

  await host(context, "https://lab.test/paper/", writeFolder(info, "site", unzipSync(readFileSync(site))));
  await page.goto("https://lab.test/paper/");
  await page.getByRole("link", { name: "0.750 ± 0.354" }).click();
  await expect(page.getByTestId("ranking-auc")).toHaveText("1.000");
  await goTo(page, "Compare");
  await expectTheTable(page);
});

test("a registered study shows its verdict, which no setting moves, and the way back to its lock", async ({
  page,
}, info) => {
  const methods = ["lstm", "mlp"].map((name) => ({ name, repeats: [0, 1] }));
  const study = { benchmarks: ["kitchen", "garage"], methods, primary: { method: "lstm", against: "timer" } };
  const folder = writeFolder(info, "results", {
    "protocol.json": JSON.stringify({ format: 1, study }),
    "study.json": JSON.stringify({ format: 1, runs: ["{benchmark}/{method}_seed{repeat}"] }),
  });
  timertrap("lock", `${folder}/protocol.json`);
  timertrap("start", folder);
  writeFolder(info, "results", { ...results(), "garage/mlp_seed1.csv": rollouts("bolt", [1, 2]) });
  await dropFolder(page, folder);
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  // lstm ranks 0.792 over the two benchmarks, and the timer 0.500.
  const verdict = /lstm against the timer.*difference in AUC \+0\.292/;
  await expect(page.getByTestId("study-verdict")).toContainText(verdict);
  await changeSetting(page, "Weighting", "tasks");
  await expect(page.getByTestId("protocol-status")).toHaveText("exploratory");
  await expect(page.getByTestId("study-verdict")).toContainText(verdict);
  await goTo(page, "Protocol");
  await button(page, "Back to the locked settings").click();
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
});
