import { formatCount } from "../../formats/counts";
import { type AlarmCounts, rateOf } from "../../metrics/alarm-counts";
import type { Grouping, GroupRates } from "../../report/alarm-curves/groups";
import { formatExact, formatFigure, formatInterval, NO_THRESHOLD } from "../../report/format";
import { TIMER } from "../../run/run";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { Pending } from "../shared/Pending";
import { type Column, Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";

const SIDES = [
  { show: "false-alarms", count: "falseAlarms", total: "successes", interval: "interval", header: "False alarms" },
  { show: "caught", count: "caught", total: "failures", interval: "caughtInterval", header: "Caught" },
] as const;

function columnsFor(monitor: string, by: Grouping, perTask: boolean): Column<GroupRates>[] {
  const threshold: Column<GroupRates> = {
    header: "Threshold",
    numeric: true,
    cell: (row) => (Number.isNaN(row.threshold) ? "none" : formatExact(row.threshold)),
  };
  const sides = SIDES.flatMap(({ show, count, total, interval, header }): Column<GroupRates>[] => {
    const rate = (counts: AlarmCounts): number | null => rateOf(counts[count], counts[total]);
    const timer = (row: GroupRates): string => (monitor === TIMER ? "" : ` (${formatFigure(rate(row.timer))})`);
    return [
      {
        header,
        numeric: true,
        cell: (row) => (
          <>
            <Count show={show} {...{ [by]: row.name }}>
              {formatCount(row[count])}
            </Count>{" "}
            of {formatCount(row[total])}
          </>
        ),
      },
      {
        header: monitor === TIMER ? "Rate" : "Rate (timer's)",
        numeric: true,
        sortBy: rate,
        cell: (row) =>
          row.unset ? (
            NO_THRESHOLD
          ) : (
            <>
              {formatFigure(rate(row))}
              {row[total] > 0 && <span className="muted">{timer(row)}</span>}
            </>
          ),
      },
      { header: "95% interval", numeric: true, cell: (row) => formatInterval(row.unset ? null : row[interval]) },
    ];
  });
  return [
    {
      header: by === "task" ? "Task" : "Stream",
      cell: ({ name }) => (by === "task" ? <TaskName name={name} /> : <bdi>{name}</bdi>),
      sortBy: ({ name }) => name,
    },
    ...(perTask ? [threshold] : []),
    ...sides,
  ];
}

export function GroupTable(chosen: { monitor: string; by: Grouping }) {
  const { data: rows, argument } = useQuery("groupRates", chosen);
  if (!rows || !argument) return <Pending />;
  const perTask = new Set(rows.map(({ threshold }) => threshold)).size > 1;
  return (
    <Table
      label={`Alarms by ${argument.by}`}
      rows={rows}
      rowKey={({ name }) => name}
      columns={columnsFor(argument.monitor, argument.by, perTask)}
    />
  );
}
