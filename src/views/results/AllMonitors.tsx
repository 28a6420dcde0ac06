import { memo } from "react";
import { rankingsChart } from "../../charts/descriptions/results";
import {
  baselineName,
  formatDifference,
  formatInterval,
  formatP,
  isAdjusted,
  NOT_ADJUSTED,
  qualifyComparison,
  UNDEFINED,
} from "../../report/format";
import type { AdjustedComparison } from "../../report/report-types";
import type { RankingRow } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Empty } from "../shared/Empty";
import { MonitorName, useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";
import { Term } from "../shared/Term";
import "./AllMonitors.css";

const PAGE_SIZE = 16;

function columnsFor(
  selected: string,
  unregistered: string[],
  comparisons: (AdjustedComparison | null)[],
  onSelect: (monitor: string) => void,
): Column<RankingRow>[] {
  const name = ({ monitor, notices }: RankingRow) => (
    <span className="monitor-choice">
      <button type="button" className="plain" aria-pressed={monitor === selected} onClick={() => onSelect(monitor)}>
        <MonitorName name={monitor} />
      </button>
      {unregistered.includes(monitor) && <span className="badge warning">not registered</span>}
      {notices.some(({ level }) => level === "warning") && <span className="badge warning">warning</span>}
    </span>
  );
  return [
    { header: "Monitor", cell: name },
    {
      header: `Against ${baselineName(comparisons[0])}`,
      numeric: true,
      cell: (row) => formatDifference(row.versusTimer?.difference ?? null),
    },
    {
      header: <Term name="interval" />,
      numeric: true,
      cell: (row) => formatInterval(row.versusTimer?.interval ?? null, formatDifference),
    },
    {
      header: isAdjusted(comparisons) ? <Term name="holm">Holm p</Term> : "p",
      numeric: true,
      cell: (row) => formatP(row.versusTimer?.pHolm ?? null),
    },
  ];
}

export const AllMonitors = memo(function AllMonitors() {
  const { selectMonitor } = useWorkspace();
  const { monitors, unregisteredMonitors: unregistered } = useRun();
  const { data } = useQuery("rankings");
  const selected = useStore((state) => state.monitor);
  const styleOf = useMonitorStyle();
  const page = usePage("Monitors", monitors.length - 1, PAGE_SIZE);
  if (monitors.length === 1) {
    return (
      <Empty title="The timer is this run's only monitor">No scores were read, so it stands on both sides above.</Empty>
    );
  }

  const logged = (data ?? []).filter(({ monitor }) => monitor !== TIMER);
  const comparisons = logged.map(({ versusTimer }) => versusTimer);
  const registered = isAdjusted(comparisons) && logged.find(({ versusTimer }) => versusTimer?.registered);
  const notes = [
    ...qualifyComparison(comparisons[0] ?? null),
    ...(registered ? [`${registered.monitor}: ${NOT_ADJUSTED}`] : []),
  ];
  const shown = logged.sort((a, b) => (b.auc ?? 0) - (a.auc ?? 0)).slice(page.from, page.to);
  const rows = [...shown, ...(data ?? []).filter(({ monitor }) => monitor === TIMER)];
  const reasons = new Set(shown.map(({ reason, versusTimer }) => (versusTimer ? versusTimer.reason : reason)));
  return (
    <Section title="Every monitor" lead="Best first. Choose one to see its figures above and its tasks below.">
      {!data && <Pending height={134 + 26 * Math.min(monitors.length, PAGE_SIZE + 1)} />}
      {data && (
        <div className="columns">
          <Figure chart={rankingsChart(rows, selected, styleOf)} />
          <div className="stack">
            <Table
              label="Monitors against the timer"
              rows={shown}
              rowKey={(row) => row.monitor}
              columns={columnsFor(selected, unregistered, comparisons, selectMonitor)}
            />
            {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
            {[...reasons].map((reason) => reason && <p key={reason} className="muted">{`${UNDEFINED}: ${reason}`}</p>)}
          </div>
        </div>
      )}
      <Pager page={page} noun="Monitors" />
    </Section>
  );
});
