// How wide a table's columns are, in points, and which of them stand side by side.

import { sum } from "../../basics/arrays";
import { nameShortener } from "../../basics/short-names";
import type { Grid, GridCell } from "../../study/table-types";
import { packed, widthOf, withMinus, wordsOf, wrapped } from "./text";

export const GAP = 6;
export const WIDEST = { name: 90, heading: 72 };
/** A name of more letters would fill a page by itself. */
export const LONGEST_NAME = 120;

export const widest = (lines: string[]): number => Math.max(0, ...lines.map(widthOf));
const figureWidth = (text: string): number => widthOf(withMinus(text));
const cellWidth = ({ text, interval, bold }: GridCell): number =>
  Math.max(figureWidth(text) * (bold ? 1.16 : 1), interval ? 0.95 * figureWidth(`(${interval})`) : 0);

export interface Column {
  /** Into the grid's. */
  at: number;
  group: string;
  label: string;
  /** The label's lines. */
  heading: string[];
  width: number;
}

const widestWord = (text: string): number => Math.min(WIDEST.heading, widest(wordsOf(text)));

/** On two lines if the widest heading allows it, but no wider than that needs. */
function headingLines(label: string, least: number): string[] {
  let width = Math.max(least, widestWord(label));
  while (width < WIDEST.heading && wrapped(label, width).length > 2) width += GAP;
  return wrapped(label, width);
}

export function columnsOf({ columns, rows }: Grid): Column[] {
  const short = nameShortener(
    columns.flatMap(({ group, heading }) => [group, heading]),
    LONGEST_NAME,
  );
  return columns.map(({ group, heading }, at) => {
    const cells = rows.reduce((most, row) => Math.max(most, cellWidth(row.cells[at])), 0);
    const label = short(heading || group);
    const lines = headingLines(label, cells);
    // A column may come to stand alone under its group's heading.
    const own = heading ? short(group) : "";
    return {
      at,
      group: own,
      label,
      heading: lines,
      width: Math.max(cells, widest(lines), widestWord(own)) + GAP,
    };
  });
}

/** Puts headings on one line as far as there is room, those first that need the least. */
export function widened(columns: Column[], room: number): Column[] {
  const need = ({ label, width }: Column): number => Math.max(0, widthOf(label) + GAP - width);
  const chosen: Column[] = [];
  for (const column of columns.toSorted((a, b) => need(a) - need(b))) {
    if (spanOf(columns) + sum([...chosen, column], need) <= room) chosen.push(column);
  }
  return columns.map((column) =>
    chosen.includes(column) ? { ...column, heading: [column.label], width: column.width + need(column) } : column,
  );
}

/** Neighbours under one heading. */
export function groupsOf(columns: Column[]): Column[][] {
  const groups: Column[][] = [];
  for (const column of columns) {
    if (column.group !== "" && groups.at(-1)?.[0].group === column.group) groups.at(-1)?.push(column);
    else groups.push([column]);
  }
  return groups;
}

export const spanOf = (columns: Column[]): number => sum(columns, ({ width }) => width);

/** Columns that do not fit side by side go into blocks below one another, about equally wide. */
export function blocksOf(columns: Column[], room: number): Column[][] {
  const parts = groupsOf(columns).flatMap((group) =>
    spanOf(group) > room ? group.map((column) => [column]) : [group],
  );
  const within = (width: number): Column[][] =>
    packed(parts, (block) => spanOf(block.flat()) <= width).map((block) => block.flat());
  const { length } = within(room);
  let width = room;
  while (length > 1 && length < parts.length && within(width - GAP).length === length) width -= GAP;
  return within(width);
}
