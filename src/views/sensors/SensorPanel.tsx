import { DEFAULT_SETTINGS, type Settings } from "../../metrics/settings";
import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import type { TimeAxis } from "./SensorChart";
import { SensorCharts } from "./SensorCharts";
import { SensorEvents } from "./SensorEvents";

export const allSettingsBut = (...heeded: (keyof Settings)[]): (keyof Settings)[] =>
  (Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[]).filter((name) => !heeded.includes(name));

/** One episode's traces and events. Nothing here comes from a score. */
export function SensorPanel({ episode, domain, onset, onDrag }: TimeAxis & { episode: number }) {
  const { data, settings, argument } = useQuery("sensorTraces", episode, { ignore: allSettingsBut("onsets") });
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
