import { type ReactNode, useMemo } from "react";
import type { Domain } from "../../charts/axis";
import type { LegendItem } from "../../charts/colors";
import { LineChart, type LineSeries } from "../../charts/LineChart";
import { Rule, Span } from "../../charts/markers";
import type { OnsetLimits } from "../../onsets/limits";
import type { SensorEvent } from "../../onsets/onsets";
import type { Onset } from "../../onsets/review";
import type { Hold } from "../../onsets/rules";
import type { Sensed, Trace } from "../../onsets/traces";
import { useRun } from "../../state/store";
import { KIND_NAMES, timeLabel } from "./wording";

interface Props {
  sensed: Sensed;
  limits: OnsetLimits;
  onset: Onset | undefined;
  domain: Domain;
  onDrag?(time: number): void;
}

const HEIGHT = 160;
const READING = "var(--ink)";
const ONSET = "var(--failure)";
const UNSEEN: LegendItem = { label: "Unseen", color: "var(--line)", shape: "square" };

/** The two edges of the corridor that each held object must stay in. */
function corridor(holds: Hold[], slipDistance: number): Pick<LineSeries, "x" | "y"> {
  const edges = holds.flatMap(({ from, to, reach }) =>
    reach === null ? [] : [reach + slipDistance, Math.max(0, reach - slipDistance)].map((y) => ({ from, to, y })),
  );
  return { x: edges.flatMap(({ from, to }) => [from, to, to]), y: edges.flatMap(({ y }) => [y, y, Number.NaN]) };
}

export function OnsetMarker({ onset }: { onset: Onset | undefined }) {
  if (!onset) return null;
  return (
    <>
      {onset.latest > onset.time && <Span from={onset.time} to={onset.latest} color={ONSET} />}
      <Rule x={onset.time} label={onset.kind ? `onset: ${KIND_NAMES[onset.kind]}` : "onset"} color={ONSET} />
    </>
  );
}

export function SensorCharts({ sensed, limits, onset, domain, onDrag }: Props) {
  const { timeUnit } = useRun();
  const { traces, findings, failed } = sensed;
  const derived = useMemo(() => {
    const open = traces.width.y.reduce((widest, width) => Math.max(widest, width || 0), 0);
    return {
      corridor: corridor(findings?.holds ?? [], limits.slipDistance),
      command: { x: traces.command.x, y: traces.command.y.map((closing) => (closing ? 0 : open)) },
    };
  }, [traces, findings, limits.slipDistance]);

  const limitOf = (limit: SensorEvent["limit"], name: string) => {
    const decides = failed && findings?.decisive?.limit === limit;
    const label = `${name} ${limits[limit]} m${decides ? ", which decided" : ""}`;
    return { label, color: decides ? ONSET : "var(--warning)", dashed: true };
  };
  const [slip, goal] = [limitOf("slipDistance", "Slip distance ±"), limitOf("goalRadius", "Goal radius")];
  const empty = limitOf("emptyWidth", "Empty width");

  const chart = (
    title: string,
    trace: Trace,
    more: LineSeries[],
    legend: LegendItem[],
    limit: ReactNode,
  ): ReactNode => (
    <LineChart
      title={title}
      x={{ label: timeLabel(timeUnit), domain }}
      y={{ label: "Metres" }}
      height={HEIGHT}
      series={[...more, { name: "Reading", color: READING, faint: true, x: trace.x, y: trace.y }]}
      legend={[...legend, ...(trace.unseen.length > 0 ? [UNSEEN] : [])]}
      onDrag={onDrag}
    >
      {trace.unseen.map(([from, to]) => (
        <Span key={from} from={from} to={to} />
      ))}
      {limit}
      <OnsetMarker onset={onset} />
    </LineChart>
  );
  const held = derived.corridor.x.length > 0 ? [{ ...slip, name: slip.label, ...derived.corridor }] : [];
  const command = {
    name: "Command: open or shut",
    color: "var(--accent)",
    faint: true,
    step: true,
    ...derived.command,
  };
  return (
    <>
      {chart("Object to hand", traces.toHand, held, [], null)}
      {chart(
        "Object to goal, horizontally",
        traces.toGoal,
        [],
        [goal],
        <Rule y={limits.goalRadius} color={goal.color} dashed />,
      )}
      {chart(
        "Finger width",
        traces.width,
        [command],
        [empty],
        <Rule y={limits.emptyWidth} color={empty.color} dashed />,
      )}
    </>
  );
}
