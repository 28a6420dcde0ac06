import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { button, saved, timertrap } from "./support/exports";
import {
  changeSetting,
  commandReport,
  enter,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  field,
  goTo,
  openFiles,
  openSample,
  test,
  textFiles,
} from "./support/page";
import { smallRun, smallTable } from "./support/small-run";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

test("with no run open, a protocol is written, locked and started, and its run is registered", async ({
  page,
}, info) => {
  await page.goto("/");
  await page.getByRole("link", { name: /protocol/i }).click();
  await enter(page, "Target rate", "0.25");
  await button(page, "Add a monitor").click();
  await button(page, "Lock and save protocol.json").click();
  await expect(page.getByRole("alert")).toContainText("name");
  await field(page, "Name").fill("risk");
  await field(page, "Test").selectOption("risk");
  await page.getByLabel("Tasks, one a line").fill("reach\npush\n");
  await field(page, "Test episodes per task").fill("5");
  await page.setViewportSize({ width: 390, height: 700 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  const protocol = await saved(button(page, "Lock and save protocol.json"), info);
  expect(readJson(protocol)).toMatchObject({ alpha: 0.25, tasks: ["reach", "push"], primary: { monitor: "risk" } });
  const manifest = await saved(button(page, "Start and save run.json"), info);
  await expect(page.getByText(readJson(manifest).protocolDigest).first()).toBeVisible();

  const folder = dirname(protocol);
  copyFileSync(manifest, join(folder, "run.json"));
  writeFileSync(join(folder, "steps.csv"), smallTable(["reach", "push"]));
  expect(timertrap("verify", folder, "--require-registered")).toContain("too few episodes");
});

test("a protocol takes the open run's settings, and a run with test episodes cannot be started", async ({
  page,
}, info) => {
  await openSample(page, "drift");
  await changeSetting(page, "Window", "matched-pairs");
  await goTo(page, "Protocol");
  await button(page, "Write a protocol from these settings").click();
  const { window, monitors } = readJson(await saved(button(page, "Lock and save protocol.json"), info));
  expect([window, monitors]).toMatchObject(["matched-pairs", readJson("sample-runs/drift/run.json").monitors]);

  const logs = ["episodes.csv", "steps.csv.gz"].map((name) => `sample-runs/drift/${name}`);
  await page.getByLabel("Choose the run's files").setInputFiles(logs);
  await button(page, "Start and save run.json").click();
  await expect(page.getByRole("alert")).toContainText("already holds test episodes");
});

test("a change is listed with a way back, and moves neither the verdict nor a claim", async ({ page }) => {
  await openSample(page, "registered");
  await goTo(page, "Protocol");
  const { protocol } = commandReport("sample-runs/registered");
  const { primary } = JSON.parse(timertrap("verify", "sample-runs/registered", "--json"));
  await expect(page.getByText(protocol.digest)).toBeVisible();
  await expect(page.getByText("not when it was written")).toBeVisible();
  const claims = page.getByRole("table", { name: "Claims" });
  const before = await claims.innerText();
  expect(before).toMatch(/✓\syes/);

  await changeSetting(page, "Window", "whole");
  await expect(page.getByTestId("protocol-status")).toHaveText("exploratory");
  await expect(page.getByRole("table", { name: "Changes since the lock" })).toContainText(
    "windowshortest-successwhole",
  );
  await expect(page.getByTestId("primary-verdict")).toHaveText(primary.verdict);
  expect(await claims.innerText()).toBe(before);
  await expectAccessible(page);
  await button(page, "Back to the locked settings").click();
  await expect(page.getByTestId("protocol-status")).toHaveText("registered");
});

test("a mismatch gives its reasons, a wrong claim its value, and a registration is a link only to the web", async ({
  page,
}) => {
  const claims = [{ monitor: "risk", metric: "auc", value: "0.90" }];
  const own = (registration) =>
    textFiles({
      "run.json": { format: 1, protocolDigest: "sha256:0", claims },
      "protocol.json": { format: 1, registration, primary: { monitor: "risk" } },
    });
  await openFiles(page, [...smallRun(), ...own("javascript:alert(1)")]);
  await goTo(page, "Protocol");
  await expect(page.getByRole("list", { name: "Mismatches" })).toContainText("not the one that the run cites");
  await expect(page.getByTestId("primary-verdict")).toHaveText("no verdict");
  await expect(page.getByRole("table", { name: "Claims" })).toContainText("0.900.8333✗ no");
  await expect(page.getByRole("definition").filter({ hasText: "javascript:" })).toBeVisible();
  await expect(page.locator("a[href^=javascript]")).toHaveCount(0);

  await openFiles(page, [...smallRun(), ...own("https://example.org/plan")]);
  await goTo(page, "Protocol");
  await expect(page.getByRole("link", { name: "https://example.org/plan" })).toHaveAttribute(
    "href",
    "https://example.org/plan",
  );
});
