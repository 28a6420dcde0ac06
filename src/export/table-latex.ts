import type { Cell, Heading, ReportTable } from "../report/tables";

const COMMANDS = new Map([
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

function escapeLatex(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .replace(/[\\~^<>|∞π[\]*{}$&#_%]/g, (sign) => COMMANDS.get(sign) ?? `\\${sign}`)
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

export function latexTable({ header, rows }: ReportTable, caption: string, notes: string[]): string {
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
