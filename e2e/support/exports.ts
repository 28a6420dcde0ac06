import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";

export const COMMAND = JSON.parse(readFileSync("package.json", "utf8")).bin.timertrap;

export const timertrap = (...args) =>
  execFileSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", stdio: "pipe" });

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** Clicks, and gives the path at which the download was saved. */
export async function saved(control, info) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = info.outputPath(`${performance.now()}`, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function openShare(page) {
  await page.getByRole("button", { name: /^Share( \(blind\))?$/ }).click();
  const dialog = page.getByRole("dialog", { name: "Share and export" });
  await button(dialog, "HTML file").waitFor();
  return dialog;
}

export const figuresOn = (page) =>
  Promise.all(
    ["ranking-auc", "timer-auc", "false-alarm-rate", "protocol-status"].map((id) => page.getByTestId(id).innerText()),
  );

/** Answers every address under `base` from a folder, as a static host would. */
export const host = (context, base, folder) =>
  context.route(`${base}**`, (route) => {
    const path = join(folder, route.request().url().slice(base.length) || "index.html");
    return existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
  });

/** An exported page's text, with that of its packed code and of every file in the run that it holds. */
export function everythingIn(path) {
  const html = readFileSync(path, "utf8");
  const [, digits] = /<script [^>]*id="embedded-run"[^>]*>([^<]*)<\/script>\s*<\/body>/.exec(html);
  const files = Object.entries(unzipSync(Buffer.from(digits, "base64")));
  const [, packed] = /atob\("([^"]+)"\)/.exec(html);
  const code = String(gunzipSync(Buffer.from(packed, "base64")));
  return [
    html.replace(digits, "").replace(packed, ""),
    code,
    ...files.flatMap(([name, bytes]) => [name, strFromU8(bytes)]),
  ].join("\n");
}
