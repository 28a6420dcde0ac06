import { groupBy } from "../basics/arrays";
import { formatCount } from "../formats/counts";
import { ANSWERS } from "../run/notice";
import { TIMER } from "../run/run";
import {
  baselineName,
  describeThreshold,
  describeVerdict,
  formatAlarmTime,
  formatDifference,
  formatFigure,
  formatInterval,
  formatLeadInterval,
  formatMedianLead,
  formatNumber,
  formatP,
  formatThreshold,
  isAdjusted,
  NO_THRESHOLD,
  NOT_ADJUSTED,
  qualifyComparison,
  UNDEFINED,
} from "./format";
import { explainStatus, provenanceLines } from "./provenance";
import type {
  AdjustedComparison,
  AlarmsReport,
  Interval,
  MonitorReport,
  Report,
  ReportNotice,
  TimingReport,
} from "./report-types";

/** Plain text, which each format escapes and lays out in its own way. */
export interface Cell {
  text: string;
  /** Goes in brackets, after the text or under it. */
  interval?: string;
}

/** The parts of a heading. A format that is short of width gives each a line. */
export type Heading = string[];

/** The first column names the row. */
export interface ReportTable {
  header: Heading[];
  rows: Cell[][];
  /** The measure that each column belongs to, where a table holds several. */
  groups?: string[];
}

type Column = [heading: Heading, cell: (monitor: MonitorReport) => Cell];

const NAMED_TASKS = 12;

const cell = (text: string, interval = UNDEFINED): Cell => (interval === UNDEFINED ? { text } : { text, interval });
const estimate = (value: number | null, interval: Interval | null, format = formatFigure): Cell =>
  cell(format(value), formatInterval(interval, format));
const outOf = (count: number, total: number): Cell => cell(`${formatCount(count)}/${formatCount(total)}`);
const timed = (label: string, unit: string | null): Heading => (unit ? [label, `(${unit})`] : [label]);

/** A rate that the threshold was set for has no interval: it was not found. */
function falseAlarmRate({ falseAlarmRate: rate, interval, inSample, unset }: AlarmsReport): Cell {
  if (unset) return cell(NO_THRESHOLD);
  return inSample ? cell(formatFigure(rate), "as set") : estimate(rate, interval);
}

const timingCell =
  (read: (timing: TimingReport) => Cell) =>
  ({ timing, alarms }: MonitorReport): Cell =>
    timing && !alarms.unset ? read(timing) : cell("");

/** Each heading and cell on one line. */
export function tableAsText({ header, rows }: ReportTable): { header: string[]; rows: string[][] } {
  return {
    header: header.map((parts) => parts.join(" ")),
    rows: rows.map((row) => row.map(({ text, interval }) => (interval ? `${text} (${interval})` : text))),
  };
}

export const hasLead = ({ onsets }: Report): boolean => onsets.recorded > 0;

export const hasTiming = ({ monitors }: Report): boolean => Object.values(monitors).some(({ timing }) => timing);

function monitorLabel({ protocol }: Report, name: string): string {
  return protocol.unregisteredMonitors.includes(name) ? `${name} (not registered)` : name;
}

/** Null for the timer. All are against the same baseline. */
export const comparisonsOf = ({ monitorNames, monitors }: Report): (AdjustedComparison | null)[] =>
  monitorNames.map((name) => monitors[name].versusTimer);

const columnsOf = (report: Report) =>
  ({
    auc: [["AUC", "(95% interval)"], ({ ranking }) => estimate(ranking.auc, ranking.interval)],
    versusTimer: [
      ["Against", baselineName(comparisonsOf(report)[0])],
      ({ versusTimer: versus }) => (versus ? estimate(versus.difference, versus.interval, formatDifference) : cell("")),
    ],
    p: [
      isAdjusted(comparisonsOf(report)) ? ["Holm", "p"] : ["p"],
      ({ versusTimer }) => cell(versusTimer ? formatP(versusTimer.pHolm) : ""),
    ],
    pooled: [["Pooled,", "whole episodes"], ({ ladder }) => cell(formatFigure(ladder.pooledWhole))],
    threshold: [["Threshold"], ({ alarms }) => cell(formatThreshold(alarms, report.settings.scope))],
    falseAlarmRate: [["False-alarm", "rate"], ({ alarms }) => falseAlarmRate(alarms)],
    falseAlarms: [["False", "alarms"], ({ alarms }) => outOf(alarms.falseAlarms, alarms.successes)],
    caughtRate: [
      ["Caught", "rate"],
      ({ alarms }) => (alarms.unset ? cell(NO_THRESHOLD) : estimate(alarms.caughtRate, alarms.caughtInterval)),
    ],
    caught: [["Caught"], ({ alarms }) => outOf(alarms.caught, alarms.failures)],
    first: [["Alarms", "first"], timingCell(({ first, failures }) => outOf(first, failures))],
    timerFirst: [["Timer", "first"], timingCell(({ timerFirst, failures }) => outOf(timerFirst, failures))],
    sooner: [["p of", "sooner"], timingCell(({ pAdjusted }) => cell(formatP(pAdjusted)))],
    medianAlarm: [
      timed("Median alarm", report.timeUnit),
      timingCell(({ medianAlarm }) => cell(formatAlarmTime(medianAlarm))),
    ],
    timerMedianAlarm: [["The timer's"], timingCell(({ timerMedianAlarm }) => cell(formatAlarmTime(timerMedianAlarm)))],
    medianLead: [
      timed("Median lead", report.timeUnit),
      ({ lead }) => cell(formatMedianLead(lead), formatLeadInterval(lead?.medianInterval ?? null)),
    ],
    forecast: [["Forecast"], ({ lead }) => (lead ? outOf(lead.forecast, lead.onsets) : cell(UNDEFINED))],
    late: [["Late"], ({ lead }) => cell(lead ? formatCount(lead.late) : UNDEFINED)],
    missed: [["Missed"], ({ lead }) => cell(lead ? formatCount(lead.missed) : UNDEFINED)],
  }) satisfies Record<string, Column>;

