import type { TaskRow } from "../../charts/descriptions/results";
import { formatCount } from "../../formats/counts";
import type { EpisodeFilter } from "../../report/episode-filters";
import { formatFigure, formatInterval, formatMedianLead, formatNumber, withUnit } from "../../report/format";
import type { TaskOperating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { type Column, Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";
import { ViewLink } from "../shared/ViewLink";

type CountOf = (row: TaskRow) => number | undefined;

/** `among` gives the total where no other column does. */
function count(header: string, show: EpisodeFilter, of: CountOf, among?: CountOf): Column<TaskRow> {
  const cell = (row: TaskRow) => {
    const value = of(row);
    return (
      value !== undefined && (
        <>
          <Count show={show} task={row.name}>
            {formatCount(value)}
          </Count>
          {among && ` of ${formatCount(among(row) ?? 0)}`}
        </>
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

interface Props {
  rows: TaskRow[];
  monitor: string;
  points: Map<string, TaskOperating>;
}

export function TaskTable({ rows, monitor, points }: Props) {
  const { timeUnit } = useRun();
  const { data = [], argument } = useQuery("taskTimes", monitor);
  const times = new Map(argument === monitor ? data.map((own) => [own.task, own]) : []);
  const leadOf = ({ name }: TaskRow) => times.get(name)?.lead ?? null;
  const leadColumns: Column<TaskRow>[] = [
    count(
      "Forecast",
      "forecast",
      (row) => leadOf(row)?.forecast,
      (row) => leadOf(row)?.onsets,
    ),
    {
      header: withUnit("Median lead", timeUnit),
      numeric: true,
      cell: (row) => leadOf(row) && formatMedianLead(leadOf(row)),
      sortBy: (row) => leadOf(row)?.median ?? null,
    },
  ];
  const columns: Column<TaskRow>[] = [
    { header: "Task", cell: taskCell, sortBy: (row) => row.name },
    count("Successes", "successes", (row) => row.successes),
    count("Failures", "failures", (row) => row.failures),
    figure(withUnit("Cutoff", timeUnit), (row) => row.cutoff, formatNumber),
    figure("AUC", (row) => row.ranking?.auc),
    { header: "95% interval", numeric: true, cell: (row) => formatInterval(row.ranking?.interval ?? null) },
    figure("Timer's AUC", (row) => row.ranking?.timerAuc),
    count(
      "False alarms",
      "false-alarms",
      (row) => points.get(row.name)?.falseAlarms,
      (row) => points.get(row.name)?.successes,
    ),
    count("Caught", "caught", (row) => points.get(row.name)?.caught),
    count("Alarms first", "first", (row) => times.get(row.name)?.timing?.first),
    count("Timer first", "timer-first", (row) => times.get(row.name)?.timing?.timerFirst),
    ...(data.some(({ lead }) => lead) ? leadColumns : []),
  ];
  return (
    <div className="task-table">
      <Table label="Tasks" rows={rows} rowKey={(row) => row.name} columns={columns} />
    </div>
  );
}
