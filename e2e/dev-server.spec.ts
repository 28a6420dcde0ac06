import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { button, openShare, saved } from "./support/exports";
import { changeSetting, commandReport, expect, goTo, TABS, test } from "./support/page";

/** Only the development server can give a test the page's modules. */
async function expectTwoWorkspaces(page) {
  await goTo(page, "Results");
  const address = page.url();
  await page.evaluate(async () => {
    const { addWorkspace } = await import("/e2e/support/two-workspaces.tsx");
    await addWorkspace(new URL("samples/drift/run.json", location.href).href);
  });
  const second = page.locator(".workspace").nth(1);
  await changeSetting(second, "Window", "whole");
  await expect(page.getByTestId("timer-auc")).toHaveText(["0.500", /^(?!0\.500)/]);
  expect(page.url()).toBe(address);
}

test("npm start serves the app, which opens a sample, shows every view, exports it and holds a second workspace", async ({
  page,
}, info) => {
  test.slow();
  const env = { ...process.env, BROWSER: "none", NO_COLOR: "1" };
  const server = spawn("npm start -- --port 0", { shell: true, detached: process.platform !== "win32", env });
  try {
    let output = "";
    while (!/Local: +\S+\s/.test(output)) output += await once(server.stdout, "data");
    await page.goto(/Local: +(\S+)/.exec(output)[1]);
    await page.getByText("Tabletop suite").click();
    const { monitors, monitorNames } = commandReport("sample-runs/tabletop");
    await expect(page.getByTestId("ranking-auc")).toHaveText(monitors[monitorNames[0]].ranking.auc.toFixed(3), {
      timeout: 60_000,
    });
    for (const tab of TABS) await goTo(page, tab);
    expect(statSync(await saved(button(await openShare(page), "HTML file"), info)).size).toBeGreaterThan(100_000);
    await page.keyboard.press("Escape");
    await expectTwoWorkspaces(page);
  } finally {
    process.kill(process.platform === "win32" ? server.pid : -server.pid);
  }
});
