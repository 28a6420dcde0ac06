import { sum } from "../../basics/arrays";
import { clamp } from "../../basics/clamp";
import type { Chart, Row, Strip } from "../../charts/chart";
import { fitNames, fitText, type Ruler, wrapText } from "../../charts/fit-text";
import { type Plot, placeLabels, plotOf } from "../../charts/geometry";
import { layOut } from "../../charts/layout";
import { ticksApart, ticksOf } from "../../charts/scales";
import { headOf } from "./legend";
import { plotItems } from "./marks";
import { box, type Face, INK, type Item, LEADING, line, MUTED, rulerOf, type Scene, TYPE, text } from "./scene";

/** It holds half of the last tick's label. */
const RIGHT = 11;
const TICK = 2.5;
const TICK_SPACING = { x: 36, y: 22 };
const LARGEST_SQUARE = 252;
/** With its legend and caption, a plot of this height still fits a page. */
const TALLEST = 460;
const GRID = { stroke: "var(--grid)", width: 0.4 };
const AXIS = { stroke: "var(--edge)", width: 0.5 };
/** From the middle of a digit down to its baseline. */
const HALF_DIGIT = 2.5;

/** Of the area between the axes. A description gives it in the page's pixels. */
function heightOf({ y, height = 200 }: Chart, width: number): number {
  if (height === "square") return Math.min(width, LARGEST_SQUARE);
  if (!Array.isArray(y)) return Math.min(0.045 * height * Math.sqrt(width), 0.8 * width);
  return Math.max(LEADING * y.length, Math.min(height / 2, TALLEST));
}

const widest = (texts: Iterable<string>, ruler: Ruler): number => Math.max(0, ...Array.from(texts, ruler));

/** An axis's label on one line or two, parted between words if it can be. */
function linesOf(label: string, room: number, face: Face): string[] {
  const ruler = rulerOf(face, TYPE.label);
  if (ruler(label) <= room) return [label];
  const parted = Array.from(label.matchAll(/ /g), ({ index }) => [label.slice(0, index), label.slice(index + 1)]);
  return parted.findLast((lines) => widest(lines, ruler) <= room) ?? wrapText(label, room, ruler);
}

/** What stands left of the plot. */
interface Side {
  width: number;
  items(plot: Plot): Item[];
}

function rowsSide(rows: Row[], width: number, ruler: Ruler): Side {
  const figures = widest(
    rows.map(({ figure }) => figure),
    ruler,
  );
  const gap = figures > 0 ? 6 : 0;
  const room = 0.46 * width - figures - gap;
  const names = fitNames(
    rows.map(({ label }) => label),
    (name) => ruler(name) <= room,
  ).map((name) => fitText(name, room, ruler));
  const end = widest(names, ruler) + 1;
  return {
    width: Math.max(RIGHT, end + gap + figures + 6),
    items: ({ y, left, right }) =>
      rows.flatMap(({ figure }, i) => [
        line({ x: left, y: y(-i) }, { x: right, y: y(-i) }, GRID),
        text(names[i], end, y(-i) + HALF_DIGIT, { anchor: "end" }),
        text(figure, left - 6, y(-i) + HALF_DIGIT, { anchor: "end", color: MUTED }),
      ]),
  };
}

function axisSide(label: string, ticks: Map<number, string>, height: number, face: Face): Side {
  // The label may pass the plot's ends, where the ticks' labels and the legend leave room.
  const lines = linesOf(label, height + 16, face);
  const width = lines.length * LEADING + 4 + widest(ticks.values(), rulerOf(face, TYPE.small)) + TICK + 2;
  return {
    width,
    items: ({ y, left, right, top, bottom }) => [
      ...[...ticks].flatMap(([tick, own]) => [
        line({ x: left, y: y(tick) }, { x: right, y: y(tick) }, GRID),
        line({ x: left - TICK, y: y(tick) }, { x: left, y: y(tick) }, AXIS),
        text(own, left - TICK - 2, y(tick) + HALF_DIGIT, { anchor: "end", color: MUTED }),
      ]),
      line({ x: left, y: top }, { x: left, y: bottom }, AXIS),
      ...lines.map((own, i) =>
        text(own, left - width + 7 + i * LEADING, (top + bottom) / 2, {
          size: TYPE.label,
          anchor: "middle",
          upright: true,
        }),
      ),
    ],
  };
}

const STILL_GAP = 2;

