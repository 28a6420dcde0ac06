import { useMemo } from "react";
import type { LegendItem } from "../../charts/colors";
import type { OnsetLimits } from "../../onsets/limits";
import type { SensorEvent } from "../../onsets/onsets";
import type { Hold } from "../../onsets/rules";
import type { Sensed } from "../../onsets/traces";
import type { LineSeries } from "../figure/LineChart";
import { ONSET_COLOR } from "./OnsetMarker";
import { SensorChart, type TimeAxis } from "./SensorChart";

interface Props extends TimeAxis {
  sensed: Sensed;
  limits: OnsetLimits;
}

/** The two edges of the corridor that each held object must stay in. */
function corridor(holds: Hold[], slipDistance: number): Pick<LineSeries, "x" | "y"> {
  const edges = holds.flatMap(({ from, to, reach }) =>
    reach === null ? [] : [reach + slipDistance, Math.max(0, reach - slipDistance)].map((y) => ({ from, to, y })),
  );
  return { x: edges.flatMap(({ from, to }) => [from, to, to]), y: edges.flatMap(({ y }) => [y, y, Number.NaN]) };
}

export function SensorCharts({ sensed, limits, ...shared }: Props) {
  const { traces, findings, failed, key } = sensed;
  const derived = useMemo(() => {
    const open = traces.width.y.reduce((widest, width) => Math.max(widest, width || 0), 0);
    return {
      corridor: corridor(findings?.holds ?? [], limits.slipDistance),
      command: { x: traces.command.x, y: traces.command.y.map((closing) => (closing ? 0 : open)) },
    };
  }, [traces, findings, limits.slipDistance]);

  const limitOf = (limit: SensorEvent["limit"], name: string): LegendItem & { value: number } => {
    const decides = failed && findings?.decisive?.limit === limit;
    const label = `${name} ${limits[limit]} m${decides ? ", which decided" : ""}`;
    return { label, value: limits[limit], color: decides ? ONSET_COLOR : "var(--warning)", dashed: true };
  };
  const slip = limitOf("slipDistance", "Slip distance ±");
  const held = derived.corridor.x.length > 0 ? { ...slip, name: slip.label, ...derived.corridor } : undefined;
  const command = {
    name: "Command: open or shut",
    color: "var(--accent)",
    faint: true,
    step: true,
    ...derived.command,
  };
  // A chart is downloaded alone, so each names its episode.
  const which = `episode ${key.episode}, task ${key.task}`;
  return (
    <>
      <SensorChart {...shared} title={`Object to hand, ${which}`} trace={traces.toHand} beside={held} />
      <SensorChart
        {...shared}
        title={`Object to goal, ${which}`}
        trace={traces.toGoal}
        limit={limitOf("goalRadius", "Goal radius")}
      />
      <SensorChart
        {...shared}
        title={`Finger width, ${which}`}
        trace={traces.width}
        beside={command}
        limit={limitOf("emptyWidth", "Empty width")}
      />
    </>
  );
}
