import { counted, formatCount } from "../../formats/counts";
import { type AlarmSettings, DEFAULT_HOLD_OUT } from "../../metrics/settings";
import { describeExcess, describeVerdict, formatFigure, formatInterval, formatThreshold } from "../../report/format";
import type { AlarmsReport } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useWorkspace } from "../../state/context";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Measure, type Reading, Within } from "./Measure";

interface Props {
  monitor: string;
  result: Operating | undefined;
  /** Those that made the result. */
  settings: AlarmSettings;
}

function read({ falseAlarmRate, interval }: AlarmsReport, testId?: string): Reading {
  return {
    figure: formatFigure(falseAlarmRate),
    below: interval && <Within text={formatInterval(interval)} />,
    testId,
  };
}

function Meaning({ result: { alarms, timer }, settings }: { result: Operating; settings: AlarmSettings }) {
  const { changeSettings } = useWorkspace();
  const threshold = formatThreshold(alarms, settings.scope);
  return (
    <>
      <p>
        <Count show="false-alarms">{formatCount(alarms.falseAlarms)}</Count> of {counted(alarms.successes, "success")}{" "}
        alarmed{" "}
        <span className="nowrap">
          (<Term name="threshold" />: {threshold}).
        </span>
      </p>
      <p>
        <Count show="caught">{formatCount(alarms.caught)}</Count> of {counted(alarms.failures, "failure")}{" "}
        <Term name="caughtRate">caught</Term>
        {alarms.caughtRate !== null &&
          `: ${formatFigure(alarms.caughtRate)} (${formatInterval(alarms.caughtInterval)}). The timer catches ${formatFigure(timer.alarms.caughtRate)}`}
        .
      </p>
      <p className="muted">
        {alarms.rateReason ?? describeVerdict(alarms, settings.alpha)}{" "}
        {alarms.verdict === "above" && (
          <>
            {describeExcess(alarms)}: see the running rate in <ViewLink view="alarms">Alarms</ViewLink>.
          </>
        )}
        {alarms.inSample && (
          <button type="button" className="plain link" onClick={() => changeSettings({ holdOut: DEFAULT_HOLD_OUT })}>
            Hold half out
          </button>
        )}
      </p>
    </>
  );
}

export function FalseAlarmCard({ monitor, result, settings }: Props) {
  return (
    <Measure
      label="False alarms"
      title={<Term name="falseAlarmRate">False alarms</Term>}
      tags={
        result?.alarms.inSample && (
          <span className="badge warning">
            <Term name="inSample" />
          </span>
        )
      }
      monitor={monitor}
      readings={result && [read(result.alarms, "false-alarm-rate"), read(result.timer.alarms)]}
    >
      {result && <Meaning result={result} settings={settings} />}
    </Measure>
  );
}
