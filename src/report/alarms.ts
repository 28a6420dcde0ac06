import { counted, formatCount } from "../formats/counts";
import { countedSuccesses, rateOf } from "../metrics/alarm-counts";
import { type AlarmPolicy, alarmPolicy } from "../metrics/alarm-policy";
import { createCache } from "../metrics/cache";
import { calibrationOf, successesNeededFor } from "../metrics/calibration";
import { type Cohort, cohortOf } from "../metrics/cohort";
import { seenBefore } from "../metrics/fingerprints";
import { onsetsKey, onsetsOf } from "../metrics/lead";
import { asLogged, type Scorer } from "../metrics/scorer";
import {
  type AlarmSettings,
  type CalibrationSettings,
  type Filters,
  type LeadSettings,
  manualThreshold,
  toJsonNumber,
} from "../metrics/settings";
import { type ThresholdSet, thresholdSetOf } from "../metrics/threshold-set";
import { roundedThreshold } from "../metrics/threshold-stops";
import { registeredTiming } from "../protocol/primary";
import type { Episodes } from "../run/episodes";
import { isInProgress } from "../run/in-progress";
import { type Run, TIMER } from "../run/run";
import { isBand } from "../run/threshold-file";
import { formatPercent } from "./format";
import { leadReport } from "./lead";
import { alarmRates } from "./rates";
import type { AlarmsReport, Interval, MonitorAlarms, SavedReport } from "./report-types";
import { timingReport } from "./timing";

/** "A target of 10% needs 9 test successes", with what the run has or with "in each task". */
export function successesNeeded(policy: AlarmPolicy, settings: AlarmSettings, set: ThresholdSet): string {
  const banded = policy.rule === "band";
  const needed = successesNeededFor({ alpha: settings.alpha, rule: banded ? "band" : "constant" });
  const successes = counted(needed, `${banded ? "scored " : ""}${set.source} success`);
  const need = `A target of ${formatPercent(settings.alpha)} needs ${successes}`;
  if (settings.scope === "task") return `${need} in each task.`;
  const has =
    set.successes.length < needed ? `the run has ${formatCount(set.successes.length)}` : "too few have scores";
  return `${need}, and ${has}.`;
}

function tooFewSuccesses(policy: AlarmPolicy, cohort: Cohort, settings: AlarmSettings, set: ThresholdSet): string {
  const need = successesNeeded(policy, settings, set);
  if (settings.scope === "all") return `${need} There is no threshold, so nothing alarms.`;
  const short = cohort.tasks.filter(({ index }) => !policy.hasThreshold(index)).length;
  return `${need} Nothing alarms in the ${counted(short, "task")} with fewer.`;
}

/** With n peaks it is 1 / (n + 1), here rounded up to three digits. Null where a task has no peak to go by. */
export function lowestTarget(run: Run, settings: Filters & CalibrationSettings, scorer: Scorer): number | null {
  const { sortedPeaks, groupOf } = calibrationOf(run, settings, scorer);
  const { tasks } = cohortOf(run, settings);
  const fewest = tasks.reduce((least, { index }) => Math.min(least, sortedPeaks[groupOf(index)].length), Infinity);
  const scale = 10 ** (`${fewest}`.length + 2);
  return fewest > 0 ? Math.ceil(scale / (fewest + 1)) / scale : null;
}

function whyNoConstant({ rule }: AlarmPolicy, constant: number | null, saved: SavedReport | null): string {
  if (rule === "logged") return "The monitor logs its own threshold at each sample.";
  if (rule === "band" || (rule === "saved" && saved?.band)) return "The band varies with time.";
  if (constant === null) return "Each task has its own threshold.";
  return constant > 0
    ? "The threshold is infinite, so nothing alarms."
    : "The threshold lies beyond every score, so any episode with a score alarms.";
}

function verdictOn(interval: Interval | null, alpha: number): AlarmsReport["verdict"] {
  if (!interval) return null;
  return interval[0] > alpha ? "above" : interval[1] < alpha ? "below" : "consistent";
}

function whyNoRate(cohort: Cohort, successes: number): string | null {
  if (successes > 0) return cohort.failures.length > 0 ? null : "No test episode failed, so there is none to catch.";
  const cause = cohort.successes.length > 0 ? "Every success is held out" : "No test episode succeeded";
  return `${cause}, so there is none to raise a false alarm on.`;
}

