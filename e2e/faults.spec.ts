import { utimesSync, writeFileSync } from "node:fs";
import {
  changeSetting,
  choose,
  enter,
  expect,
  field,
  goTo,
  openFiles,
  openSample,
  settled,
  TABS,
  test,
  textFiles,
} from "./support/page";
import { TOURS, visitor } from "./support/places";
import { smallRun, smallTable } from "./support/small-run";

const auc = (page) => page.getByTestId("ranking-auc");

/** Lets a test reach the page's workers, and hold back what is sent to them. */
function watchWorkers() {
  const Real = Worker;
  Object.assign(window, { workers: new Set(), held: null });
  window.Worker = class extends Real {
    constructor(...args) {
      super(...args);
      window.workers.add(this);
    }
    postMessage(...args) {
      if (window.held) window.held.push(() => super.postMessage(...args));
      else super.postMessage(...args);
    }
    terminate() {
      window.workers.delete(this);
      super.terminate();
    }
  };
}

const hold = (page) => page.evaluate(() => void Object.assign(window, { held: [] }));
const release = (page) =>
  page.evaluate(() => {
    const sends = window.held;
    window.held = null;
    for (const send of sends) send();
  });

async function startStalledDownload(page) {
  await page.context().route("**/stalled.csv", () => {});
  await page.evaluate(() => location.assign("#run=stalled.csv"));
  await expect(page.getByRole("region", { name: "Loading" })).toContainText("stalled.csv");
}

const killWorkers = (page) =>
  page.evaluate(() => {
    for (const worker of window.workers) worker.dispatchEvent(new ErrorEvent("error", { message: "on purpose" }));
  });

test.beforeEach(({ page }) => page.addInitScript(watchWorkers));

test("a worker that dies takes its figures with it, and the run reopens with its settings", async ({ page }) => {
  await openFiles(page, smallRun());
  await changeSetting(page, "Window", "whole");
  await expect(auc(page)).toHaveText("1.000");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("on purpose");
    });
  });
  await expect(page.getByRole("alert")).toContainText("The background worker stopped");
  await expect(auc(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Reopen the run" }).click();
  await expect(auc(page)).toHaveText("1.000");
});

for (const [name, tour] of Object.entries(TOURS)) {
  test(`${name}: wherever the worker dies, the page says so and comes back as it was`, async ({ page, baseURL }) => {
    test.slow();
    const figures = () =>
      page.locator(".view :is(td, [data-testid]:not([data-testid=caption])), .run-line").allTextContents();
    async function check(place) {
      // Under a dialog nothing can be pressed, and with nothing open no figure is lost.
      if ((await page.locator("dialog[open]").count()) > 0 || (await page.locator(".run-bar").count()) === 0) return;
      const [address, before] = [page.url(), await figures()];
      await killWorkers(page);
      await expect(page.getByRole("alert"), place).toContainText("The background worker stopped");
      expect(await figures(), place).toEqual([]);
      await page.getByRole("button", { name: "Reopen the run" }).click();
      await expect.poll(figures, place).toEqual(before);
      expect(page.url(), place).toBe(address);
    }
    await tour(visitor(page, baseURL, check));
  });
}

test("a watched run whose worker never starts says so", async ({ page, context }) => {
  await context.addInitScript(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
  });
  await page.clock.install();
  await page.addInitScript(() => void Object.assign(window, { held: [] }));
  await page.goto("/");
  await page.getByRole("button", { name: "Watch a folder" }).click();
  await expect(page.getByTestId("watch")).toContainText("Reading");
  await page.clock.fastForward(11_000);
  await expect(page.getByTestId("watch")).toContainText("did not start");
});

const serveCode = (context, chunk, body) =>
  context.route(`**/assets/${chunk}-*.js`, (route) => route.fulfill({ contentType: "text/javascript", body }));

test("each view whose code does not arrive says so, and leaves the run open", async ({ page, context }) => {
  await context.route(/assets\/\w+View-[\w-]+\.js$/, (route) => route.abort());
  await openFiles(page, smallRun());
  for (const tab of TABS.slice(1)) {
    await goTo(page, tab);
    await expect(page.getByRole("alert"), tab).toContainText("could not be fetched");
  }
  await goTo(page, "Results");
  await expect(auc(page)).toHaveText("0.833");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a view that throws says so, and can be tried again", async ({ page, context }) => {
  await serveCode(
    context,
    "TrapView",
    'export default () => { if (!window.mended) throw "on purpose"; return "drawn"; }',
  );
  await openFiles(page, smallRun());
  await goTo(page, "Timer trap");
  await expect(page.getByRole("alert")).toContainText("could not be drawn");
  await page.evaluate(() => void Object.assign(window, { mended: true }));
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator(".view")).toHaveText(/\?drawn$/);
});

test("a bar that throws leaves a study's table, and a video or a PDF whose code is missing says so", async ({
  page,
  context,
}) => {
  await serveCode(context, "StudyBar", 'export const StudyBar = () => { throw "on purpose"; }');
  await page.goto("/#run=samples/seeds/study.json");
  await expect(page.getByRole("table", { name: "Methods by benchmarks" })).toContainText("probe");
  await expect(page.getByRole("alert")).toContainText("could not be drawn");

  await context.route(/assets\/(video-file|save)-/, (route) => route.abort());
  await openSample(page, "arm");
  await page.getByRole("button", { name: "PDF" }).first().click();
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await goTo(page, "Episodes");
  await expect(page.getByRole("status").filter({ hasText: "could not be fetched" })).toBeVisible();
  await expect(page.getByRole("figure", { name: /^Score of episode/ })).toBeVisible();
});

