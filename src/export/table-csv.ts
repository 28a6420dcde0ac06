import Papa from "papaparse";
import { targetOf } from "../report/format";
import { describeSettings } from "../report/provenance";
import type { Report } from "../report/report-types";
import { warnings } from "../report/tables";
import { FORMULA } from "./text";

export type Row = Record<string, string | number | boolean | null | undefined>;

/** Browsers and Node differ in the last bit of a logarithm, which would make one table two files. */
export const rounded = (value: number | null | undefined): number | null =>
  typeof value === "number" ? Number(value.toPrecision(10)) : null;

export function interval(name: string, ends: [number | null, number | null] | null | undefined): Row {
  return { [`${name}_low`]: rounded(ends?.[0]), [`${name}_high`]: rounded(ends?.[1]) };
}

function overall(report: Report, monitor: string): Row {
  const { counts, protocol } = report;
  const { ranking, ladder, versusTimer, alarms, lead, timing } = report.monitors[monitor];
  return {
    monitor,
    auc: ranking.auc,
    ...interval("auc", ranking.interval),
    compared_with: versusTimer && (versusTimer.againstChance ? "chance" : "timer"),
    versus_timer: versusTimer?.difference,
    ...interval("versus_timer", versusTimer?.interval),
    p_unadjusted: rounded(versusTimer?.p),
    p_holm: rounded(versusTimer?.pHolm),
    pooled_whole_auc: ladder.pooledWhole,
    threshold: alarms.constant === null ? null : Number(alarms.constant),
    threshold_rule: alarms.rule,
    in_sample: alarms.inSample,
    false_alarms: alarms.falseAlarms,
    false_alarms_of: alarms.successes,
    false_alarm_rate: alarms.falseAlarmRate,
    ...interval("false_alarm_rate", alarms.interval),
    target: targetOf(alarms, report.settings.alpha),
    against_target: alarms.verdict,
    caught: alarms.caught,
    caught_rate: alarms.caughtRate,
    ...interval("caught_rate", alarms.caughtInterval),
    timed_failures: timing?.failures,
    alarms_first: timing?.first,
    timer_first: timing?.timerFirst,
    p_sooner: rounded(timing?.pAdjusted),
    median_alarm: timing?.medianAlarm,
    timer_median_alarm: timing?.timerMedianAlarm,
    onsets: lead?.onsets,
    forecast: lead?.forecast,
    late: lead?.late,
    missed: lead?.missed,
    median_lead: lead?.median,
    ...interval("median_lead", lead?.medianInterval),
    lead_exploratory: protocol.leadExploratory,
    episodes: counts.episodes,
    clusters: counts.clusters,
    successes: counts.successes,
    failures: counts.failures,
    tasks: counts.tasks,
    ranked_tasks: counts.rankedTasks,
    task_names: report.taskNames.join("; "),
  };
}

function withinTask(report: Report, monitor: string, task: string): Row {
  const { ranking } = report.monitors[monitor];
  const { successes, failures, cutoff } = report.tasks[task];
  return {
    monitor,
    task,
    auc: ranking.tasks[task],
    ...interval("auc", ranking.taskIntervals[task]),
    episodes: successes + failures,
    successes,
    failures,
    cutoff,
  };
}

/** Figures in full precision, and blank where undefined. Every row says where it comes from, so rows can be mixed. */
export function reportRows(report: Report, byTask: boolean): Row[] {
  const { name, origin, streams, timeUnit, settings, protocol } = report;
  const about: Row = {
    warnings: warnings(report).join(" "),
    run: name,
    origin,
    streams: streams.join("; "),
    time_unit: timeUnit,
    settings: describeSettings(settings, report.hasSensors),
    protocol_status: protocol.status,
    declared_exclusions: protocol.exclusions.length,
    protocol_digest: protocol.digest,
  };
  return report.monitorNames.flatMap((monitor) => {
    const inProtocol = protocol.status === "unregistered" ? null : !protocol.unregisteredMonitors.includes(monitor);
    const figures = byTask
      ? report.taskNames.map((task) => withinTask(report, monitor, task))
      : [overall(report, monitor)];
    return figures.map((row) => ({ ...row, ...about, monitor_in_protocol: inProtocol }));
  });
}

export const csvTable = (report: Report, byTask: boolean): string => spreadsheetCsv(reportRows(report, byTask));

/** For reading only, unlike `csvText`: an apostrophe of the user's is left as it is. */
export function spreadsheetCsv(rows: Row[] | Row[string][][]): string {
  return `${Papa.unparse<unknown>(rows, { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
