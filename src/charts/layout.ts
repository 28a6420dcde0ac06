// What a description leaves open: the axes' domains, the legend, and where labels stand.

import { scaleLinear } from "d3-scale";
import { concat, firstPassing, thin } from "../basics/arrays";
import { counted } from "../formats/counts";
import { formatNumber } from "../report/format";
import { type Axis, type Chart, type Domain, isSet, type LegendItem, type Values } from "./chart";

/** Among fewer values, none can be told for a stray. */
const FEWEST_FOR_STRAYS = 8;
/** At most this share of a column, or one value, can be stray at each end. */
const STRAY_SHARE = 0.02;
/** How far from the other values a stray lies, in multiples of their range. */
const STRAY_DISTANCE = 5;
/** The same for a value to reach, with the range taken from zero. A threshold is worth seeing far above a quiet score. */
const REACH_DISTANCE = 200;

/** Of the finite values within the limits; from Infinity to -Infinity if there is none. */
export function extentOf(columns: Values[], [least, most]: Domain = [-Infinity, Infinity]): Domain {
  let [low, high] = [Infinity, -Infinity];
  for (const values of columns) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value === null || !Number.isFinite(value) || value < least || value > most) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

function withoutEnds(sorted: Float64Array): Float64Array {
  const cut = sorted.length < FEWEST_FOR_STRAYS ? 0 : Math.ceil(STRAY_SHARE * sorted.length);
  return sorted.subarray(cut, sorted.length - cut);
}

/** A drag lays a chart out at every frame, and its columns are long to sort. */
const sortedColumns = new WeakMap<Values, Float64Array>();

/** The finite values. */
function sortedOf(values: Values): Float64Array {
  let sorted = sortedColumns.get(values);
  if (!sorted) {
    const all = new Float64Array(values.length).map((_, i) => values[i] ?? Number.NaN).sort();
    // NaN sorts after Infinity.
    const reaching = (limit: number): number => firstPassing(0, all.length, (i) => !(all[i] < limit));
    sorted = all.subarray(reaching(-Number.MAX_VALUE), reaching(Infinity));
    sortedColumns.set(values, sorted);
  }
  return sorted;
}

/** Where most values lie. Each long column has its own say, and the short ones are judged among all. */
function bulkOf(columns: Values[]): Domain {
  const sorted = columns.map(sortedOf);
  const long = sorted.filter(({ length }) => length >= FEWEST_FOR_STRAYS).map((values) => thin(withoutEnds(values), 9));
  const short = sorted.filter(({ length }) => length < FEWEST_FOR_STRAYS);
  return extentOf([...long, withoutEnds(concat([...long, ...short]).sort())]);
}

/** Without a range to measure by, nothing is far. */
function around([low, high]: Domain, distance: number): Domain {
  return low < high ? [low - distance * (high - low), high + distance * (high - low)] : [-Infinity, Infinity];
}

function widened([low, high]: Domain): Domain {
  if (low > high) return [0, 1];
  const margin = low < high ? 0 : Math.abs(low) / 2 || 1;
  return [low - margin, high + margin];
}

/** Never of zero width. `bands` are held too, but have no say in what is stray. */
export function domainOf({ domain, reach = [] }: Omit<Axis, "label">, columns: Values[], bands: Values[] = []): Domain {
  if (domain) return widened(domain);
  const bulk = bulkOf(columns);
  const wanted = extentOf([bulk, reach], around(extentOf([bulk, [0]]), REACH_DISTANCE));
  const extent = extentOf([wanted, ...columns, ...bands], around(wanted, STRAY_DISTANCE));
  return scaleLinear(widened(extent), [0, 1]).nice().domain() as Domain;
}

const ARROWS = { x: ["left", "right"], y: ["down", "up"] } as const;

/** A rate may pass 1 by a rounding error, which is not off the chart. */
function sideOf(value: number | null, [low, high]: Domain): 0 | 1 | null {
  const slack = (high - low) * 1e-9;
  return value === null ? null : value < low - slack ? 0 : value > high + slack ? 1 : null;
}

/** The shape that marks a value beyond an axis, or null for one on the chart. */
export function arrowFor(axis: "x" | "y", value: number | null, domain: Domain) {
  const side = sideOf(value, domain);
  return side === null ? null : ARROWS[axis][side];
}

/** Tells the reader, for each end of an axis, how many values lie beyond it and how far. */
export function offChart(axis: "x" | "y", columns: Values[], domain: Domain): LegendItem[] {
  const beyond: number[][] = [[], []];
  for (const values of columns) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      // Nearly all are on the chart, and a drag asks at every frame.
      if (value === null || (value >= domain[0] && value <= domain[1])) continue;
      const side = sideOf(value, domain);
      if (side !== null) beyond[side].push(value);
    }
  }
  return beyond.flatMap((values, side) => {
    if (values.length === 0) return [];
    const farthest = formatNumber(values.reduce((a, b) => (side ? Math.max(a, b) : Math.min(a, b))));
    const which =
      values.length > 1 ? `${counted(values.length, "value")}, ${side ? "up" : "down"} to ${farthest}` : farthest;
    return { label: `Off the chart: ${which}`, color: "var(--ink)", shape: ARROWS[axis][side] };
  });
}

export interface Layout {
  x: Domain;
  y: Domain;
  legend: LegendItem[];
}

export function layOut({ series, markers = [], legend = [], ...axes }: Chart): Layout {
  // Series may share one column of x.
  const [across, up] = [[...new Set(series.map(({ x }) => x))], series.map(({ y }) => y)];
  const bands = series.flatMap(({ low, high }) => (low && high ? [low, high] : []));
  const x = domainOf(axes.x, across);
  const y: Domain = Array.isArray(axes.y) ? [0.5 - Math.max(1, axes.y.length), 0.5] : domainOf(axes.y, up, bands);
  const levels = markers.flatMap((marker): LegendItem[] => {
    if (marker.kind !== "level" || !marker.label || !isSet(marker.at)) return [];
    const { label, at, color = "var(--ink)", dashed } = marker;
    return [{ label: sideOf(at, y) === null ? label : `${label}, off the chart`, color, dashed, thin: true }];
  });
  const listed = series
    .filter(({ unlisted }) => !unlisted)
    .map(({ name, color, dashed, shape, thin }) => ({ label: name, color, dashed, shape, thin }));
  const clipped = offChart("y", bands, y).length > 0;
  const band: LegendItem[] = clipped
    ? [{ label: "The band runs off the chart", color: "var(--line)", shape: "square" }]
    : [];
  return {
    x,
    y,
    legend: [...listed, ...levels, ...legend, ...offChart("x", across, x), ...offChart("y", up, y), ...band],
  };
}

/** The centres of labels on one line: each as near to its place as it can be without touching another. */
export function spreadLabels(labels: { at: number; width: number }[], [left, right]: Domain): number[] {
  const order = [...labels.keys()].sort((a, b) => labels[a].at - labels[b].at);
  const centres = labels.map(({ at }) => at);
  let edge = left;
  for (const i of order) {
    centres[i] = Math.max(centres[i], edge + labels[i].width / 2);
    edge = centres[i] + labels[i].width / 2;
  }
  edge = right;
  for (const i of order.reverse()) {
    centres[i] = Math.min(centres[i], edge - labels[i].width / 2);
    edge = centres[i] - labels[i].width / 2;
  }
  return centres;
}
