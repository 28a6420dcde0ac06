import { rankedClause } from "../report/provenance";
import type { Report } from "../report/report-types";
import {
  type Cell,
  type Heading,
  hasLead,
  hasTiming,
  headlineTable,
  type ReportTable,
  tableAsText,
  tableNotes,
  taskTable,
} from "../report/tables";
import { csvTable } from "./table-csv";

const LATEX_COMMANDS = new Map([
  ["\\", "\\textbackslash{}"],
  ["~", "\\textasciitilde{}"],
  ["^", "\\textasciicircum{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
  ["|", "\\textbar{}"],
  ["∞", "$\\infty$"],
  // Policies are named so, and pdfLaTeX stops at the letter.
  ["π", "$\\pi$"],
  // After \\ or a rule, these would be read as its argument.
  ["[", "{[}"],
  ["]", "{]}"],
  ["*", "{*}"],
]);

export function escapeLatex(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .replace(/[\\~^<>|∞π[\]*{}$&#_%]/g, (sign) => LATEX_COMMANDS.get(sign) ?? `\\${sign}`)
    .replace(/-(?=-)|[!?](?=`)/g, "$&{}")
    .replace(/"([^"]*)"/g, "{``}$1{''}");
}

/** Stacked lines let the table fit a page. `side` is the line that stays level with the row. */
function stacked(lines: string[], side: "t" | "b"): string {
  return lines.length > 1 ? `\\begin{tabular}[${side}]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines[0];
}

const latexHeading = (parts: Heading): string => stacked(parts.map(escapeLatex), "b");

const latexCell = ({ text, interval }: Cell): string =>
  stacked([escapeLatex(text), ...(interval ? [`{\\scriptsize (${escapeLatex(interval)})}`] : [])], "t");

function latexTable({ header, rows }: ReportTable, caption: string, notes: string[]): string {
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  return `${[
    "% Needs \\usepackage{booktabs}.",
    "\\begin{table*}",
    "\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}",
    `\\caption{${escapeLatex(caption)}}`,
    `\\begin{tabular}{@{}l${"r".repeat(header.length - 1)}@{}}`,
    "\\toprule",
    line(header.map(latexHeading)),
    "\\midrule",
    ...rows.map((row) => line(row.map(latexCell))),
    "\\bottomrule",
    "\\end{tabular}",
    `\\par\\smallskip\\parbox{\\linewidth}{\\scriptsize ${notes.map(escapeLatex).join("\n")}}`,
    "\\end{table*}",
  ].join("\n")}\n`;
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

export type TableFormat = "csv" | "markdown" | "latex";

/** A row for each monitor, or with `byTask` the rankings within each task. */
export function formatTable(report: Report, format: TableFormat, byTask: boolean, primaryTest: string | null): string {
  if (format === "csv") return csvTable(report, byTask);
  const table = byTask ? taskTable(report) : headlineTable(report);
  if (format === "markdown") return markdownTable(table, tableNotes(report, primaryTest));
  const measures = `Ranking within tasks${hasLead(report) ? ", false alarms and lead time" : hasTiming(report) ? ", false alarms and alarm timing" : " and false alarms"}`;
  const subject = byTask ? "AUC within each task" : measures;
  const caption = `${subject} on ${report.name} (${report.origin}), with 95% intervals${rankedClause(report)}.`;
  return latexTable(table, caption, tableNotes(report, primaryTest));
}
