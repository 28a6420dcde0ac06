import { sum } from "../../basics/arrays";
import { nameShortener } from "../../basics/short-names";
import type { Grid, GridCell } from "../../study/table-types";
import {
  blocksOf,
  type Column,
  columnsOf,
  GAP,
  groupsOf,
  LONGEST_NAME,
  spanOf,
  WIDEST,
  widened,
  widest,
} from "./columns";
import { escapeLatex, latexProse, packed, widthOf, withMinus, wrapped } from "./text";

// Lengths are in points. The font's size is fixed, so that they hold in any document class.

/** Of 5.5 inches, the narrowest of the usual text widths, with a little to spare. */
const PAGE = 392;
const WIDEST_GAP = 16;
/** Lines of one float, which cannot break across pages. It fits a text height of 9 inches. */
const MOST_LINES = 64;
/** LaTeX stops if it holds more than 52 floats that have no page yet. */
const FLOATS_AT_ONCE = 16;

function stacked(lines: string[], side: "t" | "b", align: "l" | "c"): string {
  return lines.length > 1 ? `\\begin{tabular}[${side}]{@{}${align}@{}}${lines.join("\\\\")}\\end{tabular}` : lines[0];
}

const signed = (figures: string): string => escapeLatex(withMinus(figures)).replaceAll(" $\\pm$ ", "\\,$\\pm$\\,");

function latexCell({ text, interval, bold }: GridCell): string {
  const figure = bold ? `\\textbf{${signed(text)}}` : signed(text);
  return stacked([figure, ...(interval ? [`{\\fontsize{7}{8}\\selectfont(${signed(interval)})}`] : [])], "t", "c");
}

const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;

interface Block {
  text: string;
  lines: number;
}

/** The headings over groups of columns, with their rules. */
function groupLines(columns: Column[], gap: number): { texts: string[]; lines: number } {
  const groups = groupsOf(columns).map((own) => ({
    own,
    heading: own[0].group === "" ? [] : wrapped(own[0].group, spanOf(own) - GAP + (gap - GAP) * (own.length - 1)),
  }));
  const named = groups.filter(({ heading }) => heading.length > 0);
  if (named.length === 0) return { texts: [], lines: 0 };
  const cells = groups.map(({ own, heading }) =>
    heading.length > 0 ? `\\multicolumn{${own.length}}{c}{${stacked(heading.map(escapeLatex), "b", "c")}}` : "",
  );
  const rules = named.map(({ own }) => {
    const first = columns.indexOf(own[0]) + 2;
    return `\\cmidrule(lr){${first}-${first + own.length - 1}}`;
  });
  return {
    texts: [line(["", ...cells]), rules.join("")],
    lines: 0.6 + Math.max(...named.map(({ heading }) => heading.length)),
  };
}

/** A table that takes most of the width, or stands over others, is stretched to all of it, so that their rules align. */
function tabular(columns: Column[], gap: number, isStretched: boolean): [begin: string, end: string] {
  const format = `l${"c".repeat(columns.length)}@{}`;
  const separation = (width: number): string => `\\setlength{\\tabcolsep}{${Math.floor(width / 2)}pt}`;
  return isStretched || gap < WIDEST_GAP
    ? [`${separation(GAP)}\n\\begin{tabular*}{\\linewidth}{@{\\extracolsep{\\fill}}${format}}`, "\\end{tabular*}"]
    : [`${separation(gap)}\n\\begin{tabular}{@{}${format}}`, "\\end{tabular}"];
}