test("no old number stands beside new settings, and a silent worker can be replaced", async ({ page }) => {
  await openFiles(page, smallRun());
  await settled(page);
  await hold(page);
  await changeSetting(page, "Window", "whole");
  await expect(auc(page)).toHaveCount(0);
  await expect(page.getByTestId("false-alarm-rate")).toHaveCount(0);
  await expect(page.locator(".figure-body").first()).toHaveCSS("opacity", "0.15");
  const reopen = page.getByRole("button", { name: "Reopen the run" });
  await expect(reopen).toBeVisible();
  await page.evaluate(() => Object.assign(window, { held: null }) && undefined);
  await reopen.click();
  await expect(auc(page)).toHaveText("1.000");
});

test("a slider builds no queue: only the newest of its waiting requests is sent", async ({ page }) => {
  await openFiles(page, smallRun());
  await settled(page);
  await hold(page);
  await enter(page, "Threshold, as a number", "0");
  const first = await page.evaluate(() => window.held.length);
  for (const value of ["1", "2", "9", "3"]) await enter(page, "Threshold, as a number", value);
  expect(await page.evaluate(() => window.held.length)).toBe(first);
  await release(page);
  await expect(page.getByTestId("false-alarm-rate")).toHaveText("0.333");
});

test("a stalled download can be cancelled, which leaves the open run and its address", async ({ page }) => {
  await openSample(page);
  const [address, before] = [page.url(), await auc(page).textContent()];
  await startStalledDownload(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toContainText("Opening stalled.csv was cancelled");
  await expect(auc(page)).toHaveText(before);
  await expect(page).toHaveURL(address);
});

test("a load that is overtaken says so, and the later one opens", async ({ page }) => {
  await page.goto("/");
  await startStalledDownload(page);
  await choose(page, smallRun());
  await expect(auc(page)).toHaveText("0.833");
  await expect(page.getByRole("status")).toContainText("cancelled in favour of steps.csv");
});

test("a download that breaks off is refused, and other files still open", async ({ page, context }) => {
  await context.route("**/broken.csv", (route) => route.abort("connectionreset"));
  await page.goto("/#run=broken.csv");
  await expect(page.getByRole("alert")).toContainText("broken.csv");
  await choose(page, smallRun());
  await expect(auc(page)).toHaveText("0.833");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a file that changes while it is read is refused, and opens when chosen again", async ({ page }, info) => {
  const path = info.outputPath("steps.csv");
  writeFileSync(path, smallTable());
  await page.goto("/");
  await hold(page);
  await choose(page, path);
  await expect(page.getByRole("region", { name: "Loading" })).toBeVisible();
  writeFileSync(path, smallTable(["reach", "push"]));
  utimesSync(path, new Date(2001, 1), new Date(2001, 1));
  await release(page);
  await expect(page.getByRole("alert")).toContainText(/steps\.csv.*chang/s);
  await choose(page, path);
  await expect(page.getByTestId("task-roc")).toHaveCount(2);
});

test("filters that leave no episode are refused until they are widened", async ({ page }) => {
  const rows = ["a,x,1,1,5", "a,x,2,0,9", "b,y,1,1,5", "b,y,2,0,9"];
  await openFiles(page, textFiles({ "episodes.csv": `task,stream,episode,success,duration\n${rows.join("\n")}\n` }));
  await page.getByRole("button", { name: "All tasks" }).click();
  await field(page, "a").check();
  await page.getByRole("button", { name: "All streams" }).click();
  await field(page, "y").check();
  await expect(page.getByRole("alert")).toContainText("No test episode is in the chosen tasks and streams");
  await expect(auc(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(auc(page)).toHaveText("0.500");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("with storage blocked, runs open and unsaved edits are not lost without a question", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  });
  await openFiles(page, smallRun());
  await goTo(page, "Onsets");
  await page.getByRole("button", { name: /^Clear/ }).click();
  await expect(page.getByText(/storage/)).toBeVisible();

  const questions = [];
  page.on("dialog", (dialog) => (questions.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  const line = page.getByRole("region", { name: "Run and settings" });
  await choose(page, smallRun(["a", "b"]));
  await expect.poll(() => questions).toEqual([expect.stringMatching(/Not saved yet: .*1 onset/)]);
  await expect(line).toContainText("1 task");
  await choose(page, smallRun(["a", "b"]));
  await expect(line).toContainText("2 tasks");
});

test("opening 50 runs in turn leaves no worker and no memory behind", async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  const measure = async () => {
    await settled(page);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    return { usedSize, ...(await session.send("Memory.getDOMCounters")) };
  };
  const open = async (i) => {
    const tasks = Array.from({ length: 20 }, (_, task) => `${i}-${task}`);
    await choose(page, smallRun(tasks));
    // By a function, since a locator's handles would themselves keep old nodes alive.
    await page.waitForFunction(
      (name) => document.querySelector("[data-testid=task-roc] title")?.textContent === name,
      tasks[0],
    );
  };
  await page.goto("/");
  for (let i = 0; i < 15; i++) await open(i);
  const warm = await measure();
  for (let i = 15; i < 50; i++) await open(i);
  const end = await measure();
  expect(await page.evaluate(() => window.workers.size)).toBeLessThanOrEqual(2);
  expect(end.nodes).toBeLessThan(warm.nodes * 1.2);
  expect(end.usedSize).toBeLessThan(warm.usedSize * 1.25);
});
