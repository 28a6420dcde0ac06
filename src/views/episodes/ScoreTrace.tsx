import type { Domain } from "../../charts/chart";
import { FAILURE } from "../../charts/colors";
import { scoreChart } from "../../charts/descriptions/episode";
import type { EpisodeTrace } from "../../report/episode-trace";
import type { EpisodeKey } from "../../run/episodes";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { useMonitorStyle } from "../shared/MonitorName";
import { useTaskShortener } from "../shared/TaskName";
import { TimeFigure } from "../video/TimeFigure";
import { useStrip } from "../video/use-strip";

interface Props {
  trace: EpisodeTrace;
  monitor: string;
  episode: EpisodeKey;
  /** What the reader sees of its id. */
  shortId: string;
  domain: Domain;
  caption: string;
}

export function ScoreTrace({ trace, monitor, episode, shortId, domain, caption }: Props) {
  const { timeUnit: unit } = useRun();
  const style = useMonitorStyle()(monitor);
  const title = `Score of episode ${shortId}, task ${useTaskShortener()(episode.task)}`;
  const { data, argument } = useQuery("successSpread", { monitor, task: episode.task });
  const spread = argument?.monitor === monitor && argument.task === episode.task ? data : undefined;
  const chart = scoreChart(title, trace, { name: monitor, ...style }, spread, { domain, unit });
  const strip = useStrip([
    { at: trace.alarm, event: "first alarm", color: "var(--warning)" },
    { at: trace.onset.time, event: "onset", color: FAILURE.color },
  ]);
  const unscored = trace.score.every(Number.isNaN) ? "The monitor has no score in this episode. " : "";
  return <TimeFigure name="Score" chart={{ ...chart, strip, caption: unscored + caption }} />;
}
