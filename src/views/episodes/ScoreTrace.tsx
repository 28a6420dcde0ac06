import type { Domain } from "../../charts/chart";
import { FAILURE } from "../../charts/colors";
import { scoreChart } from "../../charts/descriptions/episode";
import type { EpisodeTrace } from "../../report/episode-trace";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { useMonitorStyle } from "../shared/MonitorName";
import { TimeFigure } from "../video/TimeFigure";
import { useStrip } from "../video/use-strip";

interface Props {
  trace: EpisodeTrace;
  monitor: string;
  /** `which` names it for the reader. */
  episode: { index: number; task: string; which: string; failed: boolean };
  domain: Domain;
}

export function ScoreTrace({ trace, monitor, episode, domain }: Props) {
  const { timeUnit: unit } = useRun();
  const style = useMonitorStyle()(monitor);
  const { data, argument } = useQuery("successSpread", { monitor, task: episode.task });
  const spread = argument?.monitor === monitor && argument.task === episode.task ? data : undefined;
  const chart = scoreChart(episode, trace, { name: monitor, ...style }, spread, { domain, unit });
  const strip = useStrip([
    { at: trace.alarm, event: "first alarm", color: "var(--warning)" },
    { at: trace.onset.time, event: "onset", color: FAILURE.color },
  ]);
  return (
    <TimeFigure name="Score" chart={{ ...chart, strip }} saves={{ kind: "score", monitor, episode: episode.index }} />
  );
}
