import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import type { TimeAxis } from "./SensorChart";
import { SensorCharts } from "./SensorCharts";
import { SensorEvents } from "./SensorEvents";

/** One episode's traces and events. Nothing here comes from a score. */
export function SensorPanel({ episode, domain, onset, onDrag }: TimeAxis & { episode: number }) {
  const { data, settings, argument } = useQuery("sensorTraces", episode);
  if (!data) return <Pending />;
  // The last episode's traces stay until the new ones come, and must not wear the new one's onset.
  const own = argument === episode ? onset : undefined;
  const drawable = Object.values(data.traces).some(({ x }) => x.length > 0);
  return (
    <>
      {(drawable || onDrag) && (
        <SensorCharts sensed={data} limits={settings.onsets} onset={own} domain={domain} onDrag={onDrag} />
      )}
      <SensorEvents sensed={data} onset={own} />
    </>
  );
}
