import { type ReactNode, useMemo } from "react";
import { extentOf } from "../../charts/axis";
import { FAILURE, SUCCESS } from "../../charts/colors";
import { Dot, Rule } from "../../charts/markers";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { LiveChart } from "../figure/LiveChart";
import { Pending } from "../shared/Pending";
import { timeLabel } from "../shared/text";

interface Props {
  monitor: string;
  title: string;
  caption?: ReactNode;
  /** Null where no one constant is in force. */
  threshold: number | null;
  rates: { caught: number | null; falseAlarm: number | null };
  onDrag(threshold: number): void;
}

const nearest = (values: number[], x: number): number =>
  values.reduce((best, value) => (Math.abs(value - x) < Math.abs(best - x) ? value : best));

/** Both alarm rates against a constant threshold, which can be dragged. */
export function RatesChart({ monitor, title, caption, threshold, rates, onDrag }: Props) {
  const { timeUnit } = useRun();
  const curves = useQuery("thresholdCurves", monitor).data;
  const drawn = useMemo(
    () =>
      curves && {
        domain: extentOf([curves.thresholds]),
        traces: [
          { name: "Failures caught", ...FAILURE, y: curves.caughtRates },
          { name: "Successes falsely alarmed", ...SUCCESS, y: curves.falseAlarmRates },
        ].map((trace) => ({ ...trace, x: curves.thresholds, step: true })),
      },
    [curves],
  );
  if (!curves || !drawn) return <Pending height={340} />;
  return (
    <LiveChart
      title={title}
      caption={caption}
      x={{ label: timeLabel("Threshold", monitor === TIMER ? timeUnit : null), domain: drawn.domain }}
      y={{ label: "Share of episodes", domain: [0, 1] }}
      traces={drawn.traces}
      onDrag={(x) => onDrag(nearest(curves.thresholds, x))}
    >
      <Rule x={threshold} label="threshold" />
      <Dot x={threshold} y={rates.falseAlarm} {...SUCCESS} />
      <Dot x={threshold} y={rates.caught} {...FAILURE} />
    </LiveChart>
  );
}
