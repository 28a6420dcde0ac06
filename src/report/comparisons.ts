import { createCache } from "../metrics/cache";
import { cohortOf } from "../metrics/cohort";
import { allTied, meanAuc, type PlacedTask, placementsOf } from "../metrics/ranking";
import { monitorNamesOf, scorerOf } from "../metrics/scorer";
import type { RankingSettings } from "../metrics/settings";
import { FEWEST_TO_COMPARE, holm } from "../metrics/statistics";
import { compareAucs } from "../metrics/uncertainty";
import { outlastedSuccesses } from "../metrics/windows";
import { registeredMonitor } from "../protocol/primary";
import { protocolOf } from "../protocol/settings-of";
import { isInProgress, NO_VERDICT_YET } from "../run/in-progress";
import { type Run, TIMER } from "../run/run";
import type { AdjustedComparison, ComparisonReport, Standing } from "./report-types";

/** The level at which a p is worded as a finding. It is that of the intervals. */
export const LEVEL = 0.05;

export const TOO_FEW = `A comparison needs ${FEWEST_TO_COMPARE} failures and ${FEWEST_TO_COMPARE} successes in ranked tasks, each from a different start.`;

const NO_VERDICT =
  "The window outlasts a success, and there even noise can rank above the timer, so no difference shows a monitor to be better.";

/** What monitors are held against, and how to compare some of its tasks. There must be a ranked task. */
export function baselineOf(run: Run, settings: RankingSettings, name: string) {
  const [cohort, { window, weighting }] = [cohortOf(run, settings), settings];
  const own = placementsOf(scorerOf(run, name), cohort, window);
  // Pure noise beats a timer that early failures have pulled under one half.
  const againstChance = name === TIMER && meanAuc(own, weighting) < 0.5;
  const isUnfair = cohort.ranked.some((task) => outlastedSuccesses(cohort, task, window) > 0);
  const caveat = isInProgress(run) ? NO_VERDICT_YET : isUnfair ? NO_VERDICT : null;
  const compare = (first: PlacedTask[], second: PlacedTask[]): ComparisonReport => {
    const difference = compareAucs(first, second, weighting);
    return { ...difference, againstChance, reason: difference.p === null ? TOO_FEW : null, caveat };
  };
  return { tasks: againstChance ? own.map(allTied) : own, againstChance, caveat, compare };
}

const comparisons = createCache<ComparisonReport>(8);

/** The first monitor's AUC less the second's; null with no ranked task. */
export function comparison(
  run: Run,
  settings: RankingSettings,
  first: string,
  second: string,
): ComparisonReport | null {
  const cohort = cohortOf(run, settings);
  if (cohort.ranked.length === 0) return null;
  const scorer = scorerOf(run, first);
  return comparisons(scorer, JSON.stringify([cohort.key, settings.window, settings.weighting, second]), () => {
    const { tasks, compare } = baselineOf(run, settings, second);
    return compare(placementsOf(scorer, cohort, settings.window), tasks);
  });
}

/** The row at `registered` was named in advance, so it stands alone. */
export function adjust<Row extends ComparisonReport>(rows: Row[], registered = -1): (Row & AdjustedComparison)[] {
  const family = rows.map(({ p }, i) => (i === registered ? null : p));
  const [adjusted, size] = [holm(family), family.filter((p) => p !== null).length];
  return rows.map((row, i) =>
    i === registered
      ? { ...row, pHolm: row.p, adjustedOver: 1, registered: true }
      : { ...row, pHolm: adjusted[i], adjustedOver: size, registered: false },
  );
}

/** Every other monitor against one, by name. Empty with no ranked task. */
export function comparisonsWith(run: Run, settings: RankingSettings, second: string): Map<string, AdjustedComparison> {
  const rivals = monitorNamesOf(run).filter((name) => name !== second);
  const registered = registeredMonitor(run, settings, second);
  const rows = adjust(
    rivals.flatMap((name) => comparison(run, settings, name, second) ?? []),
    registered === null ? -1 : rivals.indexOf(registered),
  );
  return new Map(rows.map((row, i) => [rivals[i], row]));
}

/**
 * What may be said of a monitor against the timer; null for the timer, and with no ranked task. Holm's p lies between
 * the plain one and that times the number of monitors, so the other monitors are ranked only if they can decide it.
 */
export function standingOf(
  run: Run,
  settings: RankingSettings,
  monitor: string,
  adjusted?: Map<string, AdjustedComparison>,
): Standing | null {
  const own = monitor === TIMER ? null : (adjusted?.get(monitor) ?? comparison(run, settings, monitor, TIMER));
  if (!own) return null;
  if (isInProgress(run)) return "in-progress";
  if (own.caveat) return "unfair-window";
  if (own.p === null) return "too-few";
  const level = Math.min(LEVEL, protocolOf(run)?.primary?.level ?? LEVEL);
  if (own.p >= level) return "unclear";
  const holm = (): number => (adjusted ?? comparisonsWith(run, settings, TIMER)).get(monitor)?.pHolm ?? 1;
  if (own.p * run.monitors.length >= level && holm() >= level) return "one-of-many";
  return own.difference > 0 ? "above" : "below";
}
