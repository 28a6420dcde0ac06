import { memo, useMemo } from "react";
import { catchChart, sweepChart, withInForce } from "../../charts/descriptions/timing";
import { counted, formatCount } from "../../formats/counts";
import { describeSooner, formatTime } from "../../report/format";
import type { TimingReport } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Count } from "../shared/Count";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";

const TITLE = "Who alarms first?";

function Race({ monitor, timing, failures }: { monitor: string; timing: TimingReport; failures: number }) {
  const { timeUnit = null } = useRun();
  const { first, timerFirst, medianAlarm, timerMedianAlarm, adjustedOver, pAdjusted } = timing;
  const medianOf = (time: number | null): string => (time === null ? "never" : formatTime(time, timeUnit));
  return (
    <div className="card race" data-testid="race">
      <p>
        Of {counted(timing.failures, "failure")}, <bdi>{monitor}</bdi> alarms first in{" "}
        <Count show="first">{formatCount(first)}</Count> and the matched timer in{" "}
        <Count show="timer-first">{formatCount(timerFirst)}</Count>: <strong>{describeSooner(timing)}</strong>.
      </p>
      <p className="muted">
        Ties: {formatCount(timing.failures - first - timerFirst)}. Median first alarm: {medianOf(medianAlarm)}; the
        timer's: {medianOf(timerMedianAlarm)}.{" "}
        {pAdjusted !== null && adjustedOver > 1 && `The test allows for ${counted(adjustedOver, "monitor")}. `}
        {failures > timing.failures &&
          `Left out: ${counted(failures - timing.failures, "failure")} in tasks with no success to match the timer on.`}
      </p>
    </div>
  );
}

const CatchChart = memo(function CatchChart({ monitor }: { monitor: string }) {
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const { data, argument: name } = useQuery("catchCurves", monitor);
  if (!data || name === undefined) return <Pending height={380} />;
  return (
    <Figure chart={catchChart(data, { name, ...styleOf(name) }, timeUnit)} saves={{ kind: "catch", monitor: name }} />
  );
});

function SweepChart({ monitor, operating: { timing, timer } }: { monitor: string; operating: Operating }) {
  const styleOf = useMonitorStyle();
  const { data, argument } = useQuery("usualSweeps", monitor);
  const lines = useMemo(() => data && sweepChart(data, styleOf), [data, styleOf]);
  if (!data) return <Pending height={380} />;
  if (!lines) return <p className="muted">There are too few successes to sweep the target.</p>;
  const { color } = styleOf(monitor);
  return (
    <Figure
      chart={timing && argument === monitor ? withInForce(lines, timing, color, !timer.alarms.unset) : lines}
      saves={{ kind: "sweep", monitor }}
    />
  );
}

function whyNoRace(monitor: string, { alarms }: Operating): string {
  if (monitor === TIMER) return "The timer is what monitors race against.";
  if (alarms.unset) return "Without a threshold, nothing alarms.";
  return "No task has both a failure and a success to count alarms on.";
}

/** Alarm timing, which needs no onset. */
export const TimingSection = memo(function TimingSection(chosen: { monitor: string }) {
  const { data: operating, argument: monitor } = useQuery("operating", chosen.monitor);
  if (!operating || monitor === undefined) return <Pending />;

  const { timing, alarms } = operating;
  if (!timing || alarms.unset) return <Section title={TITLE} lead={whyNoRace(monitor, operating)} />;
  const lead = (
    <>
      The monitor against an equally cautious clock, the <Term name="matchedTimer" />.
    </>
  );
  return (
    <Section title={TITLE} lead={lead}>
      <Race monitor={monitor} timing={timing} failures={alarms.failures} />
      <div className="columns">
        <CatchChart monitor={monitor} />
        <SweepChart monitor={monitor} operating={operating} />
      </div>
    </Section>
  );
});
