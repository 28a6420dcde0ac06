import { HORIZONS } from "../../metrics/windows";
import { withUnit } from "../../report/format";
import type { Lengths } from "../../report/trap/lengths";
import type { AtHorizon, LadderRow } from "../../report/trap/windows";
import type { Chart, Marker, Series } from "../chart";
import { FAILURE, type StyleOf, SUCCESS } from "../colors";
import { aucDomain, aucRows, histogram } from "../kinds";
import { meanRocChart } from "./results";

/** The two cutoffs of the horizon curve that have a name. */
export const [SHORTEST_SUCCESS, WHOLE] = [1, 2];

export function lengthsChart({ successes, failures }: Lengths, unit: string | undefined): Chart {
  const chart = histogram("Episode lengths by outcome", withUnit("Episode length", unit), [
    { name: "Successes", ...SUCCESS, values: successes },
    { name: "Failures", ...FAILURE, values: failures },
  ]);
  return { ...chart, height: 170 };
}

function describeHorizon(x: number): string {
  if (x === WHOLE) return "whole episodes";
  if (x === SHORTEST_SUCCESS) return "to the shortest success";
  return x < SHORTEST_SUCCESS ? "short of any success" : "past the shortest success";
}

export const cutRocChart = ({ curves }: AtHorizon, x: number, styleOf: StyleOf): Chart =>
  meanRocChart(`ROC, ${describeHorizon(x)}`, "The mean of the tasks' curves.", curves, styleOf);

export function horizonChart(
  curves: { monitor: string; aucs: (number | null)[] }[],
  cut: AtHorizon,
  cutoff: number,
  styleOf: StyleOf,
): Chart {
  return {
    title: "Horizon curve",
    caption: "In the shaded half, length can give the outcome away.",
    x: { label: "Cutoff (1: shortest success, 2: whole)", domain: [0, WHOLE] },
    y: { label: "AUC within task", domain: aucDomain(curves.flatMap(({ aucs }) => aucs)) },
    height: 300,
    series: curves.map(({ monitor, aucs }) => ({ name: monitor, ...styleOf(monitor), x: HORIZONS, y: aucs })),
    markers: [
      { kind: "span", from: SHORTEST_SUCCESS, to: WHOLE },
      { kind: "upright", at: cutoff, label: "cutoff" },
      ...cut.curves.map(
        ({ monitor, auc }): Marker => ({ kind: "dot", x: cutoff, y: auc, color: styleOf(monitor).color }),
      ),
    ],
  };
}

/** Each rung stands this much of a row above the next, so that equal ones do not hide each other. */
const RUNG = 0.2;
const POOLED = { label: "Pooled, whole episodes", color: "var(--edge)", shape: "square" } as const;
const WITHIN = { label: "Within task, whole episodes", color: "var(--edge)", shape: "diamond" } as const;

export function ladderChart(rows: LadderRow[], selected: string, styleOf: StyleOf): Chart {
  const domain = aucDomain(rows.flatMap((row) => [row.pooledWhole, row.withinWhole, row.interval?.[0] ?? row.auc]));
  const estimates = rows.map(({ monitor, auc, interval }) => {
    return { label: monitor, ...styleOf(monitor), value: auc, interval, strong: monitor === selected };
  });
  const chart = aucRows("From the usual figure to the ranking", { label: "AUC", domain }, estimates, 46);
  const descents = rows.map(({ monitor, pooledWhole, withinWhole, auc }, i): Series => {
    const y = [2 * RUNG - i, RUNG - i, -i];
    return {
      name: monitor,
      color: "var(--edge)",
      thin: true,
      unlisted: true,
      draw: "steps",
      x: [pooledWhole, withinWhole, auc],
      y,
    };
  });
  const rungs = descents.flatMap(({ x, y }) =>
    [POOLED, WITHIN].map(({ color, shape }, rung): Marker => ({ kind: "dot", x: x[rung], y: y[rung], color, shape })),
  );
  return {
    ...chart,
    series: [...chart.series, ...descents],
    markers: [...rungs, ...(chart.markers ?? [])],
    legend: [POOLED, WITHIN, { label: "Ranking, with its 95% interval", color: "var(--ink)", shape: "circle" }],
  };
}
