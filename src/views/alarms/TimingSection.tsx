import { memo, useMemo } from "react";
import { catchChart, sweepChart, withInForce } from "../../charts/descriptions/timing";
import { counted, formatCount } from "../../formats/counts";
import { describeSooner, formatAlarmTime, whyNoTiming } from "../../report/format";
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
  const { timeUnit } = useRun();
  const { first, timerFirst, medianAlarm, timerMedianAlarm, adjustedOver, pAdjusted } = timing;
  return (
    <div className="card race" data-testid="race">
      <p>
        Of {counted(timing.failures, "failure")}, <bdi>{monitor}</bdi> alarms first in{" "}
        <Count show="first">{formatCount(first)}</Count> and the matched timer in{" "}
        <Count show="timer-first">{formatCount(timerFirst)}</Count>: <strong>{describeSooner(timing)}</strong>.
      </p>
      <p className="muted">
        Ties: {formatCount(timing.failures - first - timerFirst)}. Median first alarm:{" "}
        {formatAlarmTime(medianAlarm, timeUnit)}; the timer's: {formatAlarmTime(timerMedianAlarm, timeUnit)}.{" "}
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

/** Alarm timing, which needs no onset. */
export const TimingSection = memo(function TimingSection(chosen: { monitor: string }) {
  const { data: operating, argument: monitor } = useQuery("operating", chosen.monitor);
  if (!operating || monitor === undefined) return <Pending />;

  const { timing, alarms } = operating;
  if (monitor === TIMER) return <Section title={TITLE} lead="The timer is what monitors race against." />;
  if (!timing || alarms.unset) return <Section title={TITLE} lead={whyNoTiming(alarms)} />;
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
