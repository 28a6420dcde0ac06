import { useEffect, useMemo, useRef } from "react";
import { marked } from "../../charts/chart";
import { peaksChart, pointMarker, rocChart, type TaskRow, withThreshold } from "../../charts/descriptions/results";
import { taskLabel } from "../../charts/fit-text";
import { counted } from "../../formats/counts";
import { formatTime } from "../../report/format";
import type { TaskOperating } from "../../report/results-types";
import { useRun, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { TaskTraces } from "../alarms/TaskTraces";
import { Figure } from "../figure/Figure";
import { Count } from "../shared/Count";
import { Empty } from "../shared/Empty";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { useTaskShortener } from "../shared/TaskName";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";

interface Props {
  row: TaskRow;
  monitor: string;
  operating: TaskOperating | undefined;
}

function Roc({ row: { name, ranking, reason }, monitor, operating }: Props) {
  const styleOf = useMonitorStyle();
  const short = useTaskShortener()(name);
  const chart = useMemo(
    () => ranking?.curve && rocChart(ranking, short, monitor, styleOf),
    [ranking, short, monitor, styleOf],
  );
  if (!chart)
    return <Empty title="No ROC curve">{reason ?? "Under matched pairs, each pair has its own cutoff."}</Empty>;
  return (
    <Figure
      name="ROC curve"
      chart={marked(chart, pointMarker(operating, styleOf(monitor).color))}
      saves={{ kind: "task-roc", monitor, task: name }}
    />
  );
}

function Peaks({ row: { name, cutoff }, monitor, operating }: Props) {
  const { data } = useQuery("taskPeaks", { monitor, task: name });
  const short = useTaskShortener()(name);
  const chart = useMemo(
    () => data && peaksChart(data, short, monitor, cutoff !== null),
    [data, short, monitor, cutoff],
  );
  if (!data) return <Pending height={420} />;
  if (!chart) return <Empty title="No peaks">No episode has a score inside the window.</Empty>;
  return <Figure name="Peaks" chart={withThreshold(chart, operating)} saves={{ kind: "peaks", monitor, task: name }} />;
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
      <TaskTraces monitor={props.monitor} task={name} />
    </section>
  );
}
