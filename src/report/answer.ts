// The answer in words: a finding and a sentence for each measure, which are never merged into one score.
// It only words figures, so the page can follow a slider with it.

import { counted, formatCount } from "../formats/counts";
import type { ProtocolStatus } from "../protocol/status";
import { TIMER } from "../run/run";
import { baselineName, formatFigure, formatInterval, formatLead, formatPercent, targetOf, whyNoTiming } from "./format";
import type { AlarmsReport, MonitorAlarms, MonitorRanking, Standing, Statement } from "./report-types";

const outOf = (count: number, total: number, noun: string): string =>
  `${formatCount(count)} of ${counted(total, noun)}`;

/** Ranks above the timer */
export function rankingFinding({ versusTimer }: Pick<MonitorRanking, "versusTimer">, standing: Standing): string {
  const baseline = baselineName(versusTimer);
  return {
    above: `Ranks above ${baseline}`,
    below: `Ranks below ${baseline}`,
    unclear: `Not shown to beat ${baseline}`,
    "one-of-many": `Not shown to beat ${baseline}`,
    "too-few": "Too few episodes to compare",
    "unfair-window": "No verdict in this window",
    "in-progress": "No verdict yet",
  }[standing];
}

export function rankingStatement(
  monitor: string,
  own: MonitorRanking,
  timer: MonitorRanking,
  standing: Standing | null,
): Statement {
  const { auc, interval, reason } = own.ranking;
  if (auc === null) return { finding: "No ranking", text: `${reason}` };
  if (standing === null) {
    const text = `A mere timer ranks ${formatFigure(auc)} within tasks, where its usual pooled AUC is ${formatFigure(own.ladder.pooledWhole)}.`;
    return { finding: "The timer is the baseline", text };
  }
  const range = interval ? `95% interval ${formatInterval(interval)}` : "every pair ties";
  const baseline = own.versusTimer?.againstChance
    ? "0.500 by chance"
    : `the timer's ${formatFigure(timer.ranking.auc)}`;
  const rest = {
    "unfair-window": ", but length still counts as skill here",
    "one-of-many": ", but so might one of several monitors by luck",
  }[standing as string];
  const text = `${monitor} ranks ${formatFigure(auc)} (${range}) against ${baseline}${rest ?? ", within tasks and with elapsed time taken out"}.`;
  return { finding: rankingFinding(own, standing), text };
}

const AGAINST_TARGET = {
  below: "False alarms under the target",
  consistent: "False alarms fit the target",
  above: "Too many false alarms",
};

export function alarmStatement(alarms: AlarmsReport, alpha: number): Statement {
  const { falseAlarms, successes, falseAlarmRate, interval, verdict } = alarms;
  const [count, target] = [outOf(falseAlarms, successes, "success"), formatPercent(targetOf(alarms, alpha))];
  if (falseAlarmRate === null) return { finding: "False alarms not measured", text: `${alarms.rateReason}` };
  if (alarms.tasksWithoutThreshold > 0) {
    return { finding: alarms.unset ? "No threshold" : "False alarms untested", text: `${alarms.reason}` };
  }
  const seen = alarms.rule === "saved" ? alarms.saved?.seen : undefined;
  if (seen) {
    const text = `It alarms in ${count}, but its saved threshold was set on ${seen < successes ? `${formatCount(seen)} of them` : "those very episodes"}.`;
    return { finding: "False alarms untested", text };
  }
  if (alarms.inSample) {
    const text = `It alarms in ${count} by construction: its threshold was set for ${target} on those very episodes.`;
    return { finding: "False alarms untested", text };
  }
  if (verdict === null) {
    const text = `It alarms in ${count}, which is a test only if the threshold was fixed before they were seen.`;
    return { finding: "Threshold set by hand", text };
  }
  const rate = `${formatFigure(falseAlarmRate)} (95% interval ${formatInterval(interval)})`;
  return {
    finding: AGAINST_TARGET[verdict],
    text: `It alarms in ${count}, or ${rate}, against a target of ${target}.`,
  };
}

export function timingStatement(monitor: string, { alarms, timing }: MonitorAlarms, timer: MonitorAlarms): Statement {
  if (alarms.unset) return { finding: "No alarms to time", text: whyNoTiming(alarms) };
  if (monitor === TIMER && alarms.failures > 0) {
    const text = `It catches ${outOf(alarms.caught, alarms.failures, "failure")}, knowing only how long they have run.`;
    return { finding: "The timer only waits", text };
  }
  if (!timing) return { finding: "Timing not measured", text: whyNoTiming(alarms) };
  const { first, timerFirst, failures, sooner, p } = timing;
  const race = `It alarms before an equally cautious timer in ${outOf(first, failures, "failure")}, and after it in ${formatCount(timerFirst)}.`;
  const catches = [timer.alarms.caught, alarms.caught].map(formatCount).join(" against ");
  const waiting = ` A timer catches more in the end (${catches}${alarms.failures > failures ? `, of all ${formatCount(alarms.failures)}` : ""}), merely by waiting for failures to run long.`;
  const untested = timing.inProgress ? "No verdict on timing yet" : "Too few episodes to time";
  return {
    finding: sooner ? "Alarms sooner than a timer" : p === null ? untested : "Not shown to alarm sooner",
    text: timer.alarms.caught > alarms.caught ? race + waiting : race,
  };
}

/** Null with no onsets. */
export function leadStatement(
  monitor: string,
  { alarms, lead }: MonitorAlarms,
  timer: MonitorAlarms,
  unit: string | null,
): Statement | null {
  if (!lead) return null;
  const { forecast, onsets, late, missed, median } = lead;
  if (alarms.unset) return { finding: "No lead", text: `All ${counted(onsets, "onset")} pass without an alarm.` };
  const middle = median === null ? "" : `; its median lead is ${formatLead(median, unit)}`;
  const rival = monitor === TIMER || !timer.lead ? "" : ` The timer forecasts ${formatCount(timer.lead.forecast)}.`;
  return {
    finding: `Forecasts ${outOf(forecast, onsets, "onset")}`,
    text: `It alarms too late for ${formatCount(late)} and misses ${formatCount(missed)}${middle}.${rival}`,
  };
}

type Figures = MonitorRanking & MonitorAlarms;

export function answerOf(
  monitor: string,
  own: Figures & { standing: Standing | null },
  timer: Figures,
  { alpha, unit }: { alpha: number; unit: string | null },
): Statement[] {
  return [
    rankingStatement(monitor, own, timer, own.standing),
    alarmStatement(own.alarms, alpha),
    timingStatement(monitor, own, timer),
    leadStatement(monitor, own, timer, unit),
  ].filter((statement) => statement !== null);
}

/** How far the answer reaches beyond this run. */
export function describeReach(
  { status, unregisteredMonitors, leadExploratory }: ProtocolStatus,
  monitor: string,
): string {
  const why = {
    unregistered: "Not registered",
    exploratory: "Changed since the lock",
    "in progress": "In progress",
    mismatch: "At odds with its protocol",
    registered: unregisteredMonitors.includes(monitor) ? "This monitor is not registered" : null,
  }[status];
  if (why) return `${why}: this describes this run, and claims no more.`;
  return leadExploratory ? "Registered, but lead time is exploratory." : "Registered: these are the locked settings.";
}

export const statementText = ({ finding, text }: Statement): string => `${finding}. ${text}`;
