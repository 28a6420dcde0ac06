import { loadRun } from "../load/load";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { operating, ranking, taskCurves, thresholdStops } from "../report/results";
import { buildOverview } from "../report/summary";
import { StudyLoader } from "../study/loader";
import type { HelperPool } from "./job-pool";
import { sampleDigest } from "./sample-digest";
import { summarise } from "./summary";

/** The first round is short, for whoever is quick to choose a file. The engine optimises only what has run for longer. */
const EPISODES_BY_ROUND = [100, 400, 400, 400];

function throwawayTable(episodes: number): Blob {
  // Written in each way that Python has, since an unforeseen one undoes the optimising.
  const scores = ["0.0", "5e-05", ...Array.from({ length: 995 }, (_, i) => (3 * Math.sin(i)).toFixed(6))];
  const lines = ["task,episode,step,success,a,b"];
  for (let episode = 0; episode < episodes; episode++) {
    const failed = episode % 4 === 0;
    for (let step = 0; step < (failed ? 80 : 40 + (episode % 30)); step++) {
      const [a, b] = [lines.length % 997, lines.length % 991];
      lines.push(`task_${episode % 3},${episode},${step},${Number(!failed)},${scores[a]},${scores[b]}`);
    }
  }
  return new Blob([`${lines.join("\n")}\n`]);
}

/** Takes a made-up table from file to figures while the worker is idle, so that a real one meets compiled code. */
export async function rehearse(pool: HelperPool | undefined, isIdle: () => boolean): Promise<void> {
  // A file that is chosen at once has arrived by then.
  await pool?.ready;
  for (const episodes of EPISODES_BY_ROUND) {
    if (!isIdle()) return;
    const blob = throwawayTable(episodes);
    // Two chunks for each helper, so that none is left cold.
    const chunkBytes = Math.ceil(blob.size / (2 * (pool?.size ?? 1)));
    const files = [{ path: "rehearsal.csv", blob }];
    await sampleDigest(files);
    await new StudyLoader(files).find();
    const run = await loadRun(files, { pool, chunkBytes });
    if (!isIdle()) return;
    summarise(run);
    buildOverview(run, DEFAULT_SETTINGS);
    for (const query of [ranking, operating, thresholdStops, taskCurves]) query(run, DEFAULT_SETTINGS, "a");
  }
}
