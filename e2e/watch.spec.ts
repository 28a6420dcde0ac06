import { appendFileSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { fillExclusion } from "./support/exclusions";
import { button, COMMAND, figuresOn, openShare, saved, timertrap } from "./support/exports";
import {
  test as base,
  choose,
  commandReport,
  enter,
  expect,
  expectAccessible,
  field,
  goTo,
  settled,
  textFiles,
} from "./support/page";
import { serve } from "./support/serve-run";
import { smallTable } from "./support/small-run";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  run: async ({}, use, info) => {
    const folder = info.outputPath("run");
    mkdirSync(folder, { recursive: true });
    const servers = [];
    await use({
      folder,
      append: (name, text) => appendFileSync(`${folder}/${name}`, text),
      async serve(...flags) {
        servers.push(await serve([process.execPath, COMMAND], folder, ...flags));
        return servers.at(-1);
      },
    });
    for (const server of servers) await server.stop();
  },
});

const SAMPLE = "sample-runs/registered";
const bar = (page) => page.getByTestId("watch");
const runLine = (page) => page.locator(".run-line");

/** The simulated sample as a loop would log it: a row per step, with a flag at each episode's end. */
function sampleLog() {
  const rowsOf = (text) => String(text).trim().split(/\r?\n/);
  const [header, ...steps] = rowsOf(gunzipSync(readFileSync(`${SAMPLE}/steps.csv.gz`)));
  const episodes = rowsOf(readFileSync(`${SAMPLE}/episodes.csv`))
    .slice(1)
    .map((row) => {
      const [task, id, stream, split, success, onset] = row.split(",");
      const own = steps.filter((step) => step.startsWith(`${task},${id},`));
      const lines = own.map((step, i) => {
        const isLast = Number(i === own.length - 1);
        return `${step},${stream},${split},${onset},${isLast * success},${isLast}\n`;
      });
      return { split, text: lines.join("") };
    });
  const of = (wanted) => episodes.filter(({ split }) => split === wanted).map(({ text }) => text);
  return { start: [`${header},stream,split,onset,success,done\n`, ...of("calibration")].join(""), tests: of("test") };
}

async function exported(page, name, info) {
  const path = await saved(button(await openShare(page), name), info);
  await page.keyboard.press("Escape");
  return path;
}

