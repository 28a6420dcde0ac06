import { counted, formatCount } from "../../formats/counts";
import { DEFAULT_HOLD_OUT } from "../../metrics/settings";
import { EXCESS_CAUSES, formatFigure, formatInterval, NO_THRESHOLD } from "../../report/format";
import type { AlarmsReport } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useWorkspace } from "../../state/context";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Measure, type Reading, Within } from "./Measure";

interface Props {
  monitor: string;
  result: Operating | undefined;
}

function read({ falseAlarmRate, interval, inSample, unset }: AlarmsReport, testId?: string): Reading {
  if (unset) return { figure: NO_THRESHOLD, testId };
  const below = inSample ? (
    <Term name="inSample">as set, not tested</Term>
  ) : (
    interval && <Within text={formatInterval(interval)} />
  );
  return { figure: formatFigure(falseAlarmRate), isSet: inSample, below, testId };
}

/** A day of successes has nothing to catch, and is logged to set a threshold. */
function Catches({ monitor, result: { alarms, timer } }: { monitor: string; result: Operating }) {
  if (alarms.failures === 0) {
    return (
      monitor !== TIMER && (
        <p>
          Successes are enough to <ViewLink view="alarms">save a threshold for the robot</ViewLink>.
        </p>
      )
    );
  }
  return (
    <p>
      <Count show="caught">{formatCount(alarms.caught)}</Count> of {counted(alarms.failures, "failure")}{" "}
      <Term name="caughtRate">caught</Term>
      {monitor !== TIMER && !timer.alarms.unset && `; by the timer, ${formatCount(timer.alarms.caught)}`}.
    </p>
  );
}

function Meaning({ monitor, result }: { monitor: string; result: Operating }) {
  const { alarms } = result;
  const { changeSettings } = useWorkspace();
  if (alarms.unset) return <p>Nothing alarms, so there is no rate to judge.</p>;
  return (
    <>
      <p>
        <Count show="false-alarms">{formatCount(alarms.falseAlarms)}</Count> of {counted(alarms.successes, "success")}{" "}
        alarmed.{" "}
        {alarms.setOn?.source === "test" && (
          <button type="button" className="plain link" onClick={() => changeSettings({ holdOut: DEFAULT_HOLD_OUT })}>
            Test on half
          </button>
        )}
        {alarms.setOn?.source === "held-out" && (
          <>
            <Count show="held-out">{formatCount(alarms.setOn.successes)}</Count> others set the threshold.
          </>
        )}
      </p>
      <Catches monitor={monitor} result={result} />
      {alarms.verdict === "above" && (
        <p className="muted">
          {EXCESS_CAUSES}: see <ViewLink view="alarms">Alarms</ViewLink>.
        </p>
      )}
    </>
  );
}

export function FalseAlarmCard({ monitor, result }: Props) {
  return (
    <Measure
      label="False alarms"
      title={<Term name="falseAlarmRate">False alarms</Term>}
      monitor={monitor}
      readings={result && [read(result.alarms, "false-alarm-rate"), read(result.timer.alarms)]}
    >
      {result && <Meaning monitor={monitor} result={result} />}
    </Measure>
  );
}
