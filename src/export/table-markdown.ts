import { type ReportTable, tableAsText } from "../report/tables";

/** Escapes what could open emphasis, code, a link, HTML, mathematics, a cell or a bare link. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replace(/[\\`*_[\]<>|&~$@]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

/** At the start of a line, a heading, a list or a rule could open too. */
function paragraph(text: string): string {
  return escapeMarkdown(text)
    .trim()
    .replace(/^[#+=-]|(?<=^\d+)[.)]/, "\\$&");
}

export function markdownTable(figures: ReportTable, notes: string[]): string {
  const { header, rows } = tableAsText(figures);
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = [
    line(header.map(escapeMarkdown)),
    line(header.map((_, column) => (column === 0 ? ":--" : "--:"))),
    ...rows.map((row) => line(row.map(escapeMarkdown))),
  ];
  return `${[table.join("\n"), ...notes.map(paragraph)].join("\n\n")}\n`;
}
