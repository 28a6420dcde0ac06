import type { LegendItem } from "../../charts/chart";
import { fitNames, wrapText } from "../../charts/fit-text";
import { markOf, strokeOf } from "./marks";
import { type Face, type Item, LEADING, line, rulerOf, TYPE, text } from "./scene";

const SWATCH = { line: 14, shape: 6, gap: 3 };
const GAP = 9;
const BASELINE = 7;

/** What stands over a figure, from `left` to `right`: that its data is simulated, if so, and the legend. */
export function headOf(
  legend: LegendItem[],
  simulated: boolean,
  [left, right]: [number, number],
  face: Face,
): { items: Item[]; bottom: number } {
  const ruler = rulerOf(face, TYPE.small);
  const room = right - left - SWATCH.line - SWATCH.gap;
  const wrap = (label: string): string[] => wrapText(label, room, ruler).filter(Boolean);
  const labels = fitNames(
    legend.map(({ label }) => label),
    (label) => wrap(label).join("") === label,
  );
  const items: Item[] = simulated ? [text("Simulated data", left, BASELINE, { color: "var(--warning)" })] : [];
  let top = simulated ? LEADING + 1 : 0;
  let [x, bottom] = [left, top];
  for (const [i, item] of legend.entries()) {
    const lines = wrap(labels[i]);
    const swatch = item.shape ? SWATCH.shape : SWATCH.line;
    const width = swatch + SWATCH.gap + Math.max(0, ...lines.map(ruler));
    if (x > left && x + width > right) [x, top] = [left, bottom];
    const y = top + BASELINE - 2.4;
    items.push(
      item.shape
        ? markOf({ x: x + swatch / 2, y, shape: item.shape }, item.color)
        : line({ x: x + 0.6, y }, { x: x + swatch - 0.4, y }, strokeOf(item)),
      ...lines.map((own, row) => text(own, x + swatch + SWATCH.gap, top + BASELINE + row * LEADING)),
    );
    [x, bottom] = [x + width + GAP, Math.max(bottom, top + lines.length * LEADING + 1)];
  }
  return { items, bottom };
}