test("a registered run gets no verdict before its plan is complete, and ends on a fresh load's report", async ({
  page,
  run,
}, info) => {
  await page.goto((await run.serve("--watch")).url);
  await expect(bar(page)).toContainText("once the first test episode has ended");
  await expectAccessible(page);
  const { start, tests } = sampleLog();
  const { files: _, ...manifest } = JSON.parse(readFileSync(`${SAMPLE}/run.json`, "utf8"));
  copyFileSync(`${SAMPLE}/protocol.json`, `${run.folder}/protocol.json`);
  run.append("run.json", JSON.stringify(manifest));
  run.append("log.csv", start + tests.slice(0, 100).join(""));
  await expect(bar(page)).toContainText("in progress: 100 of 160 planned test episodes");

  const last = tests.at(-1);
  run.append("log.csv", tests.slice(100, -1).join("") + last.slice(0, -9));
  await expect(bar(page)).toContainText("159 of 160");
  await expect(bar(page)).toContainText("1 episode may still be running");
  await expect(page.getByTestId("protocol-status")).toHaveText("in progress");
  await expect(page.getByTestId("primary-summary")).toContainText("no verdict");
  await expectAccessible(page);
  const VERDICT = /Ranks above|Alarms sooner than|sooner than chance|does alarm earlier|: better|\bbetter \(/;
  for (const tab of ["Timer trap", "Alarms", "Compare", "Protocol", "Results"]) {
    await goTo(page, tab);
    await expect(page.locator("main"), tab).not.toContainText(VERDICT);
  }
  const table = readFileSync(await exported(page, "Markdown", info), "utf8");
  const reopened = timertrap("report", await exported(page, "Tidy bundle", info));
  for (const text of [table, reopened]) {
    expect(text).toContain("in progress");
    expect(text).not.toMatch(VERDICT);
  }

  run.append("log.csv", last.slice(-9));
  await expect(bar(page)).toContainText("The plan is complete: 160 of 160");
  await expect(page.getByTestId("primary-summary")).toContainText(VERDICT);
  await expect(page.getByTestId("primary-summary")).toContainText(": better");
  const fresh = commandReport(run.folder);
  expect(fresh.monitors.forecaster.ranking.auc).toBe(commandReport(SAMPLE).monitors.forecaster.ranking.auc);
  expect(commandReport(await exported(page, "Tidy bundle", info))).toEqual(fresh);
  await settled(page);
  const watched = [await figuresOn(page), await page.getByTestId("summary").innerText()];
  await page.goto("about:blank");
  await page.goto((await run.serve()).url);
  await settled(page);
  expect([await figuresOn(page), await page.getByTestId("summary").innerText()]).toEqual(watched);
});

test("the view stays where it is, through updates and a reload", async ({ page, run }) => {
  const { start, tests } = sampleLog();
  const [first, later] = [false, true].map((is) => tests.filter((text) => text.startsWith("stack") === is));
  run.append("log.csv", start + first.join(""));
  await page.goto((await run.serve("--watch")).url);
  await goTo(page, "Data");
  await field(page, "Run's name").fill("Monday");
  await field(page, "Run's name").blur();
  await goTo(page, "Results");
  await enter(page, "Target false-alarm rate, as a number", "0.2");
  await settled(page);
  await page.evaluate(() => {
    scrollTo(0, 500);
    document.querySelector('[data-testid="ranking-auc"]').dataset.kept = "yes";
  });
  const where = () => page.evaluate(() => [scrollY, location.hash, history.length]);
  const before = await where();

  // A task that is new to the run.
  run.append("log.csv", later.join(""));
  await expect(runLine(page)).toContainText("160 test episodes");
  await settled(page);
  expect(await where()).toEqual(before);
  await expect(page.getByTestId("ranking-auc")).toHaveAttribute("data-kept", "yes");
  await expect(runLine(page)).toContainText("mapping not applied");

  page.on("dialog", (dialog) => dialog.accept());
  run.append("log.csv", tests[0].replaceAll(/^([^,]*),\d+/gm, "$1,extra").replaceAll("0.", "0.1"));
  await page.reload();
  await expect(runLine(page)).toContainText("161 test episodes");
  expect((await where())[1]).toBe(before[1]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the episode in view stays, though those that arrive come before it", async ({ page, run }) => {
  const { start, tests } = sampleLog();
  const [first, ...later] = ["stack", "open", "hang"].map((task) => tests.filter((text) => text.startsWith(task)));
  run.append("log.csv", start + first.join(""));
  await page.goto((await run.serve("--watch")).url);
  for (const [i, tab] of ["Episodes", "Onsets"].entries()) {
    await goTo(page, tab);
    await page.evaluate(() => {
      const look = () => globalThis.headings.add(document.querySelector(".view h2")?.textContent);
      globalThis.headings = new Set();
      globalThis.observer?.disconnect();
      globalThis.observer = new MutationObserver(look);
      globalThis.observer.observe(document, { childList: true, subtree: true, characterData: true });
      look();
    });
    run.append("log.csv", later[i].join(""));
    await expect(runLine(page)).toContainText(`${80 + 40 * i} test episodes`);
    await settled(page);
    const headings = await page.evaluate(() => [...globalThis.headings]);
    // As many failures follow the one under review as before.
    const following = headings.map((text) => /^Failure (\d+) of (\d+)/.exec(text)).map((at) => at && at[2] - at[1]);
    if (tab === "Episodes") expect(headings).toEqual([expect.stringContaining("stack")]);
    else expect(following).toEqual([expect.any(Number), following[0]]);
  }
});

test("a fault keeps the last figures and says so, and stopping counts what was held back", async ({ page, run }) => {
  run.append("steps.csv", smallTable());
  const server = await run.serve("--watch");
  await page.goto(server.url);
  // The last failure has no end flag, and nothing tells the time limit.
  await expect(runLine(page)).toContainText("4 test episodes");
  run.append("steps.csv", "reach,f2,0,1,6,oops\n");
  await expect(bar(page)).toContainText(/The figures are those of .*line 25.*oops/);
  await expect(runLine(page)).toContainText("4 test episodes");
  writeFileSync(`${run.folder}/steps.csv`, smallTable());
  await expect(bar(page)).toContainText("Read at");
  await choose(page, textFiles({ "exclusions.csv": "task,episode,reason\nreach,s1,bumped\n" }));
  await expect(runLine(page)).toContainText("3 test episodes");
  await server.stop();
  await expect(bar(page)).toContainText("does not answer");
  await button(page, "Stop watching").click();
  await expect(runLine(page)).toContainText("4 test episodes");
  // Without s1 the cutoff is 3, where the successes peak at 3 and 7 and the failures at 4 and 6.
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.500");
});

test("without --watch, a reload shows the grown run with no warning", async ({ page, run }) => {
  run.append("steps.csv", smallTable());
  await page.goto((await run.serve()).url);
  await expect(page).toHaveURL(/digest=/);
  writeFileSync(
    `${run.folder}/steps.csv`,
    smallTable(["reach", "push"]).replace('push",s1,1,,0,0', 'push",s1,1,,0,0.5'),
  );
  await page.reload();
  await expect(runLine(page)).toContainText("10 test episodes");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a chosen folder is followed", async ({ page }) => {
  // No test can click in the system's dialog. The browser's private file system gives a real handle.
  await page.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("monday", { create: true });
  });
  const write = (name, text) =>
    page.evaluate(
      async ([name, text]) => {
        const file = await (await window.showDirectoryPicker()).getFileHandle(name, { create: true });
        const stream = await file.createWritable();
        await stream.write(text);
        await stream.close();
      },
      [name, text],
    );
  const lines = [
    [true, [0, 1]],
    [false, [0, 2, 9]],
    [true, [1, 0]],
    [true, [3, 0]],
  ].map(([success, risk], episode) => `${JSON.stringify({ task: "lift", episode, success, risk })}\n`);
  await page.goto("/");
  await button(page, "Watch a folder").click();
  await expect(bar(page)).toContainText("Watching monday");
  // So far the score has only risen, as a time does. The question passes with the next episode.
  await write("log.jsonl", lines.slice(0, 2).join(""));
  await expect(page.getByRole("region", { name: "Question" })).toBeVisible();
  await write("log.jsonl", lines.join("").slice(0, -8));
  await expect(page.getByTestId("ranking-auc")).toHaveText("1.000");
  await goTo(page, "Episodes");
  await write("log.jsonl", lines.join(""));
  await expect(runLine(page)).toContainText("4 test episodes");

  await page.reload();
  await expect(page.getByText("Watch monday again")).toBeVisible();
  await button(page, "Watch a folder").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("What happened there?");
  await goTo(page, "Results");
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.667");
});

test("an episode is excluded while the run is watched, and the watching goes on", async ({ page, run }, info) => {
  const { start, tests } = sampleLog();
  run.append("log.csv", start + tests.slice(0, 100).join(""));
  await page.goto((await run.serve("--watch")).url);
  await expect(runLine(page)).toContainText("100 test episodes");
  const [task, id] = tests[0].split(",");
  await fillExclusion(page, task, id, "emergency stop");
  const list = await saved(button(page, "Declare and save exclusions.csv"), info);
  await expect(runLine(page)).toContainText("99 test episodes");

  copyFileSync(list, `${run.folder}/exclusions.csv`);
  run.append("log.csv", tests.slice(100).join(""));
  await expect(runLine(page)).toContainText("159 test episodes");
  await expect(page.getByRole("table", { name: "Declared exclusions" }).getByText("emergency stop")).toHaveCount(1);
  // The folder's own list would still hold.
  await expect(page.getByRole("button", { name: /^Withdraw/ })).toHaveCount(0);
});
