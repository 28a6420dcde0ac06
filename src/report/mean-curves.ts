import { cohortOf } from "../metrics/cohort";
import { countPairs, peaksOf } from "../metrics/placements";
import { meanAuc, weightOf } from "../metrics/ranking";
import { meanRoc, rocCurve } from "../metrics/roc";
import { scorerOf } from "../metrics/scorer";
import type { Filters, RankingSettings, Settings } from "../metrics/settings";
import { type AnyWindow, cutoffOf } from "../metrics/windows";
import type { Run } from "../run/run";

const ROC_STEPS = 200;

/** The mean of the tasks' ROC curves, from (0, 0) to (1, 1). */
export interface MeanCurve {
  monitor: string;
  auc: number;
  x: number[];
  y: number[];
}

/** Every ranked task must have a cutoff under the window, and there must be one. */
export function meanCurve(
  run: Run,
  settings: Filters & Pick<Settings, "weighting">,
  window: AnyWindow,
  monitor: string,
): MeanCurve {
  const [cohort, scorer] = [cohortOf(run, settings), scorerOf(run, monitor)];
  const peaks = cohort.ranked.map((task) => peaksOf(scorer, task, cutoffOf(cohort, task, window) as number));
  const counts = peaks.map(countPairs);
  const weighted = peaks.map((own, t) => ({ curve: rocCurve(own), weight: weightOf(counts[t], settings.weighting) }));
  const heights = meanRoc(weighted, ROC_STEPS);
  const x = [0, ...heights.map((_, step) => step / ROC_STEPS)];
  return { monitor, auc: meanAuc(counts, settings.weighting), x, y: [0, ...heights] };
}

/** Empty with no ranked task, and under matched pairs, where an episode has no one peak. */
export function meanCurves(run: Run, settings: RankingSettings, monitors: string[]): MeanCurve[] {
  if (settings.window === "matched-pairs" || cohortOf(run, settings).ranked.length === 0) return [];
  return monitors.map((monitor) => meanCurve(run, settings, settings.window, monitor));
}
