import { rankedClause } from "../report/provenance";
import type { Report } from "../report/report-types";
import { hasLead, headlineTable, tableNotes, taskTable } from "../report/tables";
import { csvTable } from "./table-csv";
import { latexTable } from "./table-latex";
import { markdownTable } from "./table-markdown";

export type TableFormat = "csv" | "markdown" | "latex";

/** A row for each monitor, or with `byTask` the rankings within each task. */
export function formatTable(report: Report, format: TableFormat, byTask: boolean, primaryTest: string | null): string {
  if (format === "csv") return csvTable(report, byTask);
  const table = byTask ? taskTable(report) : headlineTable(report);
  if (format === "markdown") return markdownTable(table, tableNotes(report, primaryTest));
  const measures = `Ranking within tasks${hasLead(report) ? ", false alarms and lead time" : " and false alarms"}`;
  const subject = byTask ? "AUC within each task" : measures;
  const caption = `${subject} on ${report.name} (${report.origin}), with 95% intervals${rankedClause(report)}.`;
  return latexTable(table, caption, tableNotes(report, primaryTest));
}
