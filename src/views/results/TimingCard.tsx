import { counted, formatCount } from "../../formats/counts";
import { timingStatement } from "../../report/answer";
import { formatAlarmTime, UNDEFINED } from "../../report/format";
import type { Overview, TimingReport } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { Measure, type Reading } from "./Measure";

interface Props {
  monitor: string;
  result: Operating | undefined;
  summary: Overview | undefined;
}

function read(timing: TimingReport | null, show: "first" | "timer-first"): Reading {
  if (!timing) return { figure: UNDEFINED };
  return {
    figure: formatCount(show === "first" ? timing.first : timing.timerFirst),
    below: <Count show={show}>first, of {counted(timing.failures, "failure")}</Count>,
  };
}

/** The third measure of a run without onsets. */
export function TimingCard({ monitor, result, summary }: Props) {
  const { timeUnit = null, reading } = useRun();
  const isFilmed = Boolean(reading.videos?.counts.present);
  const timing = result && !result.alarms.unset ? result.timing : null;
  return (
    <Measure
      label="Alarm timing"
      title={<Term name="timing">Alarm timing</Term>}
      monitor={monitor}
      readings={result && [read(timing, "first"), read(timing, "timer-first")]}
    >
      {timing ? (
        <p>
          Median time of alarm: {formatAlarmTime(timing.medianAlarm, timeUnit)}; the <Term name="matchedTimer" />
          's: {formatAlarmTime(timing.timerMedianAlarm, timeUnit)}.
        </p>
      ) : (
        result && <p>{timingStatement(monitor, result, result.timer).text}</p>
      )}
      {Boolean(summary?.counts.failures) && (
        <p className="muted">
          This is not <Term name="leadTime">lead time</Term>, which needs onsets: log them, or{" "}
          <ViewLink view="review">mark them {isFilmed ? "from the videos" : "by eye"}</ViewLink>.
        </p>
      )}
    </Measure>
  );
}
