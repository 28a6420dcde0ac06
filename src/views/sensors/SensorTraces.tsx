import type { Domain } from "../../charts/axis";
import { useQuery } from "../../state/use-query";
import { LimitFields } from "./LimitFields";
import { allSettingsBut, SensorPanel } from "./SensorPanel";

/** Goes under an episode's score trace, with the same time axis. */
export default function SensorTraces({ episode, domain }: { episode: number; domain: Domain }) {
  const { data, argument } = useQuery("episodeOnset", episode, { ignore: allSettingsBut("onsets", "onsetEdits") });
  return (
    <div className="stack">
      <SensorPanel episode={episode} domain={domain} onset={argument === episode ? data : undefined} />
      <LimitFields />
    </div>
  );
}