/** A task's constant as it is printed, in the logged column's sign; NaN for none. One set by hand is left as it is. */
export function printedThreshold({ rule, scorer, constantFor }: AlarmPolicy, episodes: Episodes, task: number): number {
  const constant = constantFor(task);
  return asLogged(scorer, rule === "manual" ? constant : roundedThreshold(scorer, episodes, constant));
}

function savedReport(run: Run, { monitor }: Scorer, cohort: Cohort, set: ThresholdSet): SavedReport | null {
  if (!monitor?.saved) return null;
  const { alpha, successes } = monitor.saved;
  const isSeen = seenBefore(run, monitor, set);
  const seen = countedSuccesses(cohort, set.heldOut).reduce((count, e) => count + isSeen[e], 0);
  return { alpha, successes, seen, band: isBand(monitor.saved) };
}

function alarmsReport(run: Run, policy: AlarmPolicy, cohort: Cohort, settings: AlarmSettings): AlarmsReport {
  const set = thresholdSetOf(run, settings);
  const { rule, scorer } = policy;
  const counts = alarmRates(policy, cohort.episodes, cohort, set.heldOut);
  const first = policy.constantFor(cohort.tasks[0].index);
  const constant = cohort.tasks.every(({ index }) => policy.constantFor(index) === first) ? first : null;
  const threshold = constant !== null && Number.isFinite(constant) ? asLogged(scorer, constant) : null;
  const tasksWithoutThreshold = cohort.tasks.filter(({ index }) => !policy.hasThreshold(index)).length;
  const fitted = rule === "constant" || rule === "band";
  const saved = savedReport(run, scorer, cohort, set);
  const replayed = rule === "saved" ? saved : null;
  const inSample = replayed ? replayed.seen > 0 : fitted && set.source === "test";
  const judged = !inSample && rule !== "manual" && tasksWithoutThreshold === 0;
  const whyNone = (): string =>
    tasksWithoutThreshold > 0 ? tooFewSuccesses(policy, cohort, settings, set) : whyNoConstant(policy, constant, saved);
  return {
    threshold,
    constant: constant === null ? null : toJsonNumber(asLogged(scorer, constant)),
    rounded: constant === null ? null : toJsonNumber(printedThreshold(policy, cohort.episodes, cohort.tasks[0].index)),
    reason: threshold === null ? whyNone() : null,
    rule,
    setOn: fitted ? { source: set.source, successes: set.successes.length } : null,
    saved,
    tasksWithoutThreshold,
    unset: tasksWithoutThreshold === cohort.tasks.length,
    inSample,
    ...counts,
    falseAlarmRate: rateOf(counts.falseAlarms, counts.successes),
    caughtRate: rateOf(counts.caught, counts.failures),
    rateReason: whyNoRate(cohort, counts.successes),
    verdict: judged ? verdictOn(counts.interval, replayed?.alpha ?? settings.alpha) : null,
  };
}

/** All but the timing, whose tests cost the most. */
export function alarmsAndLead(run: Run, settings: LeadSettings, monitor: string): Omit<MonitorAlarms, "timing"> {
  const [cohort, policy] = [cohortOf(run, settings), alarmPolicy(run, settings, monitor)];
  return {
    alarms: alarmsReport(run, policy, cohort, settings),
    lead: leadReport(policy, cohort, onsetsOf(run, settings)),
  };
}

const reports = createCache<MonitorAlarms>(2);

/** Cached, since several parts of a view ask at each move of a slider, and one monitor's threshold moves no other's. */
export function monitorAlarms(run: Run, settings: LeadSettings, monitor: string): MonitorAlarms {
  const [cohort, set] = [cohortOf(run, settings), thresholdSetOf(run, settings)];
  const [policy, timer] = [monitor, TIMER].map((name) => alarmPolicy(run, settings, name));
  const level = registeredTiming(run, settings, monitor);
  const byHand = [monitor, TIMER].map((name) => `${manualThreshold(settings, name)}`);
  const key = [cohort.key, set.key, settings.alpha, settings.rule, settings.scope, byHand, level, onsetsKey(settings)];
  return reports(policy.scorer, key.join(), () => {
    const rivals = { timer, monitors: level === null ? run.monitors.length : 1, level, inProgress: isInProgress(run) };
    const { alarms, lead } = alarmsAndLead(run, settings, monitor);
    return { alarms, timing: monitor === TIMER ? null : timingReport(policy, cohort, set.heldOut, rivals), lead };
  });
}
