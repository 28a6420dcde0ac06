// One-file exports from disk in WebKit, the engine of Safari. Run it after a build: npx tsx e2e/webkit.ts
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onPath } from "./support/chromium";
import { timertrap } from "./support/exports";
import { commandReport, expect } from "./support/page";
import { smallTable } from "./support/small-run";
import { withWebKit } from "./support/webdriver";

const [RUN, STUDY] = ["sample-runs/registered", "sample-runs/seeds"];
assert(onPath("WebKitWebDriver") && onPath("xvfb-run"), "No WebKitGTK was found. Install webkit2gtk-driver and xvfb.");

const folder = mkdtempSync(join(tmpdir(), "timertrap-webkit-"));

function exported(subject, name) {
  timertrap("export", subject, "-o", join(folder, name));
  return pathToFileURL(join(folder, name)).href;
}

/** Keeps what the page saves, since WebDriver has no downloads. */
function catchDownloads() {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    window.lastBlob = blob;
    return create(blob);
  };
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) click.call(this);
  };
}

async function check({ version, goto, evaluate, chooseFile }) {
  const poll = (read, ...args) => expect.poll(() => evaluate(read, ...args), { timeout: 60_000 });
  const textOf = (selector) => poll((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  const press = (text, within = "body") =>
    poll(
      (text, within) => {
        const controls = [...document.querySelectorAll(`${within} :is(a, button)`)];
        const control = controls.find(({ textContent }) => textContent.includes(text));
        control?.click();
        return control !== undefined;
      },
      text,
      within,
    ).toBe(true);
  const settled = async () => {
    await textOf('.view[aria-busy="false"] > h1').not.toBe("");
    await textOf("[role=alert]").toBe("");
  };
  async function open(url) {
    await goto(url);
    await evaluate(catchDownloads);
  }
  async function saved(text, within) {
    await evaluate(() => Object.assign(window, { lastBlob: null }).length);
    await press(text, within);
    await poll(() => window.lastBlob !== null).toBe(true);
    const bytes = await evaluate(async () => Array.from(new Uint8Array(await window.lastBlob.arrayBuffer())));
    return Buffer.from(bytes);
  }

  const { monitorNames, monitors } = commandReport(RUN);
  const { ranking, alarms } = monitors[monitorNames[0]];
  await open(exported(RUN, "run.html"));
  await textOf("[data-testid=ranking-auc]").toBe(ranking.auc.toFixed(3));
  await textOf("[data-testid=false-alarm-rate]").toBe(alarms.falseAlarmRate.toFixed(3));
  for (const tab of await evaluate(() => [...document.querySelectorAll("nav a")].map((link) => link.textContent))) {
    await press(tab, "nav");
    await poll(() => document.title).toContain(tab);
    await settled();
  }

  await press("Timer trap", "nav");
  await settled();
  assert(/<svg.*Successes/s.test(await saved("SVG", "figure")), "The saved figure lacks its legend.");
  assert.equal(String((await saved("PDF", "figure")).subarray(0, 4)), "%PDF");
  assert.equal(String((await saved("PNG", "figure")).subarray(1, 4)), "PNG");
  await press("Share");
  writeFileSync(join(folder, "again.zip"), await saved("Tidy bundle", "dialog"));
  expect(commandReport(join(folder, "again.zip")).monitors).toEqual(monitors);
  await press("Close", "dialog");

  await evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, smallTable());
  await press("Replace what is open", "dialog");
  await textOf("[data-testid=ranking-auc]").toBe("0.833");
  await chooseFile("input[type=file]", join(folder, "again.zip"));
  await textOf("[data-testid=ranking-auc]").toBe(ranking.auc.toFixed(3));

  const { mean } = JSON.parse(timertrap("table", STUDY, "--json"));
  await open(exported(STUDY, "study.html"));
  for (const { figures } of Object.values(mean)) await textOf(".study-table table").toContain(figures.auc.toFixed(3));
  await settled();

  await goto(`${exported(RUN, "site")}/index.html`);
  await textOf("aside:not([hidden])").toContain("python3 -m http.server");
  console.log(`Exports open from disk in WebKitGTK ${version}.`);
}

try {
  await withWebKit(Number(process.env.PORT ?? 4175), check);
} finally {
  rmSync(folder, { recursive: true });
}
