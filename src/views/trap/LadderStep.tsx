import { ladderChart } from "../../charts/descriptions/trap";
import { describeWindow, formatDifference, formatFigure } from "../../report/format";
import type { LadderRow } from "../../report/trap/windows";
import { useRun, useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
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

export function LadderStep({ number, monitors }: { number: number; monitors: string[] }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const selected = useStore((state) => state.monitor);
  const { data: rows, settings } = useQuery("ladders", monitors);
  if (!rows) return <Pending height={400} />;

  const own = rows.find(({ monitor }) => monitor === selected) ?? rows[0];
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
        <span className="nowrap">
          <Term name="ranking" />.
        </span>
      </p>
      <p className="muted">{own.reason ?? "“Pooled, cut” takes time away but leaves task difficulty in."}</p>
    </>
  );
  return (
    <Step number={number} title="See what is left" story={story}>
      <Figure chart={ladderChart(rows, selected, styleOf)} saves={{ kind: "ladder", monitors }} />
      <Table label="The ladder" rows={rows} rowKey={({ monitor }) => monitor} columns={COLUMNS} />
    </Step>
  );
}
