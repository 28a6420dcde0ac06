import { memo, useMemo } from "react";
import { PALETTE_SIZE } from "../../charts/colors";
import { monitorsRocChart } from "../../charts/descriptions/results";
import { isAdjusted, NOT_ADJUSTED, qualifyComparison, UNDEFINED } from "../../report/format";
import type { RankingRow } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Empty } from "../shared/Empty";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { ViewLink } from "../shared/ViewLink";
import { MonitorTable } from "./MonitorTable";
import "./AllMonitors.css";

const AllCurves = memo(function AllCurves({ monitors }: { monitors: string[] }) {
  const { data, settings } = useQuery("meanCurves", monitors);
  const { timeUnit = null } = useRun();
  const styleOf = useMonitorStyle();
  if (!data) return <Pending height={380} />;
  return (
    data.length > 0 && (
      <Figure chart={monitorsRocChart(data, settings.window, timeUnit, styleOf)} saves={{ kind: "roc", monitors }} />
    )
  );
});

function notesOn(all: RankingRow[], shown: RankingRow[]): string[] {
  const comparisons = all.map(({ versusTimer }) => versusTimer);
  const registered = isAdjusted(comparisons) && all.find(({ versusTimer }) => versusTimer?.registered);
  const reasons = shown.map(({ auc, reason, versusTimer }) => (auc === null ? reason : versusTimer?.reason));
  return [
    ...qualifyComparison(comparisons[0]),
    ...(registered ? [`${registered.monitor}: ${NOT_ADJUSTED}`] : []),
    ...[...new Set(reasons)].flatMap((reason) => (reason ? `${UNDEFINED}: ${reason}` : [])),
  ];
}

/** In the run's own order: the best on the test episodes is partly the luckiest. */
export const AllMonitors = memo(function AllMonitors({ hasFailures }: { hasFailures: boolean }) {
  const { monitors, manifest } = useRun();
  const { data } = useQuery("rankings");
  const page = usePage("Monitors", monitors.length - 1, PALETTE_SIZE);
  const names = useMemo(() => [...monitors.slice(page.from, page.to), TIMER], [monitors, page.from, page.to]);
  if (monitors.length === 1) return <Empty title="No scores were read, so the timer is this run's only monitor" />;

  const shown = data?.filter(({ monitor }) => names.includes(monitor));
  const notes = data && shown && hasFailures ? notesOn(data, shown) : [];
  const lead = (
    <>
      Choose one to see its figures above and its tasks below.{" "}
      {!manifest.monitors && monitors.length > 2 && (
        <>
          Is one no monitor? <ViewLink view="data">Leave it out</ViewLink>.
        </>
      )}
    </>
  );
  return (
    <Section title="Every monitor" lead={lead}>
      <div className="all-monitors">
        <div className="stack">
          {shown ? (
            <MonitorTable rankings={shown} hasFailures={hasFailures} />
          ) : (
            <Pending height={40 + 52 * names.length} />
          )}
          {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
          <Pager page={page} noun="Monitors" />
        </div>
        <AllCurves monitors={names} />
      </div>
    </Section>
  );
});
