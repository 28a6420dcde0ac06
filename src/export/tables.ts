import { rankedClause } from "../report/provenance";
import type { Report } from "../report/report-types";
import {
  hasLead,
  hasTiming,
  headlineTable,
  type ReportTable,
  tableAsText,
  tableNotes,
  taskTable,
} from "../report/tables";
import type { Grid } from "../study/table-types";
import { latexTables } from "./latex/tables";
import { csvTable } from "./table-csv";

function gridOf({ header, rows, groups }: ReportTable, caption: string): Grid {
  const [corner, ...columns] = header.map((parts, at) => {
    // A heading breaks before its brackets, not inside them.
    const text = parts.map((part, i) => (i > 0 ? part.replaceAll(" ", "\u00a0") : part)).join(" ");
    return groups?.[at] ? { group: groups[at], heading: text } : { group: text, heading: "" };
  });
  return { caption, corner: corner.group, columns, rows: rows.map(([{ text }, ...cells]) => ({ name: text, cells })) };
}

/** Escapes what could open emphasis, code, a link, HTML, mathematics, a cell or a bare link. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replace(/[\\`*_[\]<>|&~$@]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

/** At the start of a line, a heading, a list or a rule could open too. */
export function markdownParagraph(text: string): string {
  return escapeMarkdown(text)
    .trim()
    .replace(/^[#+=-]|(?<=^\d+)[.)]/, "\\$&");
}

/** The cells are escaped already. */
export function markdownLines(header: string[], rows: string[][]): string {
  const lines = [header, header.map((_, column) => (column === 0 ? ":--" : "--:")), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function markdownTable(figures: ReportTable, notes: string[]): string {
  const { header, rows } = tableAsText(figures);
  const table = markdownLines(
    header.map(escapeMarkdown),
    rows.map((row) => row.map(escapeMarkdown)),
  );
  return `${[table, ...notes.map(markdownParagraph)].join("\n\n")}\n`;
}

/** With the monitors' columns under one heading, so that they stay side by side. */
function tasksGrouped(report: Report): ReportTable {
  const table = taskTable(report);
  const first = table.header.length - report.monitorNames.length;
  return { ...table, groups: table.header.map((_, at) => (at < first ? "" : "AUC")) };
}

export type TableFormat = "csv" | "markdown" | "latex";

/** A row for each monitor, or with `byTask` the rankings within each task. */
export function formatTable(report: Report, format: TableFormat, byTask: boolean, primaryTest: string | null): string {
  if (format === "csv") return csvTable(report, byTask);
  const table = byTask ? tasksGrouped(report) : headlineTable(report);
  if (format === "markdown") return markdownTable(table, tableNotes(report, primaryTest));
  const measures = `Ranking within tasks${hasLead(report) ? ", false alarms and lead time" : hasTiming(report) ? ", false alarms and alarm timing" : " and false alarms"}`;
  const subject = byTask ? "AUC within each task" : measures;
  const caption = `${subject} on ${report.name} (${report.origin}), with 95% intervals${rankedClause(report)}.`;
  return latexTables([gridOf(table, caption)], tableNotes(report, primaryTest));
}
