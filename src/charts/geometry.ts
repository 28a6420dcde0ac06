// Where a chart's series and markers lie between its axes. The page and the printed figure both paint from this.

import { indicesWhere, pointsToDraw } from "../basics/arrays";
import { type Domain, isSet, type Marker, type Series, type Values } from "./chart";
import type { Shape } from "./colors";
import type { Ruler } from "./fit-text";
import { arrowFor, spreadLabels } from "./layout";
import { type Scale, scaleOf } from "./scales";

export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
}

/** From data to places. What lies beyond an axis lands on its edge. */
export function plotOf(axes: { x: Scale; y: Scale }, area: Area) {
  const x = scaleOf(axes.x, [area.left, area.right]).clamp(true);
  const y = scaleOf(axes.y, [area.bottom, area.top]).clamp(true);
  return { x, y, xDomain: axes.x.domain, yDomain: axes.y.domain, ...area };
}

export type Plot = ReturnType<typeof plotOf>;

export const drawnPoints = ({ y, draw }: Pick<Series, "y" | "draw">): number[] =>
  draw === "dots" || draw === "traces" ? Array.from(y, (_, i) => i) : pointsToDraw(y);

export type Mark = Point & { shape: Shape };

export interface PlacedSeries {
  /** NaN is a gap. */
  points: Point[];
  band: { low: Point[]; high: Point[] } | null;
  /** Of a series of dots, those on the chart. */
  dots: Mark[];
  /** At the edges, for what is off the chart. */
  arrows: Mark[];
}

export function placeSeries(series: Series, plot: Plot): PlacedSeries {
  const { x, y, low, high, draw, shape = "dot" } = series;
  const isBeside = (i: number): boolean => arrowFor("x", x[i], plot.xDomain) !== null;
  // A line ends where it leaves the chart sideways, rather than run on along the edge.
  const kept = drawnPoints(series).filter(
    (i, at, all) => draw === "dots" || !(isBeside(i) && isBeside(all[at - 1] ?? i) && isBeside(all[at + 1] ?? i)),
  );
  const pointsOf = (values: Values): Point[] =>
    kept.map((i) => ({
      x: plot.x(x[i] ?? Number.NaN) ?? Number.NaN,
      y: plot.y(values[i] ?? Number.NaN) ?? Number.NaN,
    }));
  const points = pointsOf(y);
  const arrows = kept
    .map((i) => arrowFor("y", y[i], plot.yDomain) ?? arrowFor("x", x[i], plot.xDomain))
    .map((arrow, at, all) => (draw === "traces" && all[at - 1] ? null : arrow));
  const marks = (shapes: (Shape | null)[]): Mark[] =>
    indicesWhere(shapes.length, (at) => shapes[at] !== null && isSet(points[at].x + points[at].y)).map((at) => ({
      ...points[at],
      shape: shapes[at] as Shape,
    }));
  return {
    points,
    band: low && high ? { low: pointsOf(low), high: pointsOf(high) } : null,
    dots: draw === "dots" ? marks(arrows.map((arrow) => (arrow ? null : shape))) : [],
    arrows: marks(arrows),
  };
}

export type PlacedMarker =
  | ({ kind: "dot" } & Mark)
  | { kind: "span" | "diagonal"; from: Point; to: Point }
  | { kind: "rule"; from: Point; to: Point; isOff: boolean };

/** Null for one that has no place. A span runs from one corner to the opposite one. */
export function placeMarker(marker: Marker, plot: Plot): PlacedMarker | null {
  const { x, y, xDomain, yDomain, left, right, top, bottom } = plot;
  if (marker.kind === "dot") {
    if (!isSet(marker.x) || !isSet(marker.y)) return null;
    const arrow = arrowFor("x", marker.x, xDomain) ?? arrowFor("y", marker.y, yDomain);
    return { kind: "dot", x: x(marker.x), y: y(marker.y), shape: arrow ?? marker.shape ?? "circle" };
  }
  if (marker.kind === "span") {
    return { kind: "span", from: { x: x(marker.from), y: top }, to: { x: x(marker.to), y: bottom } };
  }
  if (marker.kind === "diagonal") {
    const [from, to] = [Math.max(xDomain[0], yDomain[0]), Math.min(xDomain[1], yDomain[1])];
    return { kind: "diagonal", from: { x: x(from), y: y(from) }, to: { x: x(to), y: y(to) } };
  }
  const { kind, at } = marker;
  if (!isSet(at)) return null;
  return kind === "upright"
    ? { kind: "rule", from: { x: x(at), y: top }, to: { x: x(at), y: bottom }, isOff: !!arrowFor("x", at, xDomain) }
    : { kind: "rule", from: { x: left, y: y(at) }, to: { x: right, y: y(at) }, isOff: !!arrowFor("y", at, yDomain) };
}

export interface PlacedLabel {
  text: string;
  /** Of the rule, and of its label. */
  at: number;
  centre: number;
}

/** For each upright rule that has a label. The `ruler` includes the gap between labels, which stay `within`. */
export function placeLabels(markers: Marker[], plot: Plot, ruler: Ruler, within: Domain): Map<Marker, PlacedLabel> {
  const labels = markers.flatMap((marker) => {
    if (marker.kind !== "upright" || !marker.label || !isSet(marker.at)) return [];
    const arrow = arrowFor("x", marker.at, plot.xDomain);
    const text = arrow === "left" ? `← ${marker.label}` : arrow ? `${marker.label} →` : marker.label;
    return [{ marker, text, at: plot.x(marker.at), width: ruler(text) }];
  });
  const centres = spreadLabels(labels, within);
  return new Map(labels.map(({ marker, text, at }, i) => [marker, { text, at, centre: centres[i] }]));
}
