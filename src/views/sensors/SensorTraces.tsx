import type { Domain } from "../../charts/chart";
import { useQuery } from "../../state/use-query";
import { LimitFields } from "./LimitFields";
import { SensorPanel } from "./SensorPanel";

/** Goes under an episode's score trace, with the same time axis. */
export function SensorTraces({ episode, domain }: { episode: number; domain: Domain }) {
  const { data, argument } = useQuery("episodeOnset", episode);
  return (
    <div className="stack">
      <SensorPanel episode={episode} domain={domain} onset={argument === episode ? data : undefined} />
      <LimitFields />
    </div>
  );
}
