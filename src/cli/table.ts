import { groupBy, sum } from "../basics/arrays";
import { formatStudy, type StudyFormat } from "../export/study-tables";
import { quote } from "../formats/refusal";
import { asGrid, studyGrid } from "../study/grid";
import { studyNotes } from "../study/notes";
import { studyTable } from "../study/table";
import { type Grid, type GridCell, MEASURES, type Measure } from "../study/table-types";
import { type Call, flagOf, formatOf, hasFlag, UsageError } from "./call";
import { loadStudy, settingsOfStudy } from "./read-study";
import { changesOf } from "./settings";
import { alignedTable, oneLine, print } from "./terminal";

export const FORMATS = ["text", "json", "csv", "markdown", "latex", "methods", "methods-latex"] as const;

/** A terminal has no bold that survives a pipe. */
const cellText = ({ text, interval, bold }: GridCell): string =>
  `${text}${bold ? "*" : ""}${interval ? ` (${interval})` : ""}`;

const WIDTH = 120;

/** Columns that pass the width go below the others, a heading's together. */
export function gridText({ caption, corner, columns, rows }: Grid): string {
  const widthOf = (at: number): number =>
    2 +
    Math.max(
      columns[at].group.length,
      columns[at].heading.length,
      ...rows.map(({ cells }) => cellText(cells[at]).length),
    );
  const room = WIDTH - Math.max(...rows.map(({ name }) => name.length));
  const blocks: number[][] = [[]];
  for (const group of groupBy(columns.keys(), (at) => columns[at].group).values()) {
    const last = blocks[blocks.length - 1];
    if (last.length > 0 && sum([...last, ...group], widthOf) > room) blocks.push(group);
    else last.push(...group);
  }
  const tables = blocks.map((own) => {
    const groups = own.map((at) => (columns[at].group === columns[at - 1]?.group ? "" : columns[at].group));
    const headings = own.some((at) => columns[at].heading) ? [["", ...own.map((at) => columns[at].heading)]] : [];
    const lines = rows.map(({ name, cells }) => [name, ...own.map((at) => cellText(cells[at]))]);
    return alignedTable({ header: [corner, ...groups], rows: [...headings, ...lines] });
  });
  return `${oneLine(caption)}\n${tables.join("\n\n")}`;
}

export async function table(call: Call): Promise<void> {
  const format = formatOf(call, FORMATS);
  const measure = (flagOf(call, "measure") ?? "ranking") as Measure;
  if (!MEASURES.includes(measure))
    throw new UsageError(`There is no measure ${quote(measure)}. Give ${MEASURES.join(", ")}.`);
  const study = await loadStudy(call.paths, { changes: changesOf(call), by: flagOf(call, "by") });
  const figures = studyTable(study, settingsOfStudy(study, call));
  const view = { measure, slices: !hasFlag(call, "whole") };
  if (format === "json") return print(JSON.stringify(figures, null, 2));
  if (format !== "text") return print(formatStudy(figures, view, format satisfies StudyFormat));
  const notes = studyNotes(figures, view).map((note) => oneLine(note.replace(/^Bold marks/, "* marks")));
  print(`${gridText(asGrid(studyGrid(figures, view), figures))}\n\n${notes.join("\n")}`);
}