/** None has more than `mostLines`, unless a single row has. */
function blocks(grid: Grid, mostLines: number): Block[] {
  const short = nameShortener(
    grid.rows.map(({ name }) => name),
    LONGEST_NAME,
  );
  const namesIn = (width: number): string[][] => grid.rows.map(({ name }) => wrapped(short(name), width));
  const roomBeside = (names: string[][]): number =>
    PAGE - names.reduce((most, name) => Math.max(most, widest(name)), widthOf(grid.corner));
  const all = blocksOf(columnsOf(grid), roomBeside(namesIn(WIDEST.name)));
  return all.flatMap((narrow) => {
    // Spare room goes to the rows' names first, then to the headings, and then between the columns.
    const names = namesIn(PAGE - spanOf(narrow));
    const columns = widened(narrow, roomBeside(names));
    const gap = Math.min(WIDEST_GAP, GAP + Math.max(0, roomBeside(names) - spanOf(columns)) / columns.length);
    const groups = groupLines(columns, gap);
    const head = groups.lines + Math.max(...columns.map(({ heading }) => heading.length)) + 2.5;
    const lines = grid.rows.map(({ cells }, r) => ({
      text: line([stacked(names[r].map(escapeLatex), "t", "l"), ...columns.map(({ at }) => latexCell(cells[at]))]),
      lines: Math.max(names[r].length, columns.some(({ at }) => cells[at].interval) ? 2 : 1) + 0.32,
    }));
    const [begin, end] = tabular(columns, gap, all.length > 1);
    return paged(lines, mostLines - head).map((own) => ({
      lines: head + sum(own, ({ lines }) => lines),
      text: [
        begin,
        "\\toprule",
        ...groups.texts,
        line([escapeLatex(grid.corner), ...columns.map(({ heading }) => stacked(heading.map(escapeLatex), "b", "c"))]),
        "\\midrule",
        own.map(({ text }) => text).join("\\addlinespace[3pt]\n"),
        "\\bottomrule",
        `${end}\\par\\medskip`,
      ].join("\n"),
    }));
  });
}

/** In their order, as many on each page as it has lines for. */
const paged = (all: Block[], mostLines: number): Block[][] =>
  packed(all, (page) => sum(page, ({ lines }) => lines) <= mostLines);

const joined = (all: Block[]): Block => ({
  text: all.map(({ text }) => text).join("\n"),
  lines: sum(all, ({ lines }) => lines),
});

/** Notes that would pass a third of a page go on in another block. */
function noteBlocks(notes: string[]): Block[] {
  // Ragged lines of smaller type hold about as much as full ones of the table's.
  const words = notes
    .flatMap((note) => note.split(" "))
    .flatMap((word) => (widthOf(word) > PAGE ? wrapped(word, PAGE) : word))
    .map((text) => ({ text, lines: (0.85 * widthOf(`${text} `)) / PAGE }));
  return paged(words, MOST_LINES / 3).map((own) => ({
    text: `\\parbox{\\linewidth}{\\raggedright\\fontsize{7}{8}\\selectfont ${latexProse(own.map(({ text }) => text).join(" "))}}\\par`,
    lines: 1 + sum(own, ({ lines }) => lines),
  }));
}

function floats(grid: Grid, notes: string[]): string[] {
  // A caption is set at up to 11 points.
  const mostLines = MOST_LINES - 1.5 * Math.ceil((1.4 * widthOf(`Table 10: ${grid.caption} Continued.`)) / PAGE);
  const [tables, remarks] = [blocks(grid, mostLines), notes.length > 0 ? noteBlocks(notes) : []];
  // The notes stay under the last block if one page holds both.
  const last = paged([...tables.slice(-1), ...remarks], mostLines).map(joined);
  return paged([...tables.slice(0, -1), ...last], mostLines).map((own, page) =>
    [
      "\\begin{table*}",
      `\\centering${page > 0 ? "\\addtocounter{table}{-1}" : ""}`,
      `\\caption{${latexProse(grid.caption)}${page > 0 ? " Continued." : ""}}`,
      "\\smallskip\\fontsize{8}{9.5}\\selectfont",
      joined(own).text,
      "\\end{table*}",
    ].join("\n"),
  );
}

/**
 * Floats that fit a text width of 5.5 inches, however many columns and rows there are. The notes end the last. Unlike a
 * longtable, floats also work on a page of two columns.
 */
export function latexTables(grids: Grid[], notes: string[]): string {
  const all = grids
    .flatMap((grid, g) => floats(grid, g === grids.length - 1 ? notes : []))
    .map((float, f) => (f > 0 && f % FLOATS_AT_ONCE === 0 ? `\\clearpage\n${float}` : float));
  return `% Needs \\usepackage{booktabs}.\n${all.join("\n\n")}\n`;
}