export type ColumnName = keyof ReturnType<typeof columnsOf>;

/** A row for each monitor. The timer is left out where it has no figure, as in a race against itself. */
export function monitorTable(report: Report, names: ColumnName[]): ReportTable {
  const all = columnsOf(report);
  const columns: Column[] = names.map((name) => all[name]);
  return {
    header: [["Monitor"], ...columns.map(([heading]) => heading)],
    rows: report.monitorNames.flatMap((name) => {
      const cells = columns.map(([, read]) => read(report.monitors[name]));
      return name === TIMER && cells.every(({ text }) => text === "")
        ? []
        : [[cell(monitorLabel(report, name)), ...cells]];
    }),
  };
}

/** The three measures side by side. */
export function headlineTable(report: Report): ReportTable {
  const early: ColumnName[] = hasLead(report)
    ? ["medianLead", "forecast"]
    : hasTiming(report)
      ? ["first", "timerFirst"]
      : [];
  const measures: [string, ColumnName[]][] = [
    ["Ranking within tasks", ["auc", "versusTimer", "p"]],
    ["Alarms over whole episodes", ["falseAlarmRate", "falseAlarms", "caughtRate", "caught"]],
    [hasLead(report) ? "Lead time" : "Alarm timing", early],
  ];
  return {
    ...monitorTable(
      report,
      measures.flatMap(([, names]) => names),
    ),
    groups: ["", ...measures.flatMap(([group, names]) => names.map(() => group))],
  };
}

/** Each monitor's AUC within each task. */
export function taskTable(report: Report): ReportTable {
  const { taskNames, tasks, monitorNames, monitors, timeUnit } = report;
  const labels = monitorNames.map((name) => [monitorLabel(report, name)]);
  return {
    header: [["Task"], ["Successes"], ["Failures"], timed("Cutoff", timeUnit), ...labels],
    rows: taskNames.map((task) => [
      cell(task),
      cell(formatCount(tasks[task].successes)),
      cell(formatCount(tasks[task].failures)),
      cell(formatNumber(tasks[task].cutoff)),
      ...monitorNames
        .map((name) => monitors[name].ranking)
        .map((ranking) => estimate(ranking.tasks[task], ranking.taskIntervals[task])),
    ]),
  };
}

/** Which run, under which settings and protocol. */
export function reportLines(report: Report): string[] {
  return [...provenanceLines(report, NAMED_TASKS), ...explainStatus(report.protocol)];
}

const MATCHED_TIMER =
  "Who alarms first is counted against a timer that may make as many false alarms in each task. It is not lead time.";

/** What the page says beside the figures, each sentence once, with the monitors that it concerns. */
function remarks(report: Report): string[] {
  const { monitorNames, monitors, settings, onsets } = report;
  const comparisons = comparisonsOf(report);
  const said = monitorNames.flatMap((name) => {
    const { ranking, versusTimer, alarms, lead } = monitors[name];
    const threshold = alarms.tasksWithoutThreshold > 0 ? alarms.reason : describeThreshold(alarms, settings);
    const rate = [alarms.rateReason, describeVerdict(alarms, settings.alpha)];
    const alone = versusTimer?.registered && isAdjusted(comparisons) ? NOT_ADJUSTED : null;
    return [ranking.reason, versusTimer?.reason, alone, threshold, ...rate, lead ? lead.reason : onsets.reason].flatMap(
      (text) => (text ? [{ text, name }] : []),
    );
  });
  const grouped = [...groupBy(said, ({ text }) => text)].map(([text, own]) =>
    own.length === monitorNames.length ? text : `${own.map(({ name }) => name).join(", ")}: ${text}`,
  );
  return [
    ...qualifyComparison(comparisons[0]),
    ...grouped,
    ...(hasTiming(report) && !hasLead(report) ? [MATCHED_TIMER] : []),
  ];
}

export const warnings = ({ notices }: Report): string[] =>
  notices.filter(({ level }) => level === "warning").map(({ message }) => `Warning: ${message}`);

const notes = (notices: ReportNotice[]): string[] =>
  notices.filter(({ level }) => level === "note").map(({ message }) => `Note: ${message}`);

/** What is left to say under the figures, where the answer in words came first. */
export const footnotes = (report: Report): string[] => [
  ...remarks(report),
  ...notes(report.notices.filter(({ code }) => code !== ANSWERS)),
];

/** What goes under a table that stands alone. */
export function tableNotes(report: Report, primaryTest: string | null): string[] {
  const primary = primaryTest ? [primaryTest] : [];
  return [...reportLines(report), ...primary, ...warnings(report), ...remarks(report), ...notes(report.notices)];
}
