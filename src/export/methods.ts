import { groupBy } from "../basics/arrays";
import { counted } from "../formats/counts";
import type { Settings } from "../metrics/settings";
import { LEVEL } from "../report/comparisons";
import {
  describeOrigins,
  describeSaved,
  describeWindow,
  formatPercent,
  inProse,
  isAdjusted,
  listAll,
  qualifyComparison,
} from "../report/format";
import { describeEpisodes, describeSettings, explainStatus } from "../report/provenance";
import type { AlarmsReport, Report } from "../report/report-types";
import { comparisonsOf, hasTiming } from "../report/tables";
import { TIMER } from "../run/run";

const NAMED_TASKS = 12;

export const WEIGHTED = { pairs: "weighted by their numbers of pairs", tasks: "weighted equally" };

function tests(report: Report): string[] {
  const comparisons = comparisonsOf(report);
  const family = comparisons.some((own) => own?.registered) ? "all monitors but the registered one" : "the monitors";
  const adjusted = isAdjusted(comparisons) ? `, and p is adjusted over ${family} by Holm's method` : "";
  return [
    `Differences from it are paired, with an interval that combines those of both rankings, and tested with Student's t${adjusted}.`,
    ...qualifyComparison(comparisons[0]),
    ...report.notices.filter(({ code }) => code === "clusters" || code === "older-lock").map(({ message }) => message),
  ];
}

function ranking(report: Report): string {
  const { settings, timeUnit, counts } = report;
  return (
    "Ranking is the share of pairs of a failure and a success of one task in which the failure has the higher peak " +
    `score (AUC; ties count one half), with episodes compared ${describeWindow(settings.window, timeUnit)}, ` +
    `over the ${counted(counts.rankedTasks, "task")} with both outcomes, ${WEIGHTED[settings.weighting]}. ` +
    "Its 95% interval is a Wilson interval on an effective sample size from DeLong's placement variance. " +
    "The baseline is a timer, whose score is the elapsed time."
  );
}

function thresholdOrigin(
  { rule, setOn, saved, inSample, constant, tasksWithoutThreshold }: AlarmsReport,
  { alpha, scope }: Settings,
): string {
  if (rule === "manual") return `was set by hand to ${constant}`;
  if (rule === "saved" && saved) {
    const seen = inSample ? `; it had seen ${saved.seen} of the test successes, so the achieved rate is in sample` : "";
    return `was read from a saved file, ${describeSaved(saved)}${seen}`;
  }
  if (rule === "logged" || !setOn) return "was the monitor's own, as logged at each sample";
  const kind = rule === "band" ? "a time-varying conformal band" : "a split-conformal constant";
  const successes = counted(setOn.successes, `${setOn.source} success`);
  if (scope === "all" && tasksWithoutThreshold > 0) {
    return `could not be set for a false-alarm rate of ${formatPercent(alpha)} on ${successes}, so nothing alarms`;
  }
  const unset =
    tasksWithoutThreshold > 0 ? `; nothing alarms in the ${counted(tasksWithoutThreshold, "task")} with too few` : "";
  return (
    `was ${kind} for ${scope === "task" ? "each task" : "all tasks"}, set for a false-alarm rate of ` +
    `${formatPercent(alpha)} on ${successes}${inSample ? ", so the achieved rate is in sample" : ""}${unset}`
  );
}

function thresholds({ monitorNames, monitors, settings }: Report): string[] {
  const byOrigin = groupBy(monitorNames, (name) => thresholdOrigin(monitors[name].alarms, settings));
  return [
    "An episode alarms at its first score above the threshold, anywhere in the episode; rates have 95% Wilson intervals.",
    ...[...byOrigin].map(([origin, names]) => `For ${listAll(names.map(inProse))}, the threshold ${origin}.`),
  ];
}

function alarmTiming(report: Report): string[] {
  const families = Object.values(report.monitors).flatMap(({ timing }) => timing?.adjustedOver ?? []);
  const but = families.includes(1) ? ", except for the registered test" : "";
  const many = families.some((size) => size > 1) ? `, after Bonferroni's adjustment over the monitors${but}` : "";
  const text =
    "First alarms in failures are compared with those of a timer that may make as many false alarms in each task. A " +
    "monitor is said to alarm sooner if both a sign test of that comparison and a log-rank test of failures against " +
    `successes, stratified by task, give p < ${LEVEL}${many}.`;
  return hasTiming(report) ? [text] : [];
}

function leadTime({ monitors, counts, onsets }: Report): string | null {
  const { lead } = monitors[TIMER];
  if (!lead) return onsets.reason;
  return (
    `Lead time is the onset minus the first alarm, for the ${lead.onsets} of ${counted(counts.failures, "failure")} ` +
    `with an onset (${describeOrigins(lead.origins)}); in its median, a missed failure counts as the latest.`
  );
}

export function registration({ protocol }: Pick<Report, "protocol">, subject = "run"): string[] {
  const { status, digest, lockedAt, openedAt, unregisteredMonitors: added } = protocol;
  const sentence = {
    registered: `The analysis is registered: its protocol (${digest}) states a lock at ${lockedAt}, and the ${subject} that its test suite was opened at ${openedAt}.`,
    "in progress": `The ${subject} is in progress under its locked protocol (${digest}), and has no verdict yet.`,
    exploratory: `The analysis is exploratory: it departs from its locked protocol (${digest}).`,
    mismatch: `The protocol status is mismatch: the ${subject} does not agree with the protocol that it cites.`,
    unregistered: `The analysis is unregistered: the ${subject} cites no locked protocol.`,
  }[status];
  return [
    sentence,
    ...explainStatus(protocol),
    ...(added.length > 0 ? [`The protocol does not register ${listAll(added)}.`] : []),
    ...(protocol.leadReason ? [`Lead time is exploratory, since ${protocol.leadReason}.`] : []),
    ...(protocol.registration ? [`The authors state that the protocol is public at ${protocol.registration}.`] : []),
  ];
}

/** For a paper: what was counted, under which settings, and whether they were fixed first. */
export function methodsParagraph(report: Report, primaryTest: string | null): string {
  const monitors = listAll(report.monitorNames.map(inProse));
  return [
    `We evaluated ${monitors} on the ${report.origin} run “${report.name}”: ${describeEpisodes(report, NAMED_TASKS)}.`,
    ranking(report),
    ...tests(report),
    ...thresholds(report),
    ...alarmTiming(report),
    leadTime(report),
    `Figures were computed with timertrap (${describeSettings(report.settings, report.hasSensors)}).`,
    ...registration(report),
    ...(primaryTest ? [primaryTest] : []),
  ].join(" ");
}
