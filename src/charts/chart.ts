// A chart as plain data. Nothing here needs a page, so the same description can be drawn, tabulated or printed.

import type { Style } from "./colors";

/** NaN or null is a gap. */
export type Values = ArrayLike<number | null>;
export type Domain = [number, number];

export interface Axis {
  label: string;
  /** By default, round numbers that enclose the data, apart from stray values. */
  domain?: Domain;
  /** Values that the default domain should hold as well, such as zero or a threshold. */
  reach?: (number | null)[];
  /** It counts, so its ticks are whole numbers. */
  whole?: boolean;
  /** It is linear up to about this far from zero, and logarithmic beyond. Take it from `scoreAxis`. */
  knee?: number;
}

export interface Series extends Style {
  name: string;
  x: Values;
  y: Values;
  /** A line by default. Under `steps` and `bars`, each value holds until the next x. `traces` are many lines with gaps between them, thinned already. */
  draw?: "steps" | "bars" | "dots" | "traces";
  /** A band around the line. */
  low?: Values;
  high?: Values;
  /** Pale, as one of many. */
  pale?: boolean;
  /** Left out of the legend. */
  unlisted?: boolean;
}

/** A marker at null or NaN is not drawn. */
type Place = number | null | undefined;

/** The label of an upright rule stands above the plot, and that of a level one in the legend: none covers the data. */
export type Marker = Partial<Style> &
  (
    | { kind: "upright" | "level"; at: Place; label?: string }
    | { kind: "dot"; x: Place; y: Place }
    | { kind: "span"; from: number; to: number }
    | { kind: "diagonal" }
  );

/** A named line of a chart that has no y axis. */
export interface Row {
  label: string;
  figure: string;
  /** Sets the row off, as the selected one. */
  strong?: boolean;
}

export interface LegendItem extends Style {
  label: string;
}

/** The frames of one moment: an image's address for each camera, or null. */
export interface Still {
  at: number;
  time: string;
  event?: string;
  color?: string;
  images: (string | null)[];
}

export interface Strip {
  /** Each camera's width over its height. */
  aspects: number[];
  stills: Still[];
}

export interface Chart {
  title: string;
  caption?: string;
  x: Axis;
  /** Of rows, the first is on top, at y = 0, and the next at y = -1. */
  y: Axis | Row[];
  /** The first is drawn on top. */
  series: Series[];
  markers?: Marker[];
  /** Frames of a video, above the plot. */
  strip?: Strip;
  /** Besides the items that the series and the level rules give. */
  legend?: LegendItem[];
  /** Of the area between the axes, in pixels. */
  height?: number | "square";
  /** By default, every point of every series. */
  table?: ChartTable;
}

/** A chart's numbers. Undefined and NaN are blank. */
export interface ChartTable {
  columns: string[];
  rows: (string | number | null | undefined)[][];
}

export const isSet = (value: Place): value is number => typeof value === "number" && !Number.isNaN(value);

export function tabulate({ series, x, y, table }: Chart): ChartTable {
  if (table) return table;
  const banded = series.some(({ low }) => low);
  return {
    columns: ["Series", x.label, Array.isArray(y) ? "Row" : y.label, ...(banded ? ["Low", "High"] : [])],
    rows: series.flatMap((one) => Array.from(one.x, (at, i) => [one.name, at, one.y[i], one.low?.[i], one.high?.[i]])),
  };
}

/** With more markers. The series keep their arrays, so they are not drawn again. */
export const marked = (chart: Chart, ...markers: Marker[]): Chart => ({
  ...chart,
  markers: [...(chart.markers ?? []), ...markers],
});

/** One small square of a grid. Both of its axes run from 0 to 1. */
export interface Panel extends Pick<Chart, "series" | "markers"> {
  name: string;
  title: string | null;
  /** Over the square, at its left. */
  figure: string;
  /** At its right: the same in ever fewer letters, of which the first that fits in all panels is taken. */
  notes: string[];
}

/** Small charts that share their axes and their legend. */
export interface ChartGrid extends Pick<Chart, "title" | "caption"> {
  x: Axis;
  y: Axis;
  legend: LegendItem[];
  panels: Panel[];
  /** The names that a panel's must differ from when it is shortened. */
  among: string[];
  table: ChartTable;
}
