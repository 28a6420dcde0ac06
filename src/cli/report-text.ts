import { caveats, hasLead, monitorColumns, monitorTable, reportLines, taskTable, warnings } from "../export/table";
import { describeWindow, formatPercent } from "../report/format";
import type { Report } from "../report/report-types";
import { alignedTable, oneLine } from "./terminal";

/** The three measures in a table each, narrow enough for a terminal. */
export function reportText(report: Report, byTask: boolean, primaryTest: string | null): string {
  const { settings, timeUnit, notices, protocol } = report;
  const column = monitorColumns(report);
  const section = (title: string, ...columns: Parameters<typeof monitorTable>[1]): string =>
    `${oneLine(title)}\n${alignedTable(monitorTable(report, columns))}`;
  const notes = notices.filter(({ level }) => level === "note").map(({ message }) => `Note: ${message}`);
  const { auc, versusTimer, pooled, threshold, falseAlarmRate, falseAlarms, caughtRate, caught } = column;
  const { medianLead, forecast, late, missed } = column;
  const leadTitle = `Lead time, at those thresholds${protocol.leadExploratory ? " (exploratory)" : ""}`;
  return [
    reportLines(report).map(oneLine).join("\n"),
    section(`Ranking within tasks, ${describeWindow(settings.window, timeUnit)}`, auc, versusTimer, pooled),
    byTask && `Ranking by task\n${alignedTable(taskTable(report))}`,
    section(
      `False alarms over whole episodes, against a target of ${formatPercent(settings.alpha)}`,
      ...[threshold, falseAlarmRate, falseAlarms, caughtRate, caught],
    ),
    hasLead(report) && section(leadTitle, medianLead, forecast, late, missed),
    primaryTest && oneLine(primaryTest),
    [...warnings(report), ...caveats(report), ...notes].map(oneLine).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
