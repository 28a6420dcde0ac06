// Every place in the page, as tours that the checks of access, of Firefox and of faults all take. Views and folds are
// found in the page itself, so a new one is visited without being listed. A new dialog or state needs a stop here.

import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { COMMAND } from "./exports";
import { serve } from "./serve-run";
import { smallTable } from "./small-run";
import { rollouts } from "./study-folder";

/** In the page: focuses the first control in sight whose name starts so, and gives the key that works it. */
function focusOn(name) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = [...scope.querySelectorAll("a[href], button, summary, input[type=checkbox]")].find(
    (one) => one.checkVisibility() && (one.ariaLabel ?? (one.labels?.[0] ?? one).textContent).trim().startsWith(name),
  );
  control?.focus();
  if (control && control === document.activeElement && control.tabIndex >= 0)
    return control.matches("input") ? " " : "Enter";
}

/** In the page: whether it has had nothing to compute, load or draw for a few frames. */
async function isAtRest() {
  for (let frames = 0; frames < 4; frames++) {
    if (document.querySelector('[aria-busy="true"], .pending, .loading, [data-complete="false"]')) return false;
    if (!document.querySelector(".view > h1 + *, .alert, .watch-waiting, input[webkitdirectory]")) return false;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)));
  }
  return true;
}

const surroundings = () => `${document.title} ${document.querySelector("dialog[open]")?.ariaLabel}`;

function dropFiles(files) {
  const transfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
  dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: transfer }));
}

/**
 * Works a page of Playwright's or of Puppeteer's by keyboard. `check` is called with the name of each place, once that
 * has come to rest. Waiting is by `evaluate` alone, since Puppeteer's own uses eval, which the content policy forbids.
 */
export function visitor(page, site, check, goto = (address) => page.goto(address)) {
  const poll = (read, argument, message?) =>
    expect.poll(() => page.evaluate(read, argument), { message, timeout: 30_000, intervals: [30] });
  const rest = () => poll(isAtRest, null, "the page comes to rest").toBe(true);
  const sees = (text) => poll(() => document.body.textContent).toContain(text);
  const namesOf = (selector) =>
    page.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent.trim()), selector);

  async function press(name) {
    await poll(focusOn, name, `"${name}" takes the focus`).toBeDefined();
    const before = await page.evaluate(surroundings);
    await page.keyboard.press(await page.evaluate(focusOn, name));
    await rest();
    // Within a view, Tab goes on from where a control was. With another view, or after a dialog, it would start over.
    if ((await page.evaluate(surroundings)) === before) return;
    await poll(() => document.activeElement.tagName, null, `the focus is kept after "${name}"`).not.toBe("BODY");
  }

  /** Checks the place with every fold open. */
  async function stop(name, shows = "") {
    await sees(shows);
    await rest();
    for (;;) {
      const scope = (await namesOf("dialog[open]")).length > 0 ? "dialog[open]" : "main";
      const opened = await page.evaluate((within) => {
        const closed = [...document.querySelectorAll(`${within} details:not([open]) > summary`)];
        const next = closed.find((summary) => summary.checkVisibility());
        next?.click();
        return Boolean(next);
      }, scope);
      if (!opened) break;
      await rest();
    }
    await check(name);
  }

  async function eachView(of) {
    const tabs = await namesOf("nav[aria-label=Views] a");
    expect(tabs.length).toBeGreaterThan(2);
    for (const tab of tabs) {
      await press(tab);
      await poll(() => document.title).toContain(tab);
      await stop(`${tab} of ${of}`);
    }
  }

  async function open(address) {
    await goto(new URL(address, site).href);
    await rest();
  }

  return { open, press, stop, eachView, sees, drop: (files) => page.evaluate(dropFiles, files), keys: page.keyboard };
}

export const TOURS = {
  async "a run with sensors and videos"({ open, press, stop, eachView }) {
    await open("#run=samples/arm/run.json");
    await eachView("a run");
    await press("Episodes");
    await press("Frames above the score");
    await stop("frames above the score");
    await press("Onsets");
    await press("Onset is here");
    await stop("a mark from video", "Not saved yet");
  },

  async "what a run is shared and saved by"({ open, press, stop, keys, drop }) {
    await open("#run=samples/registered/run.json&view=trap");
    await press("Table");
    await press("More");
    await press("Settings");
    await stop("a figure's table and files, and the settings", "Copy caption");
    await press("Protocol");
    await press("Write a protocol");
    await stop("a verdict, exclusions and the next plan", "A power of 80%");
    await press("Share");
    await press("Anonymous");
    await stop("Share, with names to change", "no other words of yours");
    await keys.press("Escape");
    await drop({ "other.csv": smallTable() });
    await stop("the offer for a dropped file", "What is other.csv?");
    await press("Cancel");
  },

  async "a study"({ open, press, stop, eachView }) {
    await open("#run=samples/seeds/study.json&slices=yes");
    await eachView("a study");
    await press("Compare");
    await press("Copy or save");
    await stop("a table's formats", "Save .tex");
    await press("Open it with");
    await stop("a run inside a study", "Episode");
  },

  async "files that raise questions"({ open, press, stop, drop }) {
    const unclear = (task) => rollouts(task, [1], { outcome: "xq" });
    await open("");
    await stop("the start page");
    await drop({ "steps.csv": unclear("pour") });
    await stop("a run's question", "This run needs an answer first");
    await press("Dismiss");
    const runs = ["{benchmark}_{method}.csv"];
    const files = { "kitchen_lstm.csv": unclear("pour"), "garage_lstm.csv": unclear("bolt") };
    await drop({ ...files, "study.json": JSON.stringify({ format: 1, runs }) });
    await stop("a study's question", "2 runs need an answer first");
    await press('"xq" is true');
    await stop("a study's answers", "mapping changed");
  },

  async "a protocol before its run"({ open, press, stop }) {
    await open("#view=protocol");
    await press("Onsets will be marked");
    await press("Lock which frame");
    await press("It is for a study");
    await stop("the planner", "A power of 80%");
  },

  async "a watched run"({ open, press, stop }) {
    const folder = mkdtempSync(join(tmpdir(), "timertrap-"));
    const served = await serve([process.execPath, COMMAND], folder, "--watch");
    try {
      await open(served.url);
      await stop("the wait for a first episode", "once the first test episode has ended");
      appendFileSync(join(folder, "steps.csv"), smallTable());
      await stop("the watch bar", "4 test episodes");
      await press("Stop watching");
    } finally {
      await served.stop();
      rmSync(folder, { recursive: true });
    }
  },
};
