import { useRef } from "react";
import { type Domain, domainOf } from "../../charts/axis";
import { FAILURE, SUCCESS } from "../../charts/colors";
import { Rule, Span } from "../../charts/markers";
import { counted } from "../../formats/counts";
import type { EpisodeTrace } from "../../report/episode-trace";
import type { EpisodeKey } from "../../run/episodes";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { LineChart, type LineSeries } from "../figure/LineChart";
import { useMonitorStyle } from "../shared/MonitorName";
import { timeLabel } from "../shared/text";

interface Props {
  trace: EpisodeTrace;
  monitor: string;
  episode: EpisodeKey;
  domain: Domain;
  caption: string;
}

/** The same array as last time if it holds the same, so that a moving threshold leaves the lines as they are. */
function useSame(values: Float64Array): Float64Array {
  const kept = useRef(values);
  const same = kept.current.length === values.length && values.every((value, i) => Object.is(value, kept.current[i]));
  if (!same) kept.current = values;
  return kept.current;
}

export function ScoreTrace({ trace, monitor, episode, domain, caption }: Props) {
  const { threshold, cutoff, alarm, onset } = trace;
  const { timeUnit } = useRun();
  const [time, score] = [useSame(trace.time), useSame(trace.score)];
  const style = useMonitorStyle()(monitor);
  const { data: spread, argument } = useQuery("successSpread", { monitor, task: episode.task });

  const series: LineSeries[] = [{ name: monitor, ...style, x: time, y: score }];
  if (spread && spread.used > 0 && argument?.monitor === monitor && argument.task === episode.task) {
    const { time: x, median: y, low, high, used, successes } = spread;
    const whose = `${used < successes ? `${used} of ` : ""}the task's ${counted(successes, "success")}`;
    series.unshift({
      name: `median and middle 80% of ${whose}, while running`,
      color: SUCCESS.color,
      faint: true,
      x,
      y,
      low,
      high,
    });
  }
  const constant = typeof threshold === "number" ? threshold : null;
  if (typeof threshold !== "number")
    series.push({ name: "threshold", color: "var(--ink)", faint: true, step: true, x: time, y: threshold });
  const scores = domainOf({ label: "" }, [[constant], ...series.flatMap(({ y, low, high }) => [y, low, high])]);
  return (
    <LineChart
      name="Score"
      title={`Score of episode ${episode.episode}, task ${episode.task}`}
      caption={score.every(Number.isNaN) ? `The monitor has no score in this episode. ${caption}` : caption}
      series={series}
      height={300}
      x={{ label: timeLabel("Time", timeUnit), domain }}
      y={{ label: "Score", domain: scores }}
    >
      {onset.latest > onset.time && <Span from={onset.time} to={onset.latest} color={FAILURE.color} />}
      <Rule y={constant} label="threshold" />
      <Rule x={cutoff < Infinity ? cutoff : null} label="cutoff" color="var(--muted)" dashed />
      <Rule x={onset.time} label="onset" color={FAILURE.color} row={1} />
      <Rule x={alarm} label="first alarm" color="var(--warning)" row={2} />
    </LineChart>
  );
}
