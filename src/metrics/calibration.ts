import { gather, groupBy } from "../basics/arrays";
import type { Run } from "../run/run";
import { type Band, fitBand, splitForBand, standardise, successesForBand } from "./band";
import { createCache } from "./cache";
import { peaksNeeded } from "./conformal";
import { type Scorer, seriesScorer } from "./scorer";
import type { CalibrationSettings, Settings } from "./settings";
import { thresholdSetOf } from "./threshold-set";

/** The part of a conformal rule that does not depend on the target. A group is a task, or all tasks. */
export interface Calibration {
  /** What is held against the threshold: the score, or under a band the standardised score. */
  statistic: Scorer;
  groupOf(task: number): number;
  /** By group. */
  sortedPeaks: Float64Array[];
  /** By group; null under a constant rule. */
  bands: (Band | null)[] | null;
}

function calibrate(run: Run, settings: CalibrationSettings, scorer: Scorer, banded: boolean): Calibration {
  const { task, taskNames, end } = run.episodes;
  const { successes } = thresholdSetOf(run, settings);
  const perTask = settings.scope === "task";
  const byTask = groupBy(successes, (e) => task[e]);
  const groups = perTask ? taskNames.map((_, t) => byTask.get(t) ?? []) : [successes];
  const groupOf = (t: number): number => (perTask ? t : 0);
  const peaks = (statistic: Scorer, own: number[]): Float64Array =>
    gather(own, (e) => statistic.peak(e, Infinity)).sort();
  const { monitor } = scorer;
  if (!banded || !monitor) {
    return { statistic: scorer, groupOf, sortedPeaks: groups.map((own) => peaks(scorer, own)), bands: null };
  }
  const splits = groups.map((own) => splitForBand(monitor.score, own));
  const bands = splits.map(({ shape }) => fitBand(monitor.score, end, shape));
  const statistic = seriesScorer(
    monitor,
    standardise(monitor.score, (e) => bands[groupOf(task[e])]),
  );
  const sortedPeaks = splits.map(({ height }, group) => peaks(statistic, bands[group] ? height : []));
  return { statistic, groupOf, sortedPeaks, bands };
}

// A band holds a copy of the monitor's samples, so few are kept.
const calibrations = createCache<Calibration>(2);

export function calibrationOf(run: Run, settings: CalibrationSettings, scorer: Scorer): Calibration {
  const banded = settings.rule === "band";
  const key = [banded, settings.scope, thresholdSetOf(run, settings).key].join();
  return calibrations(scorer, key, () => calibrate(run, settings, scorer, banded));
}

/** The fewest successes that give one threshold. */
export const successesNeededFor = ({ alpha, rule }: Pick<Settings, "alpha" | "rule">): number =>
  rule === "band" ? successesForBand(peaksNeeded(alpha)) : peaksNeeded(alpha);
