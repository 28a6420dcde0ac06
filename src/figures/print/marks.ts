// What is printed between a chart's axes.

import { type Chart, isSet, type Marker, type Series } from "../../charts/chart";
import { SHAPES, type Style } from "../../charts/colors";
import { type Mark, type Plot, type Point, placeMarker, placeSeries } from "../../charts/geometry";
import { box, INK, type Item, line, type Paint } from "./scene";

/** Points to a pixel of the page's marks. Those of a series may be hundreds, and are smaller. */
const MARK_SCALE = 0.55;
const DOT_SCALE = 0.42;
const DASH: [number, number] = [3, 2];
/** Sets a marker off from the line that it lies on. */
const HALO = { stroke: "var(--surface)", width: 0.4 };
/** Under a dot of a printer at 600 to the inch. */
const FINEST = 0.05;

export function markOf({ x, y, shape }: Mark, color: string, paint: Paint = {}, scale = MARK_SCALE): Item {
  const own = SHAPES[shape];
  const painted = shape === "cross" ? { stroke: color, width: 0.8, opacity: paint.opacity } : { fill: color, ...paint };
  if (typeof own === "number") return { kind: "circle", x, y, radius: own * scale, ...painted };
  const cornersOf = (values: number[]): Point[] =>
    values.flatMap((dx, i) => (i % 2 === 0 ? { x: x + dx * scale, y: y + values[i + 1] * scale } : []));
  return { kind: "lines", lines: own.map(cornersOf), closed: shape !== "cross", ...painted };
}

export function strokeOf({ color, dashed, thin }: Style): Paint {
  return { stroke: color, width: thin ? 0.5 : dashed ? 0.9 : 1.2, dash: dashed ? DASH : undefined };
}

/** Leaves out a point that lies on the one before it, or between its neighbours on a level or an upright line. */
function simplified(points: Point[]): Point[] {
  const kept = [points[0]];
  for (const point of points.slice(1)) {
    const [before, last] = [kept.at(-2), kept[kept.length - 1]];
    if (Math.abs(point.x - last.x) + Math.abs(point.y - last.y) < FINEST) continue;
    const runsOn = (along: keyof Point, across: keyof Point): boolean =>
      before?.[across] === last[across] &&
      last[across] === point[across] &&
      (last[along] - before[along]) * (point[along] - last[along]) > 0;
    if (runsOn("x", "y") || runsOn("y", "x")) kept.pop();
    kept.push(point);
  }
  // With round caps, a value between two gaps shows as a dot.
  return kept.length > 1 ? kept : [kept[0], kept[0]];
}

/** The stretches between gaps. */
function stretchesOf(points: Point[], stepped: boolean): Point[][] {
  const stretches: Point[][] = [[]];
  for (const point of points) {
    const own = stretches[stretches.length - 1];
    if (!isSet(point.x + point.y)) stretches.push([]);
    else if (stepped && own.length > 0) own.push({ x: point.x, y: own[own.length - 1].y }, point);
    else own.push(point);
  }
  return stretches.filter(({ length }) => length > 0).map(simplified);
}

function seriesItems(series: Series, plot: Plot): Item[] {
  const { draw, color, pale } = series;
  const { points, band, dots, arrows } = placeSeries(series, plot);
  const stretches = (own: Point[]): Point[][] => stretchesOf(own, draw === "steps" || draw === "bars");
  const area = (lines: Point[][], opacity: number): Item => ({
    kind: "lines",
    lines,
    closed: true,
    fill: color,
    opacity,
  });
  const opacity = pale ? 0.4 : undefined;
  const items: Item[] = [];
  if (band) {
    const lows = stretches(band.low);
    const outlines = stretches(band.high).map((high, i) => [...high, ...(lows[i] ?? []).toReversed()]);
    items.push(area(outlines, 0.14));
  }
  const lines = draw === "dots" ? [] : stretches(points);
  if (draw === "bars") items.push(area(lines, 0.22));
  // Each trace is painted by itself, so that many on top of each other come out darker than one.
  for (const own of draw === "traces" ? lines.map((one) => [one]) : [lines]) {
    items.push({ kind: "lines", lines: own, ...strokeOf(series), opacity });
  }
  return [
    ...items,
    ...dots.map((dot) => markOf(dot, color, { opacity: 0.65 }, DOT_SCALE)),
    ...arrows.map((arrow) => markOf(arrow, color, { opacity })),
  ];
}

function markerItems(marker: Marker, plot: Plot): Item[] {
  const { color = INK, dashed } = marker;
  const placed = placeMarker(marker, plot);
  if (!placed) return [];
  if (placed.kind === "dot") return [markOf(placed, color, placed.shape === "dot" ? {} : HALO)];
  const { from, to } = placed;
  if (placed.kind === "rule") {
    return [line(from, to, { ...strokeOf({ color, dashed }), width: 0.6, opacity: placed.isOff ? 0.3 : undefined })];
  }
  return placed.kind === "span"
    ? [box(from, to, { fill: marker.color ?? "var(--timer)", opacity: 0.12 })]
    : [line(from, to, { stroke: "var(--edge)", width: 0.5, dash: [0.5, 1.5] })];
}

/** In the page's order: traces, then rules, then the other series with the first on top, then dots. */
export function plotItems({ series, markers = [] }: Pick<Chart, "series" | "markers">, plot: Plot): Item[] {
  const drawn = (traces: boolean): Item[] =>
    series.toReversed().flatMap((one) => ((one.draw === "traces") === traces ? seriesItems(one, plot) : []));
  const marked = (dots: boolean): Item[] =>
    markers.flatMap((marker) => ((marker.kind === "dot") === dots ? markerItems(marker, plot) : []));
  return [...drawn(true), ...marked(false), ...drawn(false), ...marked(true)].filter(
    (item) => item.kind !== "lines" || item.lines.length > 0,
  );
}
