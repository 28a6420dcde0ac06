import { Mark } from "../../charts/Mark";
import { Rule } from "../../charts/markers";
import { PLOT_FRAME_HEIGHT } from "../../charts/Plot";
import { useScales } from "../../charts/use-scales";
import { describeWindow, formatDifference, formatFigure } from "../../report/format";
import type { LadderRow } from "../../report/trap/ladders";
import { useRun, useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { DotChart } from "../figure/DotChart";
import { MonitorName, useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { type Column, Table } from "../shared/Table";
import { Term } from "../shared/Term";
import { Step } from "./Step";

const change = (from: number | null, to: number | null): string =>
  formatDifference(from === null || to === null ? null : to - from);

const COLUMNS: Column<LadderRow>[] = [
  { header: "Monitor", cell: ({ monitor }) => <MonitorName name={monitor} /> },
  { header: "Pooled, whole", numeric: true, cell: (row) => formatFigure(row.pooledWhole) },
  {
    header: "Without task difficulty",
    numeric: true,
    cell: (row) => <span className="muted">{change(row.pooledWhole, row.withinWhole)}</span>,
  },
  { header: "Within task, whole", numeric: true, cell: (row) => formatFigure(row.withinWhole) },
  {
    header: "Without time",
    numeric: true,
    cell: (row) => <span className="muted">{change(row.withinWhole, row.auc)}</span>,
  },
  { header: "Ranking", numeric: true, cell: (row) => <strong>{formatFigure(row.auc)}</strong> },
  { header: "Pooled, cut", numeric: true, cell: (row) => formatFigure(row.pooledCut) },
];

const ROW_HEIGHT = 46;

const RUNGS = [
  { label: "Pooled, whole episodes", shape: "square" },
  { label: "Within task, whole episodes", shape: "diamond" },
] as const;

/** The rungs stand a little above their row, each lower than the last, so that equal ones do not hide each other. */
function Descent({ row, y }: { row: LadderRow; y: number }) {
  const scales = useScales();
  if (!scales || row.pooledWhole === null || row.withinWhole === null || row.auc === null) return null;
  const [pooled, within, left] = [row.pooledWhole, row.withinWhole, row.auc].map(scales.x);
  const [top, middle, bottom] = [2, 1, 0].map((rung) => scales.y(y) - 9 * rung);
  return (
    <>
      <path d={`M${pooled} ${top}H${within}V${middle}H${left}V${bottom}`} fill="none" stroke="var(--edge)" />
      <Mark x={pooled} y={top} shape="square" color="var(--edge)" />
      <Mark x={within} y={middle} shape="diamond" color="var(--edge)" />
    </>
  );
}

export function LadderStep({ number, monitors }: { number: number; monitors: string[] }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const selected = useStore((state) => state.monitor);
  const { data: rows, settings } = useQuery("ladders", monitors);
  if (!rows) return <Pending height={400} />;

  const own = rows.find(({ monitor }) => monitor === selected) ?? rows[0];
  const drawn = rows.flatMap((row) => [row.pooledWhole, row.withinWhole, row.interval?.[0] ?? row.auc]);
  const lowest = Math.min(0.45, ...drawn.map((auc) => auc ?? 1));
  const story = (
    <>
      <p>
        The usual AUC pools all tasks over whole episodes, so it also rewards knowing which task is hard and how long an
        episode has run. The <Term name="ladder" /> takes each away.
      </p>
      <p>
        <bdi>{own.monitor}</bdi> starts at <strong>{formatFigure(own.pooledWhole)}</strong>. Within task it has{" "}
        <strong>{formatFigure(own.withinWhole)}</strong>. With episodes compared{" "}
        {describeWindow(settings.window, timeUnit ?? null)}, <strong>{formatFigure(own.auc)}</strong> is left: its{" "}
        <Term name="ranking" />.
      </p>
      <p className="muted">{own.reason ?? "“Pooled, cut” takes time away but leaves task difficulty in."}</p>
    </>
  );
  return (
    <Step number={number} title="See what is left" story={story}>
      <DotChart
        title="From the usual figure to the ranking"
        height={PLOT_FRAME_HEIGHT + ROW_HEIGHT * rows.length}
        x={{ label: "AUC", domain: [Math.floor(lowest * 10) / 10, 1] }}
        rows={rows.map(({ monitor, auc, interval }) => ({
          label: monitor,
          ...styleOf(monitor),
          value: auc,
          interval,
          strong: monitor === selected,
        }))}
        legend={[
          ...RUNGS.map(({ label, shape }) => ({ label, shape, color: "var(--edge)" })),
          { label: "Ranking, with its 95% interval", shape: "circle", color: "var(--ink)" },
        ]}
      >
        <Rule x={0.5} label="chance" color="var(--muted)" />
        {rows.map((row, i) => (
          <Descent key={row.monitor} row={row} y={rows.length - i - 0.5} />
        ))}
      </DotChart>
      <Table label="The ladder" rows={rows} rowKey={({ monitor }) => monitor} columns={COLUMNS} />
    </Step>
  );
}
