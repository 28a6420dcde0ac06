import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { button, openShare } from "../support/exports";
import { settled } from "../support/page";
import { folderWith, longCsv } from "./logs";
import { alternate, HEADLINE, open, timeCommand, whenPainted, withBrowser, withStartPage } from "./measure";
import { against, ms, startTable } from "./print";

const REAL = "../shared/real-runs/pi0-libero-10";

const EXPORTS = [
  ["HTML file", (out) => ["export", "--force", "-o", join(out, "result.html")]],
  ["Static site", (out) => ["export", "--force", "-o", join(out, "site/")]],
  ["Tidy bundle", (out) => ["export", "--force", "-o", join(out, "run.zip")]],
  ["LaTeX", () => ["report", "--format", "latex"]],
];

async function timeDownload(page, control) {
  const started = performance.now();
  const [download] = await Promise.all([page.waitForEvent("download"), control.dispatchEvent("click")]);
  await download.path();
  return performance.now() - started;
}

async function exportsOf(label, folder, row) {
  const out = folderWith();
  const inPage = await withStartPage(async (page) => {
    const { figures } = await open(page, folder);
    await settled(page);
    const picture = await timeDownload(page, page.getByRole("button", { name: "PDF" }).first());
    row(`${label}: a chart as PDF`, ms(picture), "", against("twice the load and 1 s", picture <= 2 * figures + 1000));
    const dialog = await openShare(page);
    const times = [];
    for (const [name] of EXPORTS) times.push(await timeDownload(page, button(dialog, name)));
    return { load: figures, times };
  });
  const load = timeCommand("inspect", folder);
  for (const [i, [name, args]] of EXPORTS.entries()) {
    // The command's time includes its own load.
    const [command] = await alternate(() => timeCommand(...args(out), folder));
    const met = inPage.times[i] <= 2 * inPage.load + 1000 && command <= 2 * load + 1000;
    row(`${label}: ${name}`, ms(inPage.times[i]), ms(command), against("twice the load and 1 s", met));
  }
  row(`${label}: the load`, ms(inPage.load), ms(load), "");
  return join(out, "result.html");
}

export async function exporting() {
  const row = startTable("Exports", "Export", "Page", "Command", "Target");
  const usual = existsSync(REAL) ? REAL : longCsv({ rows: 35_000, length: 70, tasks: 10, digits: 15 });
  const html = await exportsOf("500 episodes", usual, row);
  const { size } = statSync(html);
  row("500 episodes: the HTML file's size", `${(size / 1e6).toFixed(2)} MB`, "", against("under 2 MB", size < 2e6));
  const [painted] = await alternate(() =>
    withBrowser(async (page) => {
      await page.addInitScript(`globalThis.painted = (${whenPainted})(${JSON.stringify(HEADLINE)})`);
      await page.goto(pathToFileURL(html).href);
      return page.evaluate(() => globalThis.painted);
    }),
  );
  row("500 episodes: the HTML file, until painted", ms(painted), "", against("1 s", painted < 1000));
  await exportsOf("1 million rows", longCsv({ rows: 1e6 }), row);
}
