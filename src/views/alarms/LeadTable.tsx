import type { ReactNode } from "react";
import { formatCount } from "../../formats/counts";
import { type KindFilter, kindLabel } from "../../report/episode-filters";
import {
  formatFigure,
  formatInterval,
  formatLeadInterval,
  formatMedianLead,
  whyNoLeadInterval,
  withUnit,
} from "../../report/format";
import type { LeadFigures, MonitorAlarms } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { Count } from "../shared/Count";
import { MonitorName } from "../shared/MonitorName";
import { type Column, Table } from "../shared/Table";
import { Term } from "../shared/Term";

interface Row extends LeadFigures {
  monitor: string;
  /** Null for all kinds together. */
  kind: KindFilter | null;
  falseAlarmRate: number | null;
}

function rowsOf(monitor: string, { alarms: { falseAlarmRate }, lead }: MonitorAlarms): Row[] {
  if (!lead) return [];
  const kinds = Object.entries(lead.byKind) as [KindFilter, LeadFigures][];
  const classified = kinds.some(([kind]) => kind !== "unclassified");
  return [
    { ...lead, monitor, kind: null, falseAlarmRate },
    ...(classified ? kinds.map(([kind, figures]) => ({ ...figures, monitor, kind, falseAlarmRate })) : []),
  ];
}

function countColumn(show: "onsets" | "forecast" | "late" | "missed", header: ReactNode): Column<Row> {
  return {
    header,
    numeric: true,
    cell: (row) => (
      <Count show={show} monitor={row.monitor} kind={row.kind ?? undefined}>
        {formatCount(row[show])}
      </Count>
    ),
  };
}

export function LeadTable({ monitor, operating }: { monitor: string; operating: Operating }) {
  const { timeUnit } = useRun();
  const rows = [...rowsOf(monitor, operating), ...(monitor === TIMER ? [] : rowsOf(TIMER, operating.timer))];
  const columns: Column<Row>[] = [
    {
      header: "Monitor",
      cell: (row) =>
        row.kind ? <span className="muted">&emsp;{kindLabel(row.kind)}</span> : <MonitorName name={row.monitor} />,
    },
    { header: "False-alarm rate", numeric: true, cell: (row) => row.kind === null && formatFigure(row.falseAlarmRate) },
    countColumn("onsets", <Term name="onset">Onsets</Term>),
    countColumn("forecast", <Term name="forecast">Forecast</Term>),
    countColumn("late", <Term name="late">Late</Term>),
    countColumn("missed", <Term name="missed">Missed</Term>),
    { header: "Forecast rate", numeric: true, cell: (row) => formatFigure(row.forecastRate) },
    { header: "95% interval", numeric: true, cell: (row) => formatInterval(row.forecastInterval) },
    {
      header: withUnit("Median lead", timeUnit),
      numeric: true,
      cell: (row) => formatMedianLead(row),
    },
    {
      header: "95% interval",
      numeric: true,
      cell: (row) => whyNoLeadInterval(row) ?? formatLeadInterval(row.medianInterval),
    },
  ];
  return <Table label="Lead time" rows={rows} rowKey={(_, index) => index} columns={columns} />;
}
