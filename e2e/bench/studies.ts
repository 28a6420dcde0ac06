import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { counted } from "../../src/formats/counts";
import { DEFAULT_SETTINGS } from "../../src/metrics/settings";
import { readPaths } from "../../src/node/read-paths";
import { StudyLoader } from "../../src/study/loader";
import { studyTable } from "../../src/study/table";
import { folderWith, longCsv } from "./logs";
import { alternate, timeCommand } from "./measure";
import { timePolars } from "./peer";
import { against, ms, startTable, times } from "./print";

const ROWS = 75_000;

/** Five methods on two benchmarks, with no study.json. Each run has the same rollouts under its benchmark's task names. */
export function studyFolder({ seeds = 3, monitors = 4 } = {}) {
  const folder = folderWith();
  for (const benchmark of ["kitchen", "workshop"]) {
    const source = longCsv({ rows: ROWS, tasks: 10, monitors, taskName: `${benchmark}_` });
    const [header, ...rows] = readFileSync(join(source, readdirSync(source)[0]), "utf8").split("\n");
    for (let r = 0; r < 5 * seeds; r++) {
      const path = join(
        folder,
        ["mlp", "lstm", "flow", "knn", "rnd"][r % 5],
        benchmark,
        `seed${Math.floor(r / 5)}.csv`,
      );
      // Each run's scores get a first decimal of their own, so that no two rank alike.
      const own = rows.map((row) => row.replace(/\.(\d)/g, (_, digit) => `.${(Number(digit) * (2 * r + 3) + r) % 10}`));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, [header, ...own].join("\n"));
    }
  }
  return folder;
}

const CHANGES = [
  { alpha: 0.05 },
  { weighting: "tasks" },
  { window: "fraction:0.25" },
  { window: "matched-pairs" },
  { rule: "band" },
];

export async function studies() {
  const row = startTable("Studies of runs of 75,000 rows, by the command", "Work", "Time", "polars", "Target");
  for (const monitors of [1, 4]) {
    const folder = studyFolder({ monitors });
    const logs = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".csv"));
    const [all, polars] = await alternate(
      () => timeCommand("table", folder),
      () => timePolars(...logs.map((path) => join(folder, path))),
    );
    const label = `30 runs of ${counted(monitors, "monitor")}`;
    if (Number.isNaN(polars)) row(label, ms(all), "", "");
    else row(label, `${ms(all)}, ${times(polars / all)}`, ms(polars), against("0.5×", polars / all >= 0.5));

    const loader = new StudyLoader(await readPaths([folder]));
    const study = await loader.load(await loader.plan());
    studyTable(study, DEFAULT_SETTINGS);
    for (const change of CHANGES) {
      const from = performance.now();
      studyTable(study, { ...DEFAULT_SETTINGS, ...change });
      const time = performance.now() - from;
      row(`then ${Object.entries(change).flat().join(" ")}`, ms(time), "", against("500 ms", time < 500));
    }
  }
  row("200 runs of 4 monitors", ms(timeCommand("table", studyFolder({ seeds: 20 }))), "", "opens: met");
}
