import type { ChartGrid } from "../../charts/chart";
import { fitText, headingsOf } from "../../charts/fit-text";
import { plotOf } from "../../charts/geometry";
import { SHARES } from "../../charts/kinds";
import { headOf } from "./legend";
import { plotItems } from "./marks";
import { box, type Face, type Item, MUTED, rulerOf, type Scene, TYPE, text } from "./scene";

const COLUMNS = { fewest: 4, most: 5 };
/** Around a square, and of the axes' labels and a heading's line. */
const CELL = { left: 8, right: 3, top: 15, bottom: 11, label: 12, line: 8 };
const UNIT = { domain: SHARES };

export function gridScene(grid: ChartGrid, simulated: boolean, width: number, face: Face): Scene {
  const { panels } = grid;
  const ruler = rulerOf(face, TYPE.small);
  const rows = Math.ceil(panels.length / COLUMNS.most);
  const columns = Math.ceil(panels.length / rows);
  const pitch = (width - CELL.label) / Math.max(columns, COLUMNS.fewest);
  const side = pitch - CELL.left - CELL.right;
  const start = (width - CELL.label - columns * pitch) / 2;
  const headings = headingsOf(panels, grid.among, side + CELL.right, ruler);
  const above = CELL.top + CELL.line * (headings.some(([, second]) => second) ? 2 : 1);
  const head = headOf(grid.legend, simulated, [start + CELL.label + CELL.left, width - 1], face);
  const rowHeight = above + side + CELL.bottom;
  const end = head.bottom + rows * rowHeight;

  const form = panels[0].notes.findIndex((_, at) =>
    panels.every(({ figure, notes }) => ruler(`${figure} ${notes[at]}`) <= side),
  );

  const cells = panels.flatMap((panel, i): Item[] => {
    const left = start + CELL.label + (i % columns) * pitch + CELL.left;
    const top = head.bottom + Math.floor(i / columns) * rowHeight + above;
    const [right, bottom] = [left + side, top + side];
    const muted = { anchor: "end", color: MUTED } as const;
    return [
      ...headings[i].map((own, row) => text(own, left, top - above + CELL.top - 4 + row * CELL.line)),
      text(fitText(panel.figure, side, ruler), left, top - 3.5),
      text(panel.notes[form] ?? "", right, top - 3.5, muted),
      text("0", left - 2, bottom + 7, muted),
      text("1", left - 2, top + 5, muted),
      text("1", right, bottom + 7, muted),
      box({ x: left, y: top }, { x: right, y: bottom }, { stroke: "var(--line)", width: 0.5 }),
      ...plotItems(panel, plotOf({ x: UNIT, y: UNIT }, { left, right, top, bottom })),
    ];
  });
  const label = { size: TYPE.label, anchor: "middle" } as const;
  return {
    width,
    height: end + CELL.label,
    items: [
      ...head.items,
      ...cells,
      text(grid.x.label, (width + CELL.label + CELL.left) / 2, end + 9, label),
      text(grid.y.label, start + 7, (head.bottom + above + end - CELL.bottom) / 2, { ...label, upright: true }),
    ],
  };
}
