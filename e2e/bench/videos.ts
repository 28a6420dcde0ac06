import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BufferSource, Input, MP4 } from "mediabunny";
import { goTo } from "../support/page";
import { alternate, median, open, quantile, timePage, withStartPage } from "./measure";
import { against, ms, startTable, times } from "./print";

const EPISODES = 500;
const FILMED = "sample-runs/arm/videos/block to tray";

/** Each episode gets a copy of one of the sample's videos, and as many samples as that has frames. */
async function writeRuns(root) {
  const films = [];
  for (const name of readdirSync(FILMED)) {
    const input = new Input({ formats: [MP4], source: new BufferSource(readFileSync(join(FILMED, name))) });
    const { packetCount } = await (await input.getPrimaryVideoTrack()).computePacketStats();
    films.push({ path: join(FILMED, name), frames: packetCount });
  }
  const [plain, filmed] = ["plain", "filmed"].map((name) => join(root, name));
  for (const folder of [plain, filmed]) mkdirSync(folder);
  const rows = ["task,episode,step,success,score"];
  for (let e = 0; e < EPISODES; e++) {
    const { path, frames } = films[e % films.length];
    copyFileSync(path, join(filmed, `${e}.mp4`));
    for (let step = 0; step < frames; step++)
      rows.push([e % 5, e, step, Number(frames < 200), Math.sin(e * step + e)].join());
  }
  for (const folder of [plain, filmed]) writeFileSync(join(folder, "steps.csv"), rows.join("\n"));
  return { plain, filmed };
}

/** In the page: the time from each press of the button until the next episode's frame is painted. */
async function stepThrough(count) {
  const waits = [];
  const isShown = () => document.querySelector('[data-testid="episode-video"]')?.dataset.frame === "0";
  const frame = () => new Promise(requestAnimationFrame);
  while (!isShown()) await frame();
  for (let i = 0; i < count; i++) {
    const from = performance.now();
    document.querySelector('[aria-label="Next episode"]').click();
    do await frame();
    while (!isShown());
    waits.push(performance.now() - from);
  }
  return waits;
}

/** Of the page's own processes, in MiB, once its garbage is collected. Linux only. */
async function memoryOf(page, browser) {
  await page.requestGC();
  await page.waitForTimeout(2000);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const own = ({ id }) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0);
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, one) => sum + own(one), 0) / 1024;
}

export async function videos() {
  const root = mkdtempSync(join(tmpdir(), "timertrap-videos-"));
  const { plain, filmed } = await writeRuns(root);
  const row = startTable(`${EPISODES} videos`, "What", "Measured", "Target");
  const [without, withVideos] = await alternate(
    () => timePage(plain),
    () => timePage(filmed),
  );
  const ratio = withVideos / without;
  row(
    "Opening, against the same logs alone",
    `${ms(withVideos)} / ${ms(without)} = ${times(ratio)}`,
    against("1.1×", ratio <= 1.1),
  );
  await withStartPage(async (page, browser) => {
    await open(page, filmed);
    await goTo(page, "Episodes");
    const first = await page.evaluate(stepThrough, 100);
    const early = await memoryOf(page, browser);
    const waits = [...first, ...(await page.evaluate(stepThrough, EPISODES - 101))];
    const late = await memoryOf(page, browser);
    const slow = quantile(waits, 0.95);
    row(
      "The next episode's frame: median, 95th percentile",
      `${ms(median(waits))}, ${ms(slow)}`,
      against("200 ms", slow <= 200),
    );
    row(
      "Memory after 100 episodes, and after all",
      `${Math.round(early)} MiB, ${Math.round(late)} MiB`,
      against("1.1×", late <= 1.1 * early),
    );
  });
  rmSync(root, { recursive: true });
}
