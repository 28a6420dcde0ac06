import { differenceChart, differenceRows } from "../../charts/descriptions/compare";
import { formatDifference, formatFigure, formatInterval, formatP } from "../../report/format";
import { useStore } from "../../state/context";
import { formatMeanCount } from "../../study/comparison-grid";
import type { BenchmarkComparison, TaskDifference, TwoMethods } from "../../study/comparison-types";
import { Figure } from "../figure/Figure";
import { Count } from "../shared/Count";
import { MonitorName } from "../shared/MonitorName";
import { type Column, Table } from "../shared/Table";
import { TaskName, useTaskShortener } from "../shared/TaskName";
import { Term } from "../shared/Term";

export function TaskDifferences({ two, shown }: { two: TwoMethods; shown: BenchmarkComparison }) {
  const { benchmark, ranking, tasks } = shown;
  const short = useTaskShortener();
  // A study's counts are means over repeats, which no one list of episodes holds.
  const isOfRun = useStore((state) => state.study === null);
  const count = (show: "failures" | "successes") => (row: TaskDifference) =>
    isOfRun ? (
      <Count show={show} task={row.task}>
        {row[show]}
      </Count>
    ) : (
      formatMeanCount(row[show])
    );
  const second = ranking?.againstChance ? "chance" : two.second;
  const columns: Column<TaskDifference>[] = [
    { header: "Task", cell: ({ task }) => <TaskName name={task} />, sortBy: ({ task }) => task },
    { header: "Failures", numeric: true, cell: count("failures") },
    { header: "Successes", numeric: true, cell: count("successes") },
    ...[two.first, second].map((name, side) => ({
      header: side === 1 && ranking?.againstChance ? name : <MonitorName name={name} />,
      numeric: true,
      cell: ({ aucs }: TaskDifference) => formatFigure(aucs[side]),
    })),
    {
      header: "Difference",
      numeric: true,
      cell: ({ difference }) => <strong>{formatDifference(difference)}</strong>,
      sortBy: ({ difference }) => difference,
    },
    {
      header: <Term name="interval" />,
      numeric: true,
      cell: ({ interval }) =>
        interval ? formatInterval(interval, formatDifference) : <span className="muted">too few episodes</span>,
    },
    { header: <Term name="holm">Holm p</Term>, numeric: true, cell: ({ pHolm }) => formatP(pHolm) },
  ];
  const rows = differenceRows(shown, short);
  const saves = { kind: "differences", method: two.first, against: two.second, benchmark } as const;
  return (
    <div className="task-differences">
      <Table label="Difference by task" rows={tasks} rowKey={({ task }) => task} columns={columns} />
      {rows && <Figure name="Differences" chart={differenceChart(two, rows)} saves={saves} />}
    </div>
  );
}
