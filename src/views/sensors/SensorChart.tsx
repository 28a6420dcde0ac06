import { type Domain, domainOf } from "../../charts/axis";
import type { LegendItem } from "../../charts/colors";
import { Rule, Span } from "../../charts/markers";
import type { Onset } from "../../onsets/review";
import type { Trace } from "../../onsets/traces";
import { useRun } from "../../state/context";
import { LineChart, type LineSeries } from "../figure/LineChart";
import { OnsetMarker } from "./OnsetMarker";
import { timeLabel } from "./wording";

/** What all of an episode's charts share. */
export interface TimeAxis {
  domain: Domain;
  onset: Onset | undefined;
  onDrag?(time: number): void;
}

interface Props extends TimeAxis {
  title: string;
  trace: Trace;
  beside?: LineSeries;
  /** One that is the same all along. */
  limit?: LegendItem & { value: number };
}

const UNSEEN: LegendItem = { label: "Unseen", color: "var(--line)", shape: "square" };

export function SensorChart({ title, trace, beside, limit, domain, onset, onDrag }: Props) {
  const { timeUnit } = useRun();
  const reading = { name: "Reading", color: "var(--ink)", faint: true, x: trace.x, y: trace.y };
  // From zero and past the limit, or the noise of an object at rest would fill the chart.
  const [, top] = domainOf({ label: "" }, [trace.y, beside?.y, [0, limit?.value ?? 0]]);
  return (
    <LineChart
      name={title.split(",")[0]}
      title={title}
      x={{ label: timeLabel(timeUnit), domain }}
      y={{ label: "Metres", domain: [0, top] }}
      height={180}
      series={beside ? [beside, reading] : [reading]}
      legend={[limit ?? [], trace.unseen.length > 0 ? UNSEEN : []].flat()}
      onDrag={onDrag}
    >
      {trace.unseen.map(([from, to]) => (
        <Span key={from} from={from} to={to} />
      ))}
      {limit && <Rule y={limit.value} color={limit.color} dashed />}
      <OnsetMarker onset={onset} />
    </LineChart>
  );
}
