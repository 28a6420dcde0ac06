import { sum } from "../basics/arrays";
import type { Grid, GridCell } from "../study/table-types";
import { escapeLatex } from "./tables";

// Lengths are in points. The font's size is fixed, so that they hold in any document class.

/** Of 5.5 inches, the narrowest of the usual text widths, with a little to spare. */
const PAGE = 392;
const GAP = 6;
const WIDEST_GAP = 16;
const WIDEST = { name: 96, heading: 72, group: 110 };
/** Lines of one float, which cannot break across pages. */
const MOST_LINES = 62;
const LINE_LETTERS = 105;

const WIDTHS: [RegExp, number][] = [
  [/[ il.,:;'!|]/, 2.4],
  [/[fjrst()[\]-]/, 3.4],
  [/[\da-lno-vx-z/†_]/, 4.3],
  [/[mwA-LN-VX-Z]/, 7.1],
];

/** No less than Computer Modern takes at 8 points, which is wider than Times. */
function widthOf(text: string): number {
  return (
    sum([...text], (letter) => WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 8.8) +
    0.2 * text.replace(/[^bdhknpquvxy]/g, "").length
  );
}

/** Breaks after a space or a separator, and within a word only where it is too long for a line. */
function wrapped(text: string, width: number): string[] {
  const pieces = text.split(/(?<=[ _/,-])/).flatMap((word) => (widthOf(word) > width ? [...word] : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (widthOf((lines[lines.length - 1] + piece).trimEnd()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

const widest = (lines: string[]): number => Math.max(0, ...lines.map(widthOf));
const cellWidth = ({ text, interval, bold }: GridCell): number =>
  Math.max(widthOf(text) * (bold ? 1.16 : 1), interval ? 0.95 * widthOf(`(${interval})`) : 0);

interface Column {
  /** Into the grid's. */
  at: number;
  group: string;
  heading: string[];
  width: number;
}

function columnsOf({ columns, rows }: Grid): Column[] {
  return columns.map(({ group, heading }, at) => {
    const cells = Math.max(...rows.map((row) => cellWidth(row.cells[at])));
    const label = heading || group;
    const words = Math.min(WIDEST.heading, widest(label.split(/(?<=[ _/,-])/)));
    const lines = wrapped(label, Math.max(cells, words, Math.min(WIDEST.heading, widthOf(label) / 2)));
    return { at, group: heading ? group : "", heading: lines, width: Math.max(cells, widest(lines)) + GAP };
  });
}

/** Neighbours under one heading. */
function groupsOf(columns: Column[]): Column[][] {
  const groups: Column[][] = [];
  for (const column of columns) {
    if (column.group !== "" && groups.at(-1)?.[0].group === column.group) groups.at(-1)?.push(column);
    else groups.push([column]);
  }
  return groups;
}

const spanOf = (columns: Column[]): number => sum(columns, ({ width }) => width);

/** Columns that do not fit side by side go into blocks below one another, about equally wide. */
function blocksOf(columns: Column[], room: number): Column[][] {
  const parts = groupsOf(columns).flatMap((group) =>
    spanOf(group) > room ? group.map((column) => [column]) : [group],
  );
  const packed = (width: number): Column[][] => {
    const blocks: Column[][] = [[]];
    for (const part of parts) {
      const last = blocks[blocks.length - 1];
      if (last.length > 0 && spanOf([...last, ...part]) > width) blocks.push([...part]);
      else last.push(...part);
    }
    return blocks;
  };
  const { length } = packed(room);
  let width = room;
  while (length > 1 && length < parts.length && packed(width - GAP).length === length) width -= GAP;
  return packed(width);
}

const escaped = (text: string): string =>
  escapeLatex(text).replaceAll(" ± ", "\\,$\\pm$\\,").replaceAll("±", "$\\pm$").replaceAll("†", "$^\\dagger$");

function stacked(lines: string[], side: "t" | "b", align: "l" | "c"): string {
  return lines.length > 1 ? `\\begin{tabular}[${side}]{@{}${align}@{}}${lines.join("\\\\")}\\end{tabular}` : lines[0];
}

const signed = (figures: string): string => escaped(figures).replace(/(?<=^| )-(?=\d)/g, () => "$-$");

function latexCell({ text, interval, bold }: GridCell): string {
  const figure = bold ? `\\textbf{${signed(text)}}` : signed(text);
  return stacked([figure, ...(interval ? [`{\\fontsize{7}{8}\\selectfont(${signed(interval)})}`] : [])], "t", "c");
}

const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;

interface Block {
  text: string;
  lines: number;
}

function groupLines(columns: Column[]): string[] {
  const groups = groupsOf(columns);
  if (groups.every(([{ group }]) => group === "")) return [];
  const heading = (own: Column[]): string =>
    stacked(wrapped(own[0].group, Math.min(2 * WIDEST.group, spanOf(own) - GAP)).map(escaped), "b", "c");
  const rule = (own: Column[]): string =>
    `\\cmidrule(lr){${columns.indexOf(own[0]) + 2}-${columns.indexOf(own[0]) + own.length + 1}}`;
  return [
    line(["", ...groups.map((own) => (own[0].group === "" ? "" : `\\multicolumn{${own.length}}{c}{${heading(own)}}`))]),
    groups
      .filter(([{ group }]) => group !== "")
      .map(rule)
      .join(""),
  ];
}

function blocks(grid: Grid): Block[] {
  const rows = grid.rows.map(({ name, cells }) => {
    const lines = wrapped(name, WIDEST.name);
    return { name: lines, cells, height: Math.max(lines.length, cells.some(({ interval }) => interval) ? 2 : 1) + 0.2 };
  });
  const pages: (typeof rows)[] = [[]];
  for (const row of rows) {
    if (sum([...pages[pages.length - 1], row], ({ height }) => height) > MOST_LINES - 12) pages.push([]);
    pages[pages.length - 1].push(row);
  }
  const room = PAGE - widest([grid.corner, ...rows.flatMap(({ name }) => name)]);
  return blocksOf(columnsOf(grid), room).flatMap((columns) =>
    pages.map((own) => ({
      lines: sum(own, ({ height }) => height) + Math.max(...columns.map(({ heading }) => heading.length)) + 4,
      text: [
        `\\setlength{\\tabcolsep}{${Math.floor(Math.min(WIDEST_GAP, GAP + Math.max(0, room - spanOf(columns)) / columns.length) / 2)}pt}`,
        `\\begin{tabular}{@{}l${"c".repeat(columns.length)}@{}}`,
        "\\toprule",
        ...groupLines(columns),
        line([escaped(grid.corner), ...columns.map(({ heading }) => stacked(heading.map(escaped), "b", "c"))]),
        "\\midrule",
        own
          .map(({ name, cells }) =>
            line([stacked(name.map(escaped), "t", "l"), ...columns.map(({ at }) => latexCell(cells[at]))]),
          )
          .join("\\addlinespace[2pt]\n"),
        "\\bottomrule",
        "\\end{tabular}\\par\\smallskip",
      ].join("\n"),
    })),
  );
}

/** A long path has no space to break at. */
function prose(text: string): string {
  const breakable = (word: string): string => (word.match(/.{1,12}/gu) ?? []).map(escaped).join("\\allowbreak{}");
  return text
    .split(/(\S{30,})/u)
    .map((part, i) => (i % 2 === 0 ? escaped(part) : breakable(part)))
    .join("");
}

function notesBlock(notes: string[]): Block {
  const text = `\\parbox{\\linewidth}{\\raggedright\\fontsize{7}{8}\\selectfont ${notes.map(prose).join("\n")}}`;
  return { text, lines: (0.85 * notes.join(" ").length) / LINE_LETTERS };
}

function floats(caption: string, all: Block[]): string[] {
  const pages: Block[][] = [[]];
  for (const block of all) {
    const last = pages[pages.length - 1];
    if (last.length > 0 && sum([...last, block], ({ lines }) => lines) > MOST_LINES) pages.push([block]);
    else last.push(block);
  }
  return pages.map((own, page) =>
    [
      "\\begin{table*}",
      `\\centering${page > 0 ? "\\addtocounter{table}{-1}" : ""}`,
      `\\caption{${prose(caption)}${page > 0 ? " Continued." : ""}}`,
      "\\smallskip\\fontsize{8}{9.5}\\selectfont",
      ...own.map(({ text }) => text),
      "\\end{table*}",
    ].join("\n"),
  );
}

/** Floats that fit a text width of 5.5 inches, however many columns and rows there are. The notes end the last. */
export function latexGrids(grids: Grid[], notes: string[]): string {
  const all = grids.flatMap((grid, g) =>
    floats(grid.caption, [...blocks(grid), ...(g === grids.length - 1 ? [notesBlock(notes)] : [])]),
  );
  return `% Needs \\usepackage{booktabs}.\n${all.join("\n\n")}\n`;
}
