import type { MouseEvent } from "react";
import { counted, formatCount } from "../../formats/counts";
import { type AlarmSettings, DEFAULT_HOLD_OUT } from "../../metrics/settings";
import {
  describeExcess,
  describeVerdict,
  formatExact,
  formatFigure,
  formatInterval,
  formatLeadInterval,
  formatMedianLead,
  formatThreshold,
  formatTime,
  whyNoLeadInterval,
} from "../../report/format";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun, useWorkspace } from "../../state/context";
import { BigFigure } from "../shared/BigFigure";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";

interface Props {
  monitor: string;
  operating: Operating;
  settings: AlarmSettings;
}

const showRunningRate = ({ currentTarget }: MouseEvent): void =>
  currentTarget.closest(".view")?.querySelector(".running-rate")?.scrollIntoView({ block: "center" });

function Verdict({ operating: { alarms }, settings }: Omit<Props, "monitor">) {
  const { changeSettings } = useWorkspace();
  const judged = alarms.rule === "manual" ? "A threshold set by hand gets no verdict against the target." : null;
  return (
    <p className="row verdict">
      <span>
        {alarms.tasksWithoutThreshold > 0 ? alarms.reason : (judged ?? describeVerdict(alarms, settings.alpha))}{" "}
        {alarms.verdict === "above" && (
          <>
            {describeExcess(alarms)}: see{" "}
            <button type="button" className="plain link" onClick={showRunningRate}>
              the running rate below
            </button>
            .
          </>
        )}
      </span>
      {alarms.inSample && (
        <button type="button" onClick={() => changeSettings({ holdOut: DEFAULT_HOLD_OUT })}>
          Hold out half of the successes
        </button>
      )}
      {alarms.setOn?.source === "held-out" && (
        <button type="button" onClick={() => changeSettings({ holdOut: null })}>
          Stop holding out
        </button>
      )}
    </p>
  );
}

/** The threshold in force and what it buys, each figure beside the timer's. */
export function Outcome({ monitor, operating, settings }: Props) {
  const unit = useRun().timeUnit ?? null;
  const { alarms, lead, timer } = operating;
  const beside = (figure: string) => monitor !== TIMER && <div>Timer: {figure}</div>;
  const timerThreshold =
    timer.alarms.threshold === null
      ? formatThreshold(timer.alarms, settings.scope)
      : formatTime(Number(timer.alarms.rounded), unit, formatExact);
  return (
    <div className="card stack">
      <div className="big-figures">
        <BigFigure
          label={<Term name="threshold">Threshold</Term>}
          value={formatThreshold(alarms, settings.scope)}
          testId="alarms-threshold"
        >
          <div>
            <Term name="rule">Rule</Term>: {alarms.rule}
          </div>
          {beside(timerThreshold)}
        </BigFigure>
        <BigFigure
          label={<Term name="falseAlarmRate">False alarms</Term>}
          value={formatFigure(alarms.falseAlarmRate)}
          testId="false-alarm-rate"
        >
          <Count show="false-alarms">{formatCount(alarms.falseAlarms)}</Count> of {counted(alarms.successes, "success")}
          <div>{alarms.interval ? `95%: ${formatInterval(alarms.interval)}` : alarms.rateReason}</div>
          {beside(formatFigure(timer.alarms.falseAlarmRate))}
        </BigFigure>
        <BigFigure
          label={<Term name="caughtRate">Caught</Term>}
          value={formatFigure(alarms.caughtRate)}
          testId="caught-rate"
        >
          <Count show="caught">{formatCount(alarms.caught)}</Count> of {counted(alarms.failures, "failure")}
          <div>{alarms.caughtInterval ? `95%: ${formatInterval(alarms.caughtInterval)}` : alarms.rateReason}</div>
          {beside(formatFigure(timer.alarms.caughtRate))}
        </BigFigure>
        <BigFigure
          label={<Term name="leadTime">Median lead</Term>}
          value={formatMedianLead(lead, unit)}
          testId="median-lead"
        >
          {lead ? (
            <>
              <Count show="forecast">{formatCount(lead.forecast)}</Count> of {formatCount(lead.onsets)} forecast
              <div>{whyNoLeadInterval(lead) ?? `95%: ${formatLeadInterval(lead.medianInterval)}`}</div>
              {beside(formatMedianLead(timer.lead, unit))}
            </>
          ) : (
            "No failure has an onset."
          )}
        </BigFigure>
      </div>
      <Verdict operating={operating} settings={settings} />
    </div>
  );
}
