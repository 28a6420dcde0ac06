import { countUpTo, thin } from "../../basics/arrays";
import { countedSuccesses } from "../../metrics/alarm-counts";
import { manualPolicy } from "../../metrics/alarm-policy";
import { createCache } from "../../metrics/cache";
import { clustersOf } from "../../metrics/clusters";
import { cohortOf } from "../../metrics/cohort";
import { leadsOf, onsetsKey, onsetsOf, withOnset } from "../../metrics/lead";
import { type ByOutcome, peaksOf } from "../../metrics/placements";
import { asLogged, type Scorer, scorerOf } from "../../metrics/scorer";
import type { Filters, OnsetSettings, Settings } from "../../metrics/settings";
import { thresholdSetOf } from "../../metrics/threshold-set";
import { thresholdsOf } from "../../metrics/threshold-stops";
import { type Run, TIMER } from "../../run/run";
import { leadFigures } from "../lead";

/** The sorted whole-episode peaks behind the two alarm rates. */
function ratedPeaks(run: Run, settings: Filters & Pick<Settings, "holdOut">, scorer: Scorer): ByOutcome {
  const cohort = cohortOf(run, settings);
  const successes = countedSuccesses(cohort, thresholdSetOf(run, settings).heldOut);
  const peaks = peaksOf(scorer, { failures: cohort.failures, successes }, Infinity);
  return { failures: peaks.failures.sort(), successes: peaks.successes.sort() };
}

/** NaN with no peaks. */
const shareAbove = (sorted: Float64Array, threshold: number): number =>
  (sorted.length - countUpTo(sorted, threshold)) / sorted.length;

/** Both rates at exact thresholds, from the most alarms to the fewest, so falling where lower scores mean failure. */
export function thresholdCurves(run: Run, settings: Filters & Pick<Settings, "holdOut">, monitor: string) {
  const scorer = scorerOf(run, monitor);
  const { failures, successes } = ratedPeaks(run, settings, scorer);
  const thresholds = thin(thresholdsOf(scorer, cohortOf(run, settings)).filter(Number.isFinite), 600);
  return {
    thresholds: thresholds.map((threshold) => asLogged(scorer, threshold)),
    falseAlarmRates: thresholds.map((threshold) => shareAbove(successes, threshold)),
    caughtRates: thresholds.map((threshold) => shareAbove(failures, threshold)),
  };
}

export interface Tradeoff {
  monitor: string;
  /** Rising. */
  falseAlarmRates: number[];
  medianLeads: (number | null)[];
  forecastRates: number[];
}

const tradeoffs = createCache<Tradeoff>(2);

/** The lead at each false-alarm rate under a constant threshold, for the monitor and for the timer. */
export function leadTradeoffs(
  run: Run,
  settings: Filters & OnsetSettings & Pick<Settings, "holdOut">,
  chosen: string,
): Tradeoff[] {
  const [cohort, onsets] = [cohortOf(run, settings), onsetsOf(run, settings)];
  const failures = withOnset(cohort, onsets);
  const clusters = clustersOf(run.episodes, failures);
  // Each point sorts every lead, so a large run gets fewer points.
  const points = failures.length > 5000 ? 21 : 51;
  const key = cohort.key + onsetsKey(settings) + thresholdSetOf(run, settings).key;
  const tradeoffOf = (monitor: string): Tradeoff => {
    const scorer = scorerOf(run, monitor);
    const { successes } = ratedPeaks(run, settings, scorer);
    // Of all thresholds with the same false alarms, a success's own peak is the lowest and so warns earliest.
    const thresholds = failures.length > 0 ? [...new Set(thin(successes, points))].reverse() : [];
    const leads = thresholds.map((threshold) =>
      leadFigures(leadsOf(manualPolicy(scorer, threshold), onsets, failures), clusters),
    );
    return {
      monitor,
      falseAlarmRates: thresholds.map((threshold) => shareAbove(successes, threshold)),
      medianLeads: leads.map(({ median }) => median),
      forecastRates: leads.map(({ forecastRate }) => forecastRate),
    };
  };
  return [...new Set([chosen, TIMER])].map((name) => tradeoffs(scorerOf(run, name), key, () => tradeoffOf(name)));
}
