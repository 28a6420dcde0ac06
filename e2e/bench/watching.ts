import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { COMMAND } from "../support/exports";
import { settled } from "../support/page";
import { serve } from "../support/serve-run";
import { episodesOf, folderWith, longCsv } from "./logs";
import { HEADLINE, median, peakMemory, quantile, timePage, withBrowser } from "./measure";
import { against, count, ms, startTable, times } from "./print";

const UPDATES = Number(process.env.UPDATES ?? 300);

const rowsOf = ({ task, episode, success, scores }) => {
  const columns = Object.values(scores);
  const last = columns[0].length - 1;
  const cells = (step) => [task, episode, step, Number(success && step === last), Number(step === last)];
  return columns[0].map((_, step) => `${[...cells(step), ...columns.map((column) => column[step])]}\n`).join("");
};

/** Each update's time, from the write until the view has all its answers, and the memory that each third added. */
async function watch(rows, updates) {
  const episodes = Array.from(episodesOf({ rows: rows + 150 * updates, tasks: 10 }), rowsOf);
  const header = "task,episode,step,success,done,monitor_0,monitor_1,monitor_2,monitor_3\n";
  const first = episodes.length - updates;
  const folder = folderWith({ "log.csv": header + episodes.slice(0, first).join("") });
  const server = await serve([process.execPath, COMMAND], folder, "--watch");
  return withBrowser(async (page, browser) => {
    await page.goto(server.url);
    await page.waitForSelector(HEADLINE);
    await settled(page);
    const took = [];
    const update = async () => {
      // Writes come at any moment between two looks.
      await pause(400 + ((took.length * 37) % 200));
      const started = performance.now();
      appendFileSync(join(folder, "log.csv"), episodes[first + took.length]);
      await page.waitForFunction(
        (text) =>
          document.querySelector(".run-line").textContent.includes(text) &&
          document.querySelector('.view[aria-busy="false"]'),
        `${count(first + took.length + 1)} test episodes`,
      );
      took.push(performance.now() - started);
    };
    const upTo = (end) => async () => {
      while (took.length < end) await update();
    };
    const early = await peakMemory(browser, upTo(updates / 3));
    const late = await peakMemory(browser, upTo(updates));
    return { took, early, late };
  }).finally(server.stop);
}

export async function watching() {
  const row = startTable(
    "Watching",
    ...["Rows", "Updates", "Median", "95th percentile", "Of a fresh load", "Memory: first third, rest", "Target"],
  );
  for (const [rows, updates] of [
    [75_000, UPDATES],
    [1e6, 12],
  ]) {
    const fresh = await timePage(longCsv({ rows, tasks: 10 }));
    const { took, early, late } = await watch(rows, updates);
    const [usual, slow] = [median(took), quantile(took, 0.95)];
    const memory = [early, late].map((rise) => `+${Math.round(rise)} MiB`).join(", ");
    const target = rows < 1e6 ? against("1 s", slow < 1000) : "";
    row(count(rows), updates, ms(usual), ms(slow), times(usual / fresh), memory, target);
  }
}
