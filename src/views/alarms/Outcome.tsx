import type { MouseEvent, ReactNode } from "react";
import { counted, formatCount } from "../../formats/counts";
import { type AlarmSettings, DEFAULT_HOLD_OUT } from "../../metrics/settings";
import {
  describeVerdict,
  EXCESS_CAUSES,
  formatExact,
  formatInterval,
  formatLeadInterval,
  formatMedianLead,
  formatRate,
  formatThreshold,
  formatTime,
  NO_THRESHOLD,
  whyNoLeadInterval,
} from "../../report/format";
import type { Interval } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun, useWorkspace } from "../../state/context";
import { BigFigure } from "../shared/BigFigure";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { ToRobot } from "./ToRobot";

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
            {EXCESS_CAUSES}: see{" "}
            <button type="button" className="plain link" onClick={showRunningRate}>
              the running rate below
            </button>
            .
          </>
        )}
      </span>
      {alarms.setOn?.source === "test" && !alarms.unset && (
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

/** The timer's figure under a monitor's. */
const Beside = ({ monitor, children }: { monitor: string; children: ReactNode }) =>
  monitor !== TIMER && <div>Timer: {children}</div>;

function Rates({ monitor, operating: { alarms, timer } }: Omit<Props, "settings">) {
  const { falseAlarms, successes, interval, caught, failures, caughtInterval, setOn, inSample, unset } = alarms;
  const within = (own: Interval | null) => (own ? `95%: ${formatInterval(own)}` : alarms.rateReason);
  return (
    <>
      <BigFigure
        label={<Term name="falseAlarmRate">False alarms</Term>}
        value={formatRate(alarms, "falseAlarmRate")}
        isSet={inSample}
        testId="false-alarm-rate"
      >
        {!unset && (
          <>
            <Count show="false-alarms">{formatCount(falseAlarms)}</Count> of {counted(successes, "success")}
            <div>{inSample ? <Term name="inSample">as set, not tested</Term> : within(interval)}</div>
            <Beside monitor={monitor}>{formatRate(timer.alarms, "falseAlarmRate")}</Beside>
          </>
        )}
        {unset && successes === 0 && alarms.rateReason}
        {!unset && setOn?.source === "held-out" && (
          <div>
            Set on <Count show="held-out">other successes</Count>
          </div>
        )}
      </BigFigure>
      <BigFigure
        label={<Term name="caughtRate">Caught</Term>}
        value={formatRate(alarms, "caughtRate")}
        testId="caught-rate"
      >
        {!unset && (
          <>
            <Count show="caught">{formatCount(caught)}</Count> of {counted(failures, "failure")}
            <div>{within(caughtInterval)}</div>
            <Beside monitor={monitor}>{formatRate(timer.alarms, "caughtRate")}</Beside>
          </>
        )}
      </BigFigure>
    </>
  );
}

/** Lead time where there are onsets, and else who alarms first. */
function Earliness({ monitor, operating: { alarms, lead, timing, timer } }: Omit<Props, "settings">) {
  const unit = useRun().timeUnit ?? null;
  if (!lead && timing && !alarms.unset) {
    return (
      <BigFigure label={<Term name="timing">Alarms first</Term>} value={formatCount(timing.first)}>
        <Count show="first">of {counted(timing.failures, "failure")}</Count>
        <div>
          Matched timer: <Count show="timer-first">{formatCount(timing.timerFirst)}</Count>
        </div>
      </BigFigure>
    );
  }
  return (
    <BigFigure
      label={<Term name="leadTime">Median lead</Term>}
      value={lead && alarms.unset ? NO_THRESHOLD : formatMedianLead(lead, unit)}
      testId="median-lead"
    >
      {!lead && "No failure has an onset."}
      {lead && !alarms.unset && (
        <>
          <Count show="forecast">{formatCount(lead.forecast)}</Count> of {formatCount(lead.onsets)} forecast
          <div>{whyNoLeadInterval(lead) ?? `95%: ${formatLeadInterval(lead.medianInterval)}`}</div>
          <Beside monitor={monitor}>{timer.alarms.unset ? NO_THRESHOLD : formatMedianLead(timer.lead, unit)}</Beside>
        </>
      )}
    </BigFigure>
  );
}

/** The threshold in force and what it buys, each figure beside the timer's. */
export function Outcome({ monitor, operating, settings }: Props) {
  const unit = useRun().timeUnit ?? null;
  const { alarms, timer } = operating;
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
          <Beside monitor={monitor}>
            {timer.alarms.threshold === null
              ? formatThreshold(timer.alarms, settings.scope)
              : formatTime(Number(timer.alarms.rounded), unit, formatExact)}
          </Beside>
        </BigFigure>
        <Rates monitor={monitor} operating={operating} />
        <Earliness monitor={monitor} operating={operating} />
      </div>
      <Verdict operating={operating} settings={settings} />
      {/* The key drops a refusal once its cause is gone. */}
      <ToRobot key={`${monitor} ${alarms.rule} ${alarms.tasksWithoutThreshold}`} monitor={monitor} />
    </div>
  );
}
