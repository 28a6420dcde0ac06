import type { ReactNode } from "react";
import { formatCount } from "../../formats/counts";
import type { EpisodeFilter } from "../../report/episode-filters";
import {
  baselineName,
  describeP,
  formatDifference,
  formatFigure,
  formatInterval,
  formatMedianLead,
  isAdjusted,
  NO_THRESHOLD,
  withUnit,
} from "../../report/format";
import type { MonitorAlarms } from "../../report/report-types";
import type { RankingRow } from "../../report/results-types";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { MonitorName, useMonitorStyle } from "../shared/MonitorName";
import { type Column, Table } from "../shared/Table";
import { Term } from "../shared/Term";

type Row = RankingRow & Partial<MonitorAlarms>;

const percent = (share: number): string => `${100 * share}%`;

/** The ranking and its interval on a scale from 0 to 1, with chance marked. */
function RankingPlot({ monitor, auc, interval }: RankingRow) {
  const { color } = useMonitorStyle()(monitor);
  return (
    <svg className="ranking-plot" aria-hidden="true">
      <line x1="0" x2="100%" y1="50%" y2="50%" stroke="var(--line)" />
      <line x1="50%" x2="50%" y1="0" y2="100%" stroke="var(--edge)" strokeDasharray="3 3" />
      {interval && (
        <line x1={percent(interval[0])} x2={percent(interval[1])} y1="50%" y2="50%" stroke={color} strokeWidth="2" />
      )}
      {auc !== null && <circle cx={percent(auc)} cy="50%" r="3.5" fill={color} />}
    </svg>
  );
}

const stacked = (figure: ReactNode, below: ReactNode): ReactNode => (
  <>
    {figure} <small className="muted">{below}</small>
  </>
);

const link = ({ monitor }: Row, show: EpisodeFilter, count: number): ReactNode => (
  <Count show={show} monitor={monitor}>
    {formatCount(count)}
  </Count>
);

function rankingColumns(rows: Row[]): Column<Row>[] {
  const comparisons = rows.map(({ versusTimer }) => versusTimer);
  return [
    {
      header: <Term name="ranking">Ranking</Term>,
      numeric: true,
      cell: ({ auc, interval }) => stacked(formatFigure(auc), interval && formatInterval(interval)),
    },
    { header: <span className="ranking-scale">chance</span>, cell: (row) => <RankingPlot {...row} /> },
    {
      header: stacked(`Against ${baselineName(comparisons[0])}`, isAdjusted(comparisons) && <Term name="holm" />),
      numeric: true,
      cell: ({ versusTimer: own }) =>
        own &&
        stacked(
          `${formatDifference(own.difference)}${own.pHolm === null ? "" : `, ${describeP(own.pHolm)}`}`,
          own.interval && formatInterval(own.interval, formatDifference),
        ),
    },
  ];
}

/** A column that is empty until the alarms are known, and where there is no threshold. */
function alarmColumn(header: ReactNode, cell: (row: Row & MonitorAlarms) => ReactNode, unset = ""): Column<Row> {
  return {
    header,
    numeric: true,
    cell: (row) => row.alarms && (row.alarms.unset ? unset : cell(row as Row & MonitorAlarms)),
  };
}

const FALSE_ALARMS = alarmColumn(
  "False alarms",
  ({ alarms: { falseAlarms, successes, inSample }, ...row }) =>
    stacked(
      <>
        {link(row, "false-alarms", falseAlarms)} of {formatCount(successes)}
      </>,
      inSample && "as set",
    ),
  NO_THRESHOLD,
);

const CATCH_COLUMNS = [
  alarmColumn("Caught", (row) => (
    <>
      {link(row, "caught", row.alarms.caught)} of {formatCount(row.alarms.failures)}
    </>
  )),
  alarmColumn(
    <Term name="timing">Alarms first</Term>,
    ({ timing, ...row }) =>
      timing && stacked(link(row, "first", timing.first), <>timer {link(row, "timer-first", timing.timerFirst)}</>),
  ),
];

const leadColumn = (unit: string | undefined): Column<Row> =>
  alarmColumn(
    withUnit("Median lead", unit),
    ({ lead, ...row }) => lead && stacked(formatMedianLead(lead), <>{link(row, "forecast", lead.forecast)} forecast</>),
  );

export function MonitorTable({ rankings, hasFailures }: { rankings: RankingRow[]; hasFailures: boolean }) {
  const { selectMonitor } = useWorkspace();
  const { unregisteredMonitors, timeUnit } = useRun();
  const selected = useStore((state) => state.monitor);
  const names = rankings.map(({ monitor }) => monitor);
  const { data = [], argument = [] } = useQuery("alarmsOfMonitors", names);
  const rows = rankings.map((row): Row => ({ ...row, ...data[argument.indexOf(row.monitor)] }));
  const name = ({ monitor, notices }: Row) => (
    <span className="monitor-choice">
      <button
        type="button"
        className="plain"
        aria-pressed={monitor === selected}
        onClick={() => selectMonitor(monitor)}
      >
        <MonitorName name={monitor} />
      </button>
      {unregisteredMonitors.includes(monitor) && <span className="badge warning">not registered</span>}
      {notices.some(({ level }) => level === "warning") && <span className="badge warning">warning</span>}
    </span>
  );
  const columns = [
    { header: "Monitor", cell: name },
    ...(hasFailures ? [...rankingColumns(rows), FALSE_ALARMS, ...CATCH_COLUMNS] : [FALSE_ALARMS]),
    ...(data.some(({ lead }) => lead) ? [leadColumn(timeUnit)] : []),
  ];
  return <Table label="Every monitor" rows={rows} rowKey={(row) => row.monitor} columns={columns} />;
}
