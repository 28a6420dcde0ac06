import { readdirSync, rmSync, statSync } from "node:fs";
import { goTo, slider, TABS } from "../support/page";
import { frames, response, tabLink } from "./interact";
import { longCsv } from "./logs";
import { open, timeCommand, withStartPage } from "./measure";
import { against, ms, startTable } from "./print";

const FOUR = { monitors: [0, 1, 2, 3].map((k) => ({ name: `monitor_${k}` })) };

const SHAPES = {
  "1 million rows": { rows: 1e6 },
  "the same, shuffled": { rows: 1e6, shuffled: true },
  "the same, long task names": {
    rows: 1e6,
    taskName: "pick up the black bowl between the plate and the ramekin 把碗放在盘子上 ",
  },
  "the same, one task": { rows: 1e6, tasks: 1 },
  "250,000 rows, 100 unused columns": { rows: 250_000, unused: 100, manifest: FOUR },
  "2 million samples": { rows: 2e6 },
  "20 million samples": { rows: 2e7 },
  "20,000 episodes": { rows: 2e5, length: 10 },
  "200,000 episodes": { rows: 2e6, length: 10, viewLimit: 2000 },
  "100 tasks": { rows: 2e5, length: 40, tasks: 100 },
  "1,000 tasks": { rows: 2e6, length: 40, tasks: 1000 },
  "26 monitors": { rows: 75_000, monitors: 26 },
  "256 monitors": { rows: 75_000, monitors: 256 },
};

/** Each is timed once: what matters is how time grows, and whether any is far out of line with its bytes. */
export async function shapes() {
  const row = startTable(
    "Other shapes, and each limit beside a tenth of it",
    "Run",
    "Size",
    "Page",
    "Command",
    "Threshold's frames",
    "Slowest view",
    "Other windows",
    "Target",
  );
  for (const [label, shape] of Object.entries(SHAPES).filter(([name]) => name.includes(process.env.SHAPE ?? ""))) {
    const folder = longCsv(shape);
    const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(`${folder}/${name}`).size, 0);
    const cells = await withStartPage(async (page) => {
      const { figures } = await open(page, folder);
      const changes = [];
      for (const tab of TABS.slice(1))
        changes.push([(await response(page, () => tabLink(page, tab).click())).whole, tab]);
      const [slowest, tab] = changes.sort(([a], [b]) => b - a)[0];
      await goTo(page, "Timer trap");
      const { whole: windows } = await response(page, () => page.getByText("the AUC under other windows").click());
      await goTo(page, "Results");
      const { frame } = await frames(slider(page, "Threshold"));
      const target = shape.viewLimit
        ? against(`each in ${ms(shape.viewLimit)}`, Math.max(slowest, windows) < shape.viewLimit)
        : "";
      return [ms(figures), ms(frame), `${tab}, ${ms(slowest)}`, ms(windows), target];
    });
    row(label, `${Math.round(bytes / 1e6)} MB`, cells[0], ms(timeCommand("report", folder)), ...cells.slice(1));
    rmSync(folder, { recursive: true });
  }
}
