import type { Pool } from "../formats/jobs";
import { loadRun } from "../load/load";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { operating, ranking, taskCurves, thresholdStops } from "../report/results";
import { buildOverview } from "../report/summary";
import { sampleDigest } from "./sample-digest";
import { summarise } from "./summary";

const EPISODES = 120;

function throwawayTable(): string {
  const lines = ["task,episode,step,success,a,b"];
  for (let episode = 0; episode < EPISODES; episode++) {
    const failed = episode % 4 === 0;
    for (let step = 0; step < (failed ? 100 : 50 + (episode % 30)); step++) {
      const scores = [Math.sin(lines.length), Math.cos(lines.length)].map((score) => score.toFixed(6));
      lines.push(`task_${episode % 3},${episode},${step},${Number(!failed)},${scores}`);
    }
  }
  return lines.join("\n");
}

/** Takes a made-up table from file to figures while the worker is idle, so that a real one meets compiled code. */
export async function rehearse(pool: Pool | undefined): Promise<void> {
  const blob = new Blob([throwawayTable()]);
  // Two chunks for each helper, so that none is left cold.
  const chunkBytes = Math.ceil(blob.size / (2 * (pool?.size ?? 1)));
  const files = [{ path: "rehearsal.csv", blob }];
  await sampleDigest(files);
  const run = await loadRun(files, { pool, chunkBytes });
  summarise(run);
  buildOverview(run, DEFAULT_SETTINGS);
  for (const query of [ranking, operating, thresholdStops, taskCurves]) query(run, DEFAULT_SETTINGS, "a");
}
