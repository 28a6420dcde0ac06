import { counted, formatCount } from "../../formats/counts";
import { formatFigure, formatLeadInterval, formatMedianLead, whyNoLeadInterval } from "../../report/format";
import type { LeadReport, Overview } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { Measure, type Reading, Within } from "./Measure";

interface Props {
  monitor: string;
  result: Operating | undefined;
  summary: Overview | undefined;
}

function read(lead: LeadReport | null, unit: string | undefined, testId?: string): Reading {
  const below = lead && (whyNoLeadInterval(lead) ?? <Within text={formatLeadInterval(lead.medianInterval)} />);
  return { figure: formatMedianLead(lead), unit, below, testId };
}

function Meaning({ lead, result, missing }: { lead: LeadReport; result: Operating; missing: number }) {
  return (
    <>
      <p>
        Median lead on the <Term name="onset" />, at a false-alarm rate of {formatFigure(result.alarms.falseAlarmRate)}{" "}
        (the timer's: {formatFigure(result.timer.alarms.falseAlarmRate)}).
      </p>
      <p>
        Of <Count show="onsets">{counted(lead.onsets, "failure")}</Count>,{" "}
        <Count show="forecast">{formatCount(lead.forecast)}</Count> <Term name="forecast" />,{" "}
        <Count show="late">{formatCount(lead.late)}</Count> <Term name="late" /> and{" "}
        <Count show="missed">{formatCount(lead.missed)}</Count>{" "}
        <span className="nowrap">
          <Term name="missed" />.
        </span>{" "}
        {missing > 0 && <Count show="no-onset">{formatCount(missing)} more have no onset</Count>}
      </p>
    </>
  );
}

export function LeadCard({ monitor, result, summary }: Props) {
  const { timeUnit } = useRun();
  const reason = useQuery("protocolStatus").data?.leadReason;
  return (
    <Measure
      label="Lead time"
      title={<Term name="leadTime">Lead time</Term>}
      tags={
        reason && (
          <span className="badge warning" title={`Since ${reason}.`}>
            exploratory:{" "}
            {summary?.onsets.edited === 0 && result?.lead?.origins.video ? "onsets from video" : "onsets edited"}
          </span>
        )
      }
      monitor={monitor}
      readings={result && [read(result.lead, timeUnit, "median-lead"), read(result.timer.lead, timeUnit)]}
    >
      {result?.lead && <Meaning lead={result.lead} result={result} missing={summary?.onsets.missing ?? 0} />}
    </Measure>
  );
}
