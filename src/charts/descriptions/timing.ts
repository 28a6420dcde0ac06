import type { CatchCurve, catchCurves, Sweep } from "../../report/alarm-curves/timing";
import { formatPercent, withUnit } from "../../report/format";
import type { TimingReport } from "../../report/report-types";
import { type Chart, marked, type Series } from "../chart";
import { type Style, type StyleOf, TIMER_STYLE } from "../colors";
import { aucDomain, SHARES } from "../kinds";
import { domainOf } from "../layout";

export function catchChart(
  { own, timer, longest }: NonNullable<ReturnType<typeof catchCurves>>,
  monitor: Style & { name: string },
  unit: string | undefined,
): Chart {
  const lineOf = ({ times, shares }: CatchCurve): Pick<Series, "draw" | "x" | "y"> => ({
    draw: "steps",
    x: [0, ...times, longest],
    y: [0, ...shares, shares.at(-1) ?? 0],
  });
  return {
    title: "Catch curve",
    caption: "Higher means more failures alarmed by then. It does not show whether that was before they began.",
    x: { label: withUnit("Time", unit), domain: domainOf({ reach: [0] }, [[longest]]) },
    y: { label: "Share of failures alarmed", domain: SHARES },
    series: [
      { ...monitor, ...lineOf(own) },
      { name: "matched timer", ...TIMER_STYLE, ...lineOf(timer) },
    ],
  };
}

/** Null unless the timer has a curve too: alone, this figure flatters any score that grows with time. */
export function sweepChart(sweeps: Sweep[], styleOf: StyleOf): Chart | null {
  if (sweeps.some(({ points }) => points.length === 0)) return null;
  const [from, to] = [sweeps[0].points[0], sweeps[0].points[sweeps[0].points.length - 1]].map(({ alpha }) =>
    formatPercent(alpha),
  );
  const accuracies = sweeps.flatMap(({ points }) => points.map(({ balancedAccuracy }) => balancedAccuracy));
  return {
    title: "Accuracy against detection time",
    caption: `The field's usual figure, over targets from ${from} to ${to}; a miss counts as 1. Up and left is better, and a timer gets there by episode length alone.`,
    x: { label: "Detection time (share of episode)", domain: SHARES },
    y: { label: "Balanced accuracy", domain: aucDomain(accuracies) },
    series: sweeps.map(({ monitor, points }) => ({
      name: monitor,
      ...styleOf(monitor),
      x: points.map(({ detectionTime }) => detectionTime),
      y: points.map(({ balancedAccuracy }) => balancedAccuracy),
    })),
    table: {
      columns: ["Monitor", "Target", "Detection time", "Balanced accuracy"],
      rows: sweeps.flatMap(({ monitor, points }) =>
        points.map(({ alpha, detectionTime, balancedAccuracy }) => [monitor, alpha, detectionTime, balancedAccuracy]),
      ),
    },
  };
}

/** With dots for the thresholds in force. `timerIsSet` is false where the timer has none. */
export function withInForce(chart: Chart, timing: TimingReport, color: string, timerIsSet: boolean): Chart {
  const dots = [{ ...timing, color }, ...(timerIsSet ? [{ ...timing.timerAtTarget, color: TIMER_STYLE.color }] : [])];
  return marked(
    { ...chart, legend: [{ label: "threshold in force", color, shape: "circle" }] },
    ...dots.map(({ detectionTime: x, balancedAccuracy: y, color }) => ({ kind: "dot", x, y, color }) as const),
  );
}
