import type { Report } from "../report/report-types";
import { headlineTable, tableNotes, taskTable } from "./table";
import { csvTable } from "./table-csv";
import { latexTable } from "./table-latex";
import { markdownTable } from "./table-markdown";

export type TableFormat = "csv" | "markdown" | "latex";

/** A row for each monitor, or with `byTask` the rankings within each task. */
export function formatTable(report: Report, format: TableFormat, byTask: boolean): string {
  if (format === "csv") return csvTable(report, byTask);
  const table = byTask ? taskTable(report) : headlineTable(report);
  if (format === "markdown") return markdownTable(table, tableNotes(report));
  const subject = byTask ? "AUC within each task" : "Ranking within tasks, false alarms and lead time";
  const caption = `${subject} on ${report.name} (${report.origin}), with 95% intervals.`;
  return latexTable(table, caption, tableNotes(report));
}
