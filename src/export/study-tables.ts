import { comparisonGrids, comparisonNotes } from "../study/comparison-grid";
import type { MethodComparison } from "../study/comparison-types";
import { asGrid, studyGrid } from "../study/grid";
import { studyNotes } from "../study/notes";
import type { Grid, GridCell, StudyTable, TableView } from "../study/table-types";
import { latexTables } from "./latex/tables";
import { latexParagraph } from "./latex/text";
import { comparisonCsv, studyCsv } from "./study-csv";
import { comparisonMethods, studyMethods } from "./study-methods";
import { escapeMarkdown, markdownLines, markdownParagraph, type TableFormat } from "./tables";

/** `methods` is a paragraph for a paper. */
export type StudyFormat = TableFormat | "methods" | "methods-latex";

export const headingText = ({ group, heading }: Grid["columns"][number]): string =>
  heading ? `${group}: ${heading}` : group;

function markdownCell({ text, interval, bold }: GridCell): string {
  return `${bold ? `**${escapeMarkdown(text)}**` : escapeMarkdown(text)}${interval ? ` (${escapeMarkdown(interval)})` : ""}`;
}

function markdownGrids(grids: Grid[], notes: string[]): string {
  const tables = grids.flatMap(({ caption, corner, columns, rows }) => [
    markdownParagraph(caption),
    markdownLines(
      [corner, ...columns.map(headingText)].map(escapeMarkdown),
      rows.map(({ name, cells }) => [escapeMarkdown(name), ...cells.map(markdownCell)]),
    ),
  ]);
  return `${[...tables, ...notes.map(markdownParagraph)].join("\n\n")}\n`;
}

const LAYOUTS = { markdown: markdownGrids, latex: latexTables };

/** CSV holds every figure and slice, whatever the view. */
export function formatStudy(table: StudyTable, view: TableView, format: StudyFormat): string {
  if (format === "csv") return studyCsv(table);
  if (format === "methods") return studyMethods(table, view);
  if (format === "methods-latex") return latexParagraph(studyMethods(table, view));
  return LAYOUTS[format]([asGrid(studyGrid(table, view), table)], studyNotes(table, view));
}

export function formatComparison(comparison: MethodComparison, byTask: boolean, format: StudyFormat): string {
  if (format === "csv") return comparisonCsv(comparison, byTask);
  if (format === "methods") return comparisonMethods(comparison);
  if (format === "methods-latex") return latexParagraph(comparisonMethods(comparison));
  return LAYOUTS[format](comparisonGrids(comparison, byTask), comparisonNotes(comparison));
}
