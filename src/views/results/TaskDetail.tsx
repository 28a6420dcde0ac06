import { useEffect, useMemo, useRef } from "react";
import { FAILURE, SUCCESS } from "../../charts/colors";
import { Dot, Rule } from "../../charts/markers";
import { counted } from "../../formats/counts";
import { formatFigure, formatInterval, formatTime } from "../../report/format";
import type { TaskOperating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Histogram } from "../figure/Histogram";
import { RocChart } from "../figure/RocChart";
import { Count } from "../shared/Count";
import { Empty } from "../shared/Empty";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { POINT_LABEL } from "./TaskGrid";
import { type TaskRow, taskLabel } from "./task-rows";

interface Props {
  row: TaskRow;
  monitor: string;
  operating: TaskOperating | undefined;
}

const CHART_HEIGHT = 420;

function Roc({ row: { name, ranking, reason }, monitor, operating }: Props) {
  const styleOf = useMonitorStyle();
  if (!ranking?.curve || !ranking.timerCurve) {
    return <Empty title="No ROC curve">{reason ?? "Under matched pairs, each pair has its own cutoff."}</Empty>;
  }
  const { color } = styleOf(monitor);
  const curves = [
    ...new Map([
      [monitor, ranking.curve],
      [TIMER, ranking.timerCurve],
    ]),
  ];
  return (
    <RocChart
      title={`ROC curve of task ${name}`}
      caption={`AUC ${formatFigure(ranking.auc)} (95% interval ${formatInterval(ranking.interval)}); the timer's is ${formatFigure(ranking.timerAuc)}.`}
      curves={curves.map(([name, points]) => ({ name, points, ...styleOf(name) }))}
      legend={[{ label: POINT_LABEL, color, shape: "circle" }]}
    >
      <Dot x={operating?.point?.[0]} y={operating?.point?.[1]} color={color} />
    </RocChart>
  );
}

function Peaks({ row, monitor, operating }: Props) {
  const { data } = useQuery("taskPeaks", { monitor, task: row.name });
  const groups = useMemo(
    () =>
      data && [
        { name: "successes", ...SUCCESS, values: data.successes.map(({ peak }) => peak) },
        { name: "failures", ...FAILURE, values: data.failures.map(({ peak }) => peak) },
      ],
    [data],
  );
  if (!groups) return <Pending height={CHART_HEIGHT} />;
  const peaks = groups.flatMap(({ values }) => values);
  const unscored = peaks.filter((peak) => peak === null).length;
  if (unscored === peaks.length) return <Empty title="No peaks">No episode has a score inside the window.</Empty>;
  const reach = row.cutoff === null ? "in the whole episode" : "up to the cutoff";
  return (
    <Histogram
      title={`Peaks of task ${row.name}, by outcome`}
      caption={unscored > 0 && `Not drawn: ${counted(unscored, "episode")} with no score inside the window.`}
      groups={groups}
      height={CHART_HEIGHT}
      x={{ label: `Peak of ${monitor} ${reach}` }}
    >
      <Rule x={operating?.threshold} label="threshold" />
    </Histogram>
  );
}

export function TaskDetail(props: Props) {
  const { select } = useWorkspace();
  const { name, successes, failures, cutoff, cutoffEpisode } = props.row;
  const { timeUnit = null } = useRun();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, []);
  return (
    <section className="stack" aria-label={`Task ${name}`}>
      <div className="row">
        <h3 ref={heading} tabIndex={-1}>
          Task {taskLabel(props.row)}
        </h3>
        <span>
          <Count show="successes" task={name}>
            {counted(successes, "success")}
          </Count>
          ,{" "}
          <Count show="failures" task={name}>
            {counted(failures, "failure")}
          </Count>
        </span>
        {cutoff !== null && (
          <span>
            <Term name="cutoff" /> at {formatTime(cutoff, timeUnit)}
            {cutoffEpisode && (
              <>
                , set by{" "}
                <ViewLink view="episodes" selection={{ task: name, episode: cutoffEpisode }}>
                  episode {cutoffEpisode.episode}
                </ViewLink>
              </>
            )}
          </span>
        )}
        <button type="button" className="quiet" onClick={() => select({ task: undefined })}>
          Close
        </button>
      </div>
      <div className="columns">
        <Roc {...props} />
        <Peaks {...props} />
      </div>
    </section>
  );
}
