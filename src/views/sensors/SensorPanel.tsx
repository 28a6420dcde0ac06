import { useMemo } from "react";
import type { Domain } from "../../charts/chart";
import { sensorCharts, withOnset } from "../../charts/descriptions/episode";
import type { OnsetLimits } from "../../onsets/limits";
import type { Onset } from "../../onsets/review";
import type { Sensed } from "../../onsets/traces";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import { useTaskShortener } from "../shared/TaskName";
import { TimeFigure } from "../video/TimeFigure";
import { SensorEvents } from "./SensorEvents";

interface Props {
  episode: number;
  domain: Domain;
  onset: Onset | undefined;
  onDrag?(time: number): void;
}

function SensorCharts({
  episode,
  sensed,
  limits,
  domain: [from, to],
  onset,
  onDrag,
}: Props & { sensed: Sensed; limits: OnsetLimits }) {
  const { timeUnit: unit } = useRun();
  const which = `episode ${sensed.key.episode}, task ${useTaskShortener()(sensed.key.task)}`;
  const charts = useMemo(
    () => sensorCharts(sensed, limits, { domain: [from, to], unit }),
    [sensed, limits, from, to, unit],
  );
  return charts.map((chart, sensor) => (
    <TimeFigure
      key={chart.title}
      name={chart.title}
      chart={withOnset(chart, which, onset)}
      saves={{ kind: "sensor", episode, sensor }}
      onDrag={onDrag}
    />
  ));
}

/** One episode's traces and events. Nothing here comes from a score. */
export function SensorPanel({ episode, domain, onset, onDrag }: Props) {
  const { data, settings, argument } = useQuery("sensorTraces", episode);
  if (!data || argument === undefined) return <Pending />;
  // The last episode's traces stay until the new ones come, and must not show the new one's onset.
  const own = argument === episode ? onset : undefined;
  const drawable = Object.values(data.traces).some(({ x }) => x.length > 0);
  return (
    <>
      {(drawable || onDrag) && (
        <SensorCharts
          episode={argument}
          sensed={data}
          limits={settings.onsets}
          onset={own}
          domain={domain}
          onDrag={onDrag}
        />
      )}
      <SensorEvents sensed={data} onset={own} />
    </>
  );
}
