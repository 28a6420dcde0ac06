import { memo } from "react";
import { counted, formatCount } from "../../formats/counts";
import type { LeadReport } from "../../report/report-types";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { Empty } from "../shared/Empty";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { FailureList } from "./FailureList";
import { LeadCharts } from "./LeadCharts";
import { LeadTable } from "./LeadTable";
import { TradeoffCharts } from "./TradeoffCharts";

function describeOrigins({ stated, sensors, edited }: LeadReport["origins"]): string {
  const origins = [
    [stated, "stated in the logs"],
    [sensors, "marked from sensors"],
    [edited, "edited, which makes lead time exploratory"],
  ] as const;
  return origins.flatMap(([count, how]) => (count > 0 ? [`${formatCount(count)} ${how}`] : [])).join(", ");
}

function NotMeasured({ failures }: { failures: number }) {
  if (failures === 0) return <Empty title="Lead time is not measured">No test episode failed.</Empty>;
  return (
    <Empty title="Lead time is not measured">
      It needs an <Term name="onset" /> for each failure, from a source other than the monitor. Log an{" "}
      <code>onset</code> column or sensor readings, or <ViewLink view="review">set onsets yourself</ViewLink>.
    </Empty>
  );
}

export const LeadSection = memo(function LeadSection(chosen: { monitor: string }) {
  const { data: operating, argument: monitor } = useQuery("operating", chosen.monitor);
  if (!operating || monitor === undefined) return <Pending />;

  const { lead, alarms } = operating;
  const missing = alarms.failures - (lead?.onsets ?? 0);
  const basis = lead && (
    <>
      Lead is the onset less the first alarm. Onsets: {describeOrigins(lead.origins)}.{" "}
      {missing > 0 && (
        <>
          That leaves out <Count show="no-onset">{counted(missing, "failure")}</Count> with none.
        </>
      )}
    </>
  );
  return (
    <Section title="Does the warning come in time?" lead={basis}>
      {lead ? (
        <>
          <LeadTable monitor={monitor} operating={operating} />
          <LeadCharts monitor={monitor} />
          {alarms.successes > 0 && <TradeoffCharts monitor={monitor} operating={operating} />}
          <FailureList monitor={monitor} />
        </>
      ) : (
        <NotMeasured failures={alarms.failures} />
      )}
    </Section>
  );
});
