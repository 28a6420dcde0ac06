import { formatCount } from "../formats/counts";
import {
  formatDifference,
  formatFigure,
  formatInterval,
  formatLeadInterval,
  formatNumber,
  formatThreshold,
  UNDEFINED,
} from "../report/format";
import type { Interval, MonitorReport, Report } from "../report/report-types";
import { explainStatus, provenanceLines } from "./provenance";

/** Plain text throughout; each format escapes it in its own way. The first column names the row. */
export interface TextTable {
  header: string[];
  rows: string[][];
}

type Column = [header: string, cell: (monitor: MonitorReport) => string];

const NAMED_TASKS = 12;

const within = (figure: string, interval: string): string =>
  interval === UNDEFINED ? figure : `${figure} (${interval})`;
export const withInterval = (value: number | null, interval: Interval | null): string =>
  within(formatFigure(value), formatInterval(interval));
const outOf = (count: number, total: number): string => `${formatCount(count)}/${formatCount(total)}`;

export const usesSensors = ({ monitors }: Report): boolean =>
  Object.values(monitors).some(({ lead }) => lead && lead.origins.sensors > 0);
export const hasLead = ({ monitors }: Report): boolean => Object.values(monitors).some(({ lead }) => lead);

export function monitorLabel({ protocol }: Report, name: string): string {
  return protocol.unregisteredMonitors.includes(name) ? `${name} (not registered)` : name;
}

export function monitorColumns({ settings, timeUnit }: Report) {
  return {
    auc: ["AUC (95% interval)", ({ ranking }) => withInterval(ranking.auc, ranking.interval)],
    versusTimer: [
      "Against the timer",
      ({ versusTimer: versus }) =>
        versus ? within(formatDifference(versus.difference), formatInterval(versus.interval, formatDifference)) : "",
    ],
    pooled: ["Pooled, whole episodes", ({ ladder }) => formatFigure(ladder.pooledWhole)],
    threshold: ["Threshold", ({ alarms }) => formatThreshold(alarms, settings.scope)],
    falseAlarmRate: ["False-alarm rate", ({ alarms }) => withInterval(alarms.falseAlarmRate, alarms.interval)],
    falseAlarms: ["False alarms", ({ alarms }) => outOf(alarms.falseAlarms, alarms.successes)],
    caughtRate: ["Caught rate", ({ alarms }) => withInterval(alarms.caughtRate, alarms.caughtInterval)],
    caught: ["Caught", ({ alarms }) => outOf(alarms.caught, alarms.failures)],
    medianLead: [
      timeUnit ? `Median lead, ${timeUnit}` : "Median lead",
      ({ lead }) =>
        lead && lead.median !== null
          ? within(formatNumber(lead.median), formatLeadInterval(lead.medianInterval))
          : UNDEFINED,
    ],
    forecast: ["Forecast", ({ lead }) => (lead ? outOf(lead.forecast, lead.onsets) : UNDEFINED)],
    late: ["Late", ({ lead }) => (lead ? formatCount(lead.late) : UNDEFINED)],
    missed: ["Missed", ({ lead }) => (lead ? formatCount(lead.missed) : UNDEFINED)],
  } satisfies Record<string, Column>;
}

export function monitorTable(report: Report, columns: Column[]): TextTable {
  return {
    header: ["Monitor", ...columns.map(([header]) => header)],
    rows: report.monitorNames.map((name) => [
      monitorLabel(report, name),
      ...columns.map(([, cell]) => cell(report.monitors[name])),
    ]),
  };
}

/** The three measures side by side, a row for each monitor. */
export function headlineTable(report: Report): TextTable {
  const { auc, versusTimer, falseAlarmRate, falseAlarms, caughtRate, caught, medianLead, forecast } =
    monitorColumns(report);
  const lead = hasLead(report) ? [medianLead, forecast] : [];
  return monitorTable(report, [auc, versusTimer, falseAlarmRate, falseAlarms, caughtRate, caught, ...lead]);
}

/** Each monitor's AUC within each task. */
export function taskTable(report: Report): TextTable {
  const { taskNames, tasks, monitorNames, monitors, timeUnit } = report;
  const labels = monitorNames.map((name) => monitorLabel(report, name));
  return {
    header: ["Task", "Successes", "Failures", timeUnit ? `Cutoff, ${timeUnit}` : "Cutoff", ...labels],
    rows: taskNames.map((task) => [
      task,
      formatCount(tasks[task].successes),
      formatCount(tasks[task].failures),
      formatNumber(tasks[task].cutoff),
      ...monitorNames
        .map((name) => monitors[name].ranking)
        .map((ranking) => withInterval(ranking.tasks[task], ranking.taskIntervals[task])),
    ]),
  };
}

export function reportLines(report: Report): string[] {
  return [...provenanceLines(report, usesSensors(report), NAMED_TASKS), ...explainStatus(report.protocol)];
}

/** Why figures are undefined or no test, each said once with the monitors that it concerns. */
export function caveats(report: Report): string[] {
  const inSample = "False alarms are in sample: the threshold was set on the test successes.";
  const concerned = new Map<string, string[]>();
  for (const name of report.monitorNames) {
    const { ranking, alarms, lead } = report.monitors[name];
    const unset = alarms.tasksWithoutThreshold > 0 && alarms.reason;
    for (const text of new Set([ranking.reason, unset, alarms.rateReason, alarms.inSample && inSample, lead?.reason])) {
      if (text) concerned.set(text, [...(concerned.get(text) ?? []), name]);
    }
  }
  const everyone = report.monitorNames.length;
  return [
    ...[...concerned].map(([text, names]) => (names.length === everyone ? text : `${names.join(", ")}: ${text}`)),
    ...(hasLead(report) ? [] : ["Lead time is not measured: no test failure has an onset."]),
  ];
}

export function warnings({ notices }: Report): string[] {
  return notices.filter(({ level }) => level === "warning").map(({ message }) => `Warning: ${message}`);
}

/** What goes under a table, wherever it is printed. */
export function tableNotes(report: Report): string[] {
  return [...reportLines(report), ...caveats(report), ...warnings(report)];
}
