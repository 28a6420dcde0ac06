// Kinds of chart that several views share, as parts of a description.

import { scaleLinear } from "d3-scale";
import { countUpTo } from "../basics/arrays";
import { clamp } from "../basics/clamp";
import { formatFigure, formatInterval } from "../report/format";
import { type Chart, type Domain, isSet, type Marker, type Series, type Values } from "./chart";
import type { Style } from "./colors";
import { domainOf, offChart } from "./layout";
import { scaleOf, scoreAxis } from "./scales";

const BIN_COUNTS: Domain = [10, 40];
/** A long tail takes most of them. */
const FEWEST_LOG_BINS = 20;

/** Round edges, or with a knee edges that are about evenly spaced on that axis. */
function edgesOf(domain: Domain, wanted: number, knee: number | undefined): number[] {
  if (knee) {
    const bins = Math.max(Math.round(wanted), FEWEST_LOG_BINS);
    const { invert } = scaleOf({ domain, knee }, [0, bins]);
    const inner = Array.from({ length: bins - 1 }, (_, i) => Number(invert(i + 1).toPrecision(2)));
    return [domain[0], ...new Set(inner.filter((edge) => edge > domain[0] && edge < domain[1])), domain[1]];
  }
  const ticks = scaleLinear(domain, [0, 1]).nice(wanted).ticks(wanted);
  return ticks.length > 1 && ticks[0] <= domain[0] && ticks[ticks.length - 1] >= domain[1] ? ticks : domain;
}

/** A bin holds its lower edge, and the last one its upper edge too. Values beyond the edges are in none. */
export function bin(groups: Values[], domain: Domain, knee?: number): { edges: number[]; counts: number[][] } {
  const total = groups.reduce((sum, values) => sum + values.length, 0);
  const edges = edgesOf(domain, clamp(2.5 * Math.sqrt(total), BIN_COUNTS), knee);
  const bins = edges.length - 1;
  const counts = groups.map((values) => {
    const tally = new Array<number>(bins).fill(0);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (isSet(value) && value >= edges[0] && value <= edges[bins])
        tally[Math.min(countUpTo(edges, value), bins) - 1]++;
    }
    return tally;
  });
  return { edges, counts };
}

/** With `usual` scores, the axis turns logarithmic where others run far beyond them. */
export function histogram(
  title: string,
  label: string,
  groups: (Style & { name: string; values: Values })[],
  usual: Values = [],
): Chart {
  const columns = groups.map(({ values }) => values);
  const axis = scoreAxis(label, domainOf({}, columns), usual);
  const { edges, counts } = bin(columns, axis.domain, axis.knee);
  const domain: Domain = [edges[0], edges[edges.length - 1]];
  return {
    title,
    x: { ...axis, domain },
    y: { label: "Episodes", whole: true, domain: domainOf({}, [[0, 1.04 * Math.max(2, ...counts.flat())]]) },
    series: groups.map(({ name, color, shape }, g) => {
      return { name, color, shape, draw: "bars", thin: true, x: [edges[0], ...edges], y: [0, ...counts[g], 0] };
    }),
    // Shapes on the bars tell the groups apart without colour.
    markers: groups.flatMap(({ color, shape }, g) =>
      counts[g].map(
        (count, i): Marker => ({ kind: "dot", x: (edges[i] + edges[i + 1]) / 2, y: count || null, color, shape }),
      ),
    ),
    legend: groups.flatMap(({ values, color }) => offChart("x", [values], domain).map((item) => ({ ...item, color }))),
    table: {
      columns: [`${label}, from`, "Up to", ...groups.map(({ name }) => name)],
      rows: edges.slice(1).map((edge, i) => [edges[i], edge, ...counts.map((tally) => tally[i])]),
    },
  };
}

/** A quiet upright rule to read the data by. */
export const landmark = (label: string, at: number | null): Marker => ({
  kind: "upright",
  at,
  label,
  color: "var(--muted)",
  dashed: true,
});

export interface Estimate extends Style {
  label: string;
  value: number | null;
  interval: [number, number] | null;
  strong: boolean;
}

/** A row for each AUC: its name, its value, and a dot with its interval. */
export function aucRows(title: string, x: Chart["x"], rows: Estimate[], rowHeight: number): Chart {
  return {
    title,
    x,
    y: rows.map(({ label, value, strong }) => ({ label, figure: formatFigure(value), strong })),
    height: rowHeight * Math.max(1, rows.length),
    series: rows.flatMap(({ label, interval, color, dashed }, i): Series[] =>
      interval ? [{ name: label, color, dashed, unlisted: true, x: interval, y: [-i, -i] }] : [],
    ),
    markers: [
      landmark("chance", 0.5),
      ...rows.map(({ value, color }, i): Marker => ({ kind: "dot", x: value, y: -i, color })),
    ],
    table: {
      columns: ["Name", x.label, "95% interval"],
      rows: rows.map(({ label, value, interval }) => [label, formatFigure(value), formatInterval(interval)]),
    },
  };
}

export const SHARES: Domain = [0, 1];

export const ROC_AXES = {
  x: { label: "Share of successes alarmed", domain: SHARES },
  y: { label: "Share of failures caught", domain: SHARES },
  height: "square",
} as const;

/** From the lowest AUC, or a little under chance, up to 1. */
export function aucDomain(aucs: (number | null)[]): Domain {
  return [Math.floor(10 * Math.min(0.45, ...aucs.map((auc) => auc ?? 1))) / 10, 1];
}
