import { useMemo } from "react";
import { marked, type Values } from "../../charts/chart";
import { type InForce, ratesChart, thresholdMarkers } from "../../charts/descriptions/alarms";
import type { FigureRequest } from "../../figures/request";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Pending } from "../shared/Pending";

interface Props extends InForce {
  monitor: string;
  caption?: string;
  saves: FigureRequest;
  onDrag(threshold: number): void;
}

function nearest(values: Values, x: number): number {
  const distances = Array.from(values, (value) => Math.abs((value ?? Infinity) - x));
  return distances.indexOf(Math.min(...distances));
}

/** Both alarm rates against a constant threshold, which can be dragged. */
export function RatesChart({ monitor, caption, saves, onDrag, ...inForce }: Props) {
  const { timeUnit } = useRun();
  const { data: curves, argument = monitor } = useQuery("thresholdCurves", monitor);
  const lines = useMemo(() => curves && ratesChart(argument, curves, timeUnit), [argument, curves, timeUnit]);
  if (!curves || !lines) return <Pending height={340} />;
  const chart = marked({ ...lines, caption }, ...thresholdMarkers(inForce));
  return (
    <Figure chart={chart} saves={saves} onDrag={(x) => onDrag(curves.thresholds[nearest(lines.series[0].x, x)])} />
  );
}