/** Frames of a video, a row for each camera, with their times under them. */
function stripOf({ stills, aspects }: Strip, left: number, right: number, top: number, ruler: Ruler) {
  const width = (right - left + STILL_GAP) / stills.length - STILL_GAP;
  const topOf = (row: number): number => top + sum(aspects.slice(0, row), (aspect) => width / aspect + STILL_GAP);
  const bottom = topOf(aspects.length) - STILL_GAP;
  const items = stills.flatMap(({ time, event = "", color, images }, column): Item[] => {
    const x = left + column * (width + STILL_GAP);
    const style = { anchor: "middle", color: color ?? MUTED } as const;
    return [
      ...images.flatMap((jpeg, row): Item[] =>
        jpeg ? [{ kind: "image", jpeg, x, y: topOf(row), width, height: width / aspects[row] }] : [],
      ),
      ...(color ? [box({ x, y: top }, { x: x + width, y: bottom }, { stroke: color, width: 1 })] : []),
      text(fitText(time, width, ruler), x + width / 2, bottom + 8, style),
      text(fitText(event, width + 2 * RIGHT, ruler), x + width / 2, bottom + 16, style),
    ];
  });
  return { items, bottom: bottom + 18 };
}

export function chartScene(chart: Chart, simulated: boolean, width: number, face: Face): Scene {
  const { markers = [], strip } = chart;
  const ruler = rulerOf(face, TYPE.small);
  const layout = layOut(chart);
  const scales = {
    x: { ...chart.x, domain: layout.x },
    y: { ...(Array.isArray(chart.y) ? {} : chart.y), domain: layout.y },
  };
  const isSquare = chart.height === "square";
  // The side's width is not known yet, but differs little from chart to chart.
  const guess = heightOf(chart, width - 42);
  const side = Array.isArray(chart.y)
    ? rowsSide(chart.y, width, ruler)
    : axisSide(chart.y.label, ticksOf(scales.y, guess, isSquare ? TICK_SPACING.x : TICK_SPACING.y), guess, face);
  const room = width - side.width - RIGHT;
  const height = isSquare ? heightOf(chart, room) : guess;
  const left = side.width + (isSquare ? (room - height) / 2 : 0);
  const right = left + (isSquare ? height : room);

  const head = headOf(layout.legend, simulated, [Array.isArray(chart.y) ? 1 : left, width - 1], face);
  const stills = strip ? stripOf(strip, left, right, head.bottom + 2, ruler) : { items: [], bottom: head.bottom };
  const isLabelled = markers.some((marker) => marker.kind === "upright" && marker.label && marker.at != null);
  const top = stills.bottom + (isLabelled ? 14 : 8);
  const bottom = top + height;
  const plot = plotOf(scales, { left, right, top, bottom });

  const ticks = ticksApart(scales.x, right - left, TICK_SPACING.x, (label) => ruler(label) + 4);
  const centred = (at: number, half: number): number => clamp(at, [half, width - half]);
  const xLabel = linesOf(chart.x.label, width - 2, face);
  const labels = placeLabels(markers, plot, (label) => ruler(label) + 5, [0, width]);
  return {
    width,
    height: bottom + 15 + xLabel.length * LEADING,
    items: [
      ...head.items,
      ...stills.items,
      ...[...ticks].flatMap(([tick, label]) => [
        line({ x: plot.x(tick), y: top }, { x: plot.x(tick), y: bottom }, GRID),
        line({ x: plot.x(tick), y: bottom }, { x: plot.x(tick), y: bottom + TICK }, AXIS),
        text(label, centred(plot.x(tick), ruler(label) / 2), bottom + 10, { anchor: "middle", color: MUTED }),
      ]),
      ...side.items(plot),
      line({ x: left, y: bottom }, { x: right, y: bottom }, AXIS),
      ...xLabel.map((own, i) =>
        text(own, centred((left + right) / 2, (TYPE.label * face.width(own)) / 2), bottom + 21 + i * LEADING, {
          size: TYPE.label,
          anchor: "middle",
        }),
      ),
      ...plotItems(chart, plot),
      ...[...labels].flatMap(([{ color = INK }, { text: label, at, centre }]) => [
        line({ x: at, y: top }, { x: centre, y: top - 4 }, { stroke: color, width: 0.4 }),
        text(label, centre, top - 6, { anchor: "middle", color }),
      ]),
      ...(strip?.stills ?? []).map(({ at, color = MUTED }) =>
        line({ x: plot.x(at), y: top }, { x: plot.x(at), y: top + 3 }, { stroke: color, width: 0.8 }),
      ),
    ],
  };
}
