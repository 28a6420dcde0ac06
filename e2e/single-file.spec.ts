import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { button, everythingIn, figuresOn, host, openShare, saved, timertrap } from "./support/exports";
import {
  changeSetting,
  commandReport,
  expect,
  expectAccessible,
  field,
  goTo,
  openFiles,
  openSample,
  settled,
  test,
  textFiles,
} from "./support/page";
import { smallTable } from "./support/small-run";

const REAL = "../shared/real-runs/pi0-libero-10";

function exported(info, run, ...flags) {
  const path = info.outputPath("result.html");
  timertrap("export", run, "-o", path, ...flags);
  return path;
}

async function openOffline(page, path) {
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
}

test("the command's file opens from disk, offline, with every view and the flags it was given", async ({
  page,
}, info) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await openOffline(page, exported(info, "sample-runs/registered", "--alpha", "0.25"));
  const { monitorNames, monitors } = commandReport("sample-runs/registered", "--alpha", "0.25");
  const { ranking, alarms } = monitors[monitorNames[0]];
  expect(await figuresOn(page)).toEqual([
    ranking.auc.toFixed(3),
    "0.500",
    alarms.falseAlarmRate.toFixed(3),
    "exploratory",
  ]);
  for (const tab of await page.getByRole("navigation", { name: "Views" }).getByRole("link").allInnerTexts()) {
    await goTo(page, tab);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await goTo(page, "Protocol");
  await button(page, "Back to the locked settings").click();
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
  expect(requests.filter((url) => !/^(file|blob|data):/.test(url))).toEqual([]);
});

test("the page's file keeps the view, and can export itself again", async ({ page }, info) => {
  await openSample(page);
  await field(page, "Monitor").selectOption("late_detector");
  await changeSetting(page, "Window", "whole");
  await settled(page);
  const figures = await figuresOn(page);
  await goTo(page, "Alarms");
  await openOffline(page, await saved(button(await openShare(page), "HTML file"), info));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Which threshold?");
  await goTo(page, "Results");
  await openOffline(page, await saved(button(await openShare(page), "HTML file"), info));
  expect(await figuresOn(page)).toEqual(figures);
  await page.reload();
  expect(await figuresOn(page)).toEqual(figures);
});

test("on a web host, the file has links of its own", async ({ page, context }, info) => {
  await host(context, "http://lab.test/", dirname(exported(info, "sample-runs/registered")));
  await page.goto("http://lab.test/result.html");
  await changeSetting(page, "Window", "whole");
  await settled(page);
  const link = await (await openShare(page)).getByLabel("Link to this view").inputValue();
  const reader = await context.newPage();
  await reader.goto(link);
  expect(await figuresOn(reader)).toEqual(await figuresOn(page));
});

test("with scripts off it shows the answer, the headline table, its counts, settings and status", async ({
  browser,
}, info) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await openOffline(page, exported(info, "sample-runs/registered"));
  const { monitorNames, monitors, counts } = commandReport("sample-runs/registered");
  const row = page.getByRole("row").filter({ hasText: monitorNames[0] });
  await expect(row).toBeVisible();
  await expect(row).toContainText(monitors[monitorNames[0]].ranking.auc.toFixed(3));
  for (const fact of [
    ...monitors[monitorNames[0]].answer.map(({ finding, text }) => `${finding}. ${text}`),
    "simulated",
    `${counts.episodes} test episodes`,
    "window shortest-success",
    "Protocol: registered",
  ]) {
    await expect(page.getByRole("main")).toContainText(fact);
  }
  await page.close();
});

test("a file that was cut off says so", async ({ page }, info) => {
  const path = exported(info, "sample-runs/registered");
  const whole = readFileSync(path);
  for (const lost of [1000, 1001, 1002, 1003]) {
    writeFileSync(path, whole.subarray(0, -lost));
    await page.goto("about:blank");
    await openOffline(page, path);
    await expect(page.getByRole("alert")).toContainText(/cut off/);
  }
  writeFileSync(path, whole.subarray(0, 300_000));
  await page.reload();
  await expect(page.getByText("The whole file, opened with scripts on")).toBeVisible();
  await expectAccessible(page);
});

test("names stay text, with scripts on and off", async ({ page, browser }, info) => {
  const name = '</script><script>document.title="run"</script><img src=x>';
  const files = { "steps.csv": smallTable([name, "=1+1", "<!--"], name), "run.json": { format: 1, name } };
  await openFiles(page, textFiles(files));
  const path = await saved(button(await openShare(page), "HTML file"), info);
  const plain = await browser.newPage({ javaScriptEnabled: false });
  for (const each of [page, plain]) {
    await openOffline(each, path);
    await expect(each.getByText("0.833").first()).toBeVisible();
    await expect(each.locator("#root")).toContainText(name);
    await expect(each.locator("img")).toHaveCount(0);
    await expect(each.locator("body script")).toHaveCount(2);
  }
  await plain.close();
});

for (const folder of ["sample-runs/registered", "sample-runs/arm", REAL]) {
  test(`the anonymous file of ${folder} holds none of its names, addresses and paths`, async ({ page }, info) => {
    test.skip(!existsSync(folder), "The public logs are not part of the project.");
    const read = (file) =>
      existsSync(`${folder}/${file}`) ? JSON.parse(readFileSync(`${folder}/${file}`, "utf8")) : {};
    const { name, source, description } = read("run.json");
    const own = readdirSync(folder).filter(
      (file) => !/^(run\.json|protocol\.json|LICENSE|episodes\.csv|videos)$/.test(file),
    );
    const secrets = [
      name,
      source,
      ...(source?.split("/").slice(3) ?? []),
      description,
      read("protocol.json").registration,
    ];
    const path = exported(info, folder, "--anonymous");
    const text = everythingIn(path);
    expect([...secrets, ...own, folder, resolve(".")].filter((secret) => secret && text.includes(secret))).toEqual([]);
    await openOffline(page, path);
    const { monitorNames, monitors, protocol } = commandReport(folder);
    await expect(page.getByTestId("ranking-auc")).toHaveText(monitors[monitorNames[0]].ranking.auc.toFixed(3));
    await expect(page.getByTestId("protocol-status")).toHaveText(protocol.status);
  });
}

test("a site's index says how to serve it, if it is opened from disk", async ({ page, context }, info) => {
  const folder = info.outputPath("site");
  timertrap("export", "sample-runs/registered", "-o", folder);
  await page.goto(pathToFileURL(`${folder}/index.html`).href);
  await expect(page.getByText("python3 -m http.server")).toBeVisible();
  await expect(page.getByRole("table")).toBeVisible();
  await expectAccessible(page);
  await host(context, "http://lab.test/", folder);
  await page.goto("http://lab.test/");
  await expect(page.getByText("python3 -m http.server")).toBeHidden();
});

test("500 real episodes fit in 2 MB, with only the columns in use", async ({ page }, info) => {
  test.skip(!existsSync(REAL), "The public logs are not part of the project.");
  const path = exported(info, REAL);
  expect(statSync(path).size).toBeLessThan(2_000_000);
  expect(everythingIn(path)).not.toContain("gripper_qpos_mean");
  await openOffline(page, path);
  await expect(page.getByTestId("ranking-auc")).toHaveText("0.712");
});
