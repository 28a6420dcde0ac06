import { readFileSync } from "node:fs";
import { join } from "node:path";
import { counted } from "../../src/formats/counts";
import { enter, field, settingsButton, settled } from "../support/page";
import { folderWith } from "./logs";
import { alternate, median, open, whenPainted, withStartPage } from "./measure";
import { against, ms, startTable, times } from "./print";
import { studyFolder } from "./studies";

const FIRST_CELLS = '[aria-label="Methods by benchmarks"] td';
/** The table can be copied only once it is of every run. */
const WHOLE_TABLE = '[aria-label="The table"] .copy-latex:enabled';

/** From choosing the folder to the first painted cells, and to the whole table. */
async function openStudy(page, folder) {
  await page.evaluate(`globalThis.whenPainted = ${whenPainted}`);
  await page.evaluate(
    (selectors) => {
      const chosen = new Promise((resolve) =>
        addEventListener("change", () => resolve(performance.now()), { capture: true, once: true }),
      );
      globalThis.timing = Promise.all([chosen, ...selectors.map(whenPainted)]);
    },
    [FIRST_CELLS, WHOLE_TABLE],
  );
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  const [from, first, whole] = await page.evaluate(() => globalThis.timing);
  return { first: first - from, whole: whole - from };
}

/** From a change until the table is current again. */
async function timeTable(page, act) {
  await page.getByRole("region", { name: "The two compared" }).waitFor();
  await settled(page);
  await page.evaluate((current) => {
    const outdated = whenPainted(current.replace(":enabled", ":disabled"));
    let from = 0;
    const start = () => {
      from ||= performance.now();
    };
    for (const type of ["click", "change", "keydown"]) addEventListener(type, start, { capture: true, once: true });
    globalThis.timing = outdated.then(() => whenPainted(current)).then((to) => to - from);
  }, WHOLE_TABLE);
  await act();
  return page.evaluate(() => globalThis.timing);
}

export async function studyPage() {
  const row = startTable(
    "Studies of runs of 75,000 rows, in the page",
    "Work",
    "Time",
    "To one run's figures",
    "Target",
  );
  for (const monitors of [1, 4]) {
    const folder = studyFolder({ monitors });
    const firsts = [];
    const [all, one] = await alternate(
      async () => {
        const { first, whole } = await withStartPage((page) => openStudy(page, folder));
        firsts.push(first);
        return whole;
      },
      () =>
        withStartPage(
          async (page) =>
            (await open(page, folderWith({ "log.csv": readFileSync(join(folder, "mlp/kitchen/seed0.csv")) }))).figures,
        ),
    );
    row(`30 runs, ${counted(monitors, "monitor")} each`, ms(all), times(all / one), against("3 s", all < 3000));
    row("its first cells", ms(median(firsts)), times(median(firsts) / one), "");

    await withStartPage(async (page) => {
      await openStudy(page, folder);
      const timed = async (label, act) => {
        const time = await timeTable(page, act);
        row(`then ${label}`, ms(time), times(time / one), against("500 ms", time < 500));
      };
      await timed("the alarms", () => page.getByRole("button", { name: "Alarms" }).click());
      await timed("alpha 0.05", () => enter(page, "Target false-alarm rate", "0.05"));
      await settingsButton(page).click();
      for (const [name, value] of [
        ["Weighting", "tasks"],
        ["Window", "whole"],
        ["Window", "matched-pairs"],
        ["Rule", "band"],
      ]) {
        await timed(`${name.toLowerCase()} ${value}`, () => field(page, name).selectOption(value));
      }
    });
  }
  const { whole } = await withStartPage((page) => openStudy(page, studyFolder({ seeds: 20 })));
  row("200 runs, 4 monitors each", ms(whole), "", "opens: met");
}
