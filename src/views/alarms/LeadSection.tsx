import { memo } from "react";
import type { Chart } from "../../charts/chart";
import { leadCharts, tradeoffCharts } from "../../charts/descriptions/lead";
import { counted } from "../../formats/counts";
import { describeOrigins } from "../../report/format";
import type { Operating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Count } from "../shared/Count";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { FailureList } from "./FailureList";
import { LeadTable } from "./LeadTable";

const TITLE = "Does the warning come in time?";

interface FiguresProps {
  charts: Chart[] | null | undefined;
  /** One for each chart. */
  kinds: ("leads" | "warning" | "lead-tradeoff" | "forecast-tradeoff")[];
  monitor: string;
}

function Figures({ charts, kinds, monitor }: FiguresProps) {
  if (!charts) return <Pending height={380} />;
  return (
    <div className="columns">
      {charts.map((chart, at) => (
        <Figure key={chart.title} chart={chart} saves={{ kind: kinds[at], monitor }} />
      ))}
    </div>
  );
}

const LeadCharts = memo(function LeadCharts({ monitor }: { monitor: string }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const { data } = useQuery("leadCurves", monitor);
  return (
    <Figures charts={data && leadCharts(data, timeUnit, styleOf)} kinds={["leads", "warning"]} monitor={monitor} />
  );
});

function TradeoffCharts({ monitor, operating }: { monitor: string; operating: Operating }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const { data } = useQuery("leadTradeoffs", monitor);
  const charts = data && tradeoffCharts(data, { monitor, operating }, timeUnit, styleOf);
  return <Figures charts={charts} kinds={["lead-tradeoff", "forecast-tradeoff"]} monitor={monitor} />;
}

function NotMeasured({ failures }: { failures: number }) {
  if (failures === 0) return "Lead time is not measured. No test episode failed.";
  return (
    <>
      Lead time is not measured: it needs <Term name="onset">onsets</Term>. Log them, or{" "}
      <ViewLink view="review">mark them by eye</ViewLink>.
    </>
  );
}

export const LeadSection = memo(function LeadSection(chosen: { monitor: string }) {
  const { data: operating, argument: monitor } = useQuery("operating", chosen.monitor);
  if (!operating || monitor === undefined) return <Pending />;

  const { lead, alarms } = operating;
  if (!lead) return <Section title={TITLE} lead={<NotMeasured failures={alarms.failures} />} />;
  if (alarms.unset) return <Section title={TITLE} lead="Without a threshold, there is no warning." />;
  const missing = alarms.failures - lead.onsets;
  const basis = (
    <>
      Lead is the onset less the first alarm; the <Term name="warningCurve" /> sums it up. Onsets:{" "}
      {describeOrigins(lead.origins)}. {lead.origins.edited > 0 && "Edits make lead time exploratory. "}
      {missing > 0 && (
        <>
          That leaves out <Count show="no-onset">{counted(missing, "failure")}</Count> with none.
        </>
      )}
    </>
  );
  return (
    <Section title={TITLE} lead={basis}>
      <LeadTable monitor={monitor} operating={operating} />
      <LeadCharts monitor={monitor} />
      {alarms.successes > 0 && <TradeoffCharts monitor={monitor} operating={operating} />}
      <FailureList monitor={monitor} />
    </Section>
  );
});
