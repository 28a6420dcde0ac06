import { type InForce, ratesChart } from "../../charts/descriptions/alarms";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Pending } from "../shared/Pending";

interface Props extends InForce {
  monitor: string;
  title: string;
  caption?: string;
  onDrag(threshold: number): void;
}

const nearest = (values: number[], x: number): number =>
  values.reduce((best, value) => (Math.abs(value - x) < Math.abs(best - x) ? value : best));

/** Both alarm rates against a constant threshold, which can be dragged. */
export function RatesChart({ monitor, title, caption, onDrag, ...inForce }: Props) {
  const { timeUnit } = useRun();
  const curves = useQuery("thresholdCurves", monitor).data;
  if (!curves) return <Pending height={340} />;
  const chart = ratesChart(title, curves, inForce, monitor === TIMER ? timeUnit : null);
  return <Figure chart={{ ...chart, caption }} onDrag={(x) => onDrag(nearest(curves.thresholds, x))} />;
}
