import { createCache } from "../../metrics/cache";
import { cohortOf } from "../../metrics/cohort";
import type { PairCount } from "../../metrics/placements";
import { countAtHorizons, meanAuc, pooledAuc, withinAuc } from "../../metrics/ranking";
import { scorerOf } from "../../metrics/scorer";
import type { Filters, RankingSettings, RankingWindow, Settings } from "../../metrics/settings";
import { cutoffOf, HORIZONS } from "../../metrics/windows";
import { type Run, TIMER } from "../../run/run";
import { type MeanCurve, meanCurve } from "../mean-curves";
import { ladderOf, overallRanking } from "../rankings";
import type { Interval, Ladder } from "../report-types";

const SLICE_MS = 12;

/** Like `map`, but pauses now and then, so that on a huge run the worker still answers a slider in the meantime. */
async function mapInSlices<Item, Result>(items: Item[], compute: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = [];
  // Its timer is set as a slice begins, so the 4 ms that a browser adds to it pass during the work.
  const nextSlice = () => ({ start: performance.now(), pause: new Promise((resolve) => setTimeout(resolve)) });
  let slice = nextSlice();
  for (const item of items) {
    results.push(compute(item));
    if (performance.now() - slice.start < SLICE_MS) continue;
    await slice.pause;
    slice = nextSlice();
  }
  return results;
}

const curves = createCache<Promise<(number | null)[]>>(4);

/** Each monitor's overall AUC at each of `HORIZONS`. */
export async function horizonCurves(run: Run, settings: Filters & Pick<Settings, "weighting">, monitors: string[]) {
  const cohort = cohortOf(run, settings);
  const computed = [];
  for (const monitor of monitors) {
    const scorer = scorerOf(run, monitor);
    const aucs = await curves(scorer, cohort.key + settings.weighting, async () => {
      const tasks = await mapInSlices(cohort.ranked, (task) => countAtHorizons(scorer, cohort, task));
      const at = (k: number): PairCount[] => tasks.map((counts) => counts[k]);
      return HORIZONS.map((_, k) => (tasks.length > 0 ? meanAuc(at(k), settings.weighting) : null));
    });
    computed.push({ monitor, aucs });
  }
  return computed;
}

export interface AtHorizon {
  /** The earliest and latest of the ranked tasks' cutoffs. */
  cutoffs: [number, number];
  /** The monitor's, then the timer's. */
  curves: MeanCurve[];
}

/** Null with no ranked task. */
export function atHorizon(
  run: Run,
  settings: Filters & Pick<Settings, "weighting">,
  chosen: { monitor: string; x: number },
): AtHorizon | null {
  const cohort = cohortOf(run, settings);
  if (cohort.ranked.length === 0) return null;
  const cutoffs = cohort.ranked.map((task) => cutoffOf(cohort, task, `horizon:${chosen.x}`) as number);
  return {
    cutoffs: [cutoffs.reduce((a, b) => Math.min(a, b)), cutoffs.reduce((a, b) => Math.max(a, b))],
    curves: [...new Set([chosen.monitor, TIMER])].map((monitor) =>
      meanCurve(run, settings, `horizon:${chosen.x}`, monitor),
    ),
  };
}

export interface LadderRow extends Ladder {
  monitor: string;
  auc: number | null;
  interval: Interval | null;
}

export function ladders(run: Run, settings: RankingSettings, monitors: string[]): LadderRow[] {
  return monitors.map((monitor) => {
    const { auc, interval } = overallRanking(run, settings, monitor);
    return { ...ladderOf(run, settings, monitor), monitor, auc, interval };
  });
}

export interface WindowFigures {
  within: number | null;
  pooled: number | null;
}

const figures = createCache<WindowFigures>(16);

/** Each monitor's AUC under each window, within task and with tasks pooled. */
export async function windowTable(
  run: Run,
  settings: Filters & Pick<Settings, "weighting">,
  chosen: { monitors: string[]; windows: RankingWindow[] },
) {
  const [cohort, { weighting }, { monitors, windows }] = [cohortOf(run, settings), settings, chosen];
  const cells = monitors.flatMap((monitor) => windows.map((name) => ({ scorer: scorerOf(run, monitor), name })));
  const computed = await mapInSlices(cells, ({ scorer, name }) =>
    figures(scorer, cohort.key + name + weighting, () => ({
      within: withinAuc(scorer, cohort, name, weighting),
      pooled: pooledAuc(scorer, cohort, name),
    })),
  );
  return monitors.map((monitor) => ({ monitor, figures: computed.splice(0, windows.length) }));
}
