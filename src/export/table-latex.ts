import type { TextTable } from "./table";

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

/** An interval goes under its figure, so that the table fits a page. */
function figureCell(text: string): string {
  const [, figure, interval] = /^(.+) (\(.+\))$/.exec(text) ?? [];
  if (!interval) return escapeLatex(text);
  return `\\begin{tabular}[t]{@{}r@{}}${escapeLatex(figure)}\\\\{\\scriptsize ${escapeLatex(interval)}}\\end{tabular}`;
}

/** A long heading takes two lines, for the same reason. */
function headingCell(text: string): string {
  const [, first, second] = /^(.{3,}?) (.{4,})$/.exec(text.length > 10 ? text : "") ?? [];
  if (!second) return escapeLatex(text);
  return `\\begin{tabular}[b]{@{}r@{}}${escapeLatex(first)}\\\\${escapeLatex(second)}\\end{tabular}`;
}

export function latexTable({ header, rows }: TextTable, caption: string, notes: string[]): string {
  const line = ([name, ...figures]: string[], cell = figureCell): string =>
    `${[escapeLatex(name), ...figures.map(cell)].join(" & ")} \\\\`;
  return `${[
    "% Needs \\usepackage{booktabs}.",
    "\\begin{table*}",
    "\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}",
    `\\caption{${escapeLatex(caption)}}`,
    `\\begin{tabular}{@{}l${"r".repeat(header.length - 1)}@{}}`,
    "\\toprule",
    line(header, headingCell),
    "\\midrule",
    ...rows.map((row) => line(row)),
    "\\bottomrule",
    "\\end{tabular}",
    `\\par\\smallskip\\parbox{\\linewidth}{\\scriptsize ${notes.map(escapeLatex).join("\n")}}`,
    "\\end{table*}",
  ].join("\n")}\n`;
}
