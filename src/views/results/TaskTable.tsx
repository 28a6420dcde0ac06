import { formatCount } from "../../formats/counts";
import type { EpisodeFilter } from "../../report/episode-filters";
import { formatFigure, formatInterval, formatNumber, withUnit } from "../../report/format";
import type { TaskOperating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { Count } from "../shared/Count";
import { type Column, Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";
import { ViewLink } from "../shared/ViewLink";
import type { TaskRow } from "./task-rows";

function count(header: string, show: EpisodeFilter, of: (row: TaskRow) => number | undefined): Column<TaskRow> {
  const cell = (row: TaskRow) => {
    const value = of(row);
    return (
      value !== undefined && (
        <Count show={show} task={row.name}>
          {formatCount(value)}
        </Count>
      )
    );
  };
  return { header, numeric: true, cell, sortBy: (row) => of(row) ?? null };
}

function figure(
  header: string,
  of: (row: TaskRow) => number | null | undefined,
  format = formatFigure,
): Column<TaskRow> {
  return { header, numeric: true, cell: (row) => format(of(row) ?? null), sortBy: (row) => of(row) ?? null };
}

const taskCell = ({ name, title, reason }: TaskRow) => (
  <>
    <ViewLink view="results" selection={{ task: name, layout: "table" }}>
      <TaskName name={name} />
    </ViewLink>{" "}
    {title} <span className="muted">{reason}</span>
  </>
);

export function TaskTable({ rows, points }: { rows: TaskRow[]; points: Map<string, TaskOperating> }) {
  const { timeUnit } = useRun();
  const columns: Column<TaskRow>[] = [
    { header: "Task", cell: taskCell, sortBy: (row) => row.name },
    count("Successes", "successes", (row) => row.successes),
    count("Failures", "failures", (row) => row.failures),
    figure(withUnit("Cutoff", timeUnit), (row) => row.cutoff, formatNumber),
    figure("AUC", (row) => row.ranking?.auc),
    { header: "95% interval", numeric: true, cell: (row) => formatInterval(row.ranking?.interval ?? null) },
    figure("Timer's AUC", (row) => row.ranking?.timerAuc),
    count("False alarms", "false-alarms", (row) => points.get(row.name)?.falseAlarms),
    count("Caught", "caught", (row) => points.get(row.name)?.caught),
  ];
  return <Table label="Tasks" rows={rows} rowKey={(row) => row.name} columns={columns} />;
}
