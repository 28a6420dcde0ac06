import { counted, formatCount } from "../../formats/counts";
import { type AlarmCounts, rateOf } from "../../metrics/alarm-counts";
import { formatExact, formatFigure, formatTime } from "../../report/format";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { RatesChart } from "../alarms/RatesChart";
import { BigFigure } from "../shared/BigFigure";
import { Count } from "../shared/Count";
import { between } from "../shared/NumberInput";
import { Pending } from "../shared/Pending";
import { Slider } from "../shared/Slider";
import { Term } from "../shared/Term";
import { Step } from "./Step";

function compareRates(own: AlarmCounts, timer: AlarmCounts): string {
  const [caught, spared] = [own.caught - timer.caught, timer.falseAlarms - own.falseAlarms];
  if (caught > 0 && spared < 0) return "catches more, but with more false alarms";
  return caught >= 0 && spared >= 0 && caught + spared > 0 ? "beats them in this run" : "does not beat them";
}

/** How the selected monitor does in that test, at its threshold in force. */
function Challenger({ monitor, timer }: { monitor: string; timer: AlarmCounts }) {
  const { data, stale } = useQuery("operating", monitor);
  if (!data || stale) return <Pending height={100} />;
  const { alarms, timing } = data;
  if (alarms.unset) return <p>{alarms.reason}</p>;
  if (alarms.failures === 0) return <p>{alarms.rateReason}</p>;
  return (
    <p data-testid="trap-answer">
      <strong>
        <bdi>{monitor}</bdi> {compareRates(alarms, timer)}
      </strong>
      : it catches {formatCount(alarms.caught)} with {counted(alarms.falseAlarms, "false alarm")}.{" "}
      {timing && (
        <>
          <strong>
            {timing.p === null
              ? "It alarms"
              : timing.sooner
                ? "It does alarm earlier"
                : "It is not shown to alarm earlier"}
          </strong>
          : before an <Term name="matchedTimer">equally cautious timer</Term> in {counted(timing.first, "failure")}, and
          after it in {formatCount(timing.timerFirst)}.
        </>
      )}
    </p>
  );
}

/** The demonstration's threshold is its own, so that trying it changes none of the run's settings. */
export function TimerStep() {
  const { select } = useWorkspace();
  const { timeUnit } = useRun();
  const monitor = useStore((state) => state.monitor);
  const dragged = useStore((state) => state.selection.timer);
  const stops = useQuery("thresholdStops", TIMER).data;
  const alarms = useQuery("timerAlarms", dragged ?? null).data;
  if (!stops || !alarms) return <Pending height={370} />;

  const { threshold, caught, failures, falseAlarms, successes } = alarms;
  const rates = { caught: rateOf(caught, failures), falseAlarm: rateOf(falseAlarms, successes) };
  const count = (show: "caught" | "false-alarms", alarmed: number) => (
    <Count show={show} monitor={TIMER} timer={threshold}>
      {formatCount(alarmed)}
    </Count>
  );
  const dragTo = (timer: number): void => select({ timer: Math.max(0, timer) });
  const story = (
    <>
      <p>Drag the threshold of a monitor that only watches the clock.</p>
      <Slider
        label="Timer threshold"
        stops={stops[0] < 0 ? stops.subarray(1) : stops}
        value={dragged ?? threshold}
        allowed={between(0)}
        onChange={dragTo}
      >
        It alarms once an episode runs past {timeUnit ? "" : "time "}
        {formatTime(threshold, timeUnit ?? null, formatExact)}.
      </Slider>
      <div className="big-figures">
        <BigFigure
          label={<Term name="caughtRate">Caught</Term>}
          value={formatFigure(rates.caught)}
          testId="trap-caught"
        >
          {count("caught", caught)} of {counted(failures, "failure")}
        </BigFigure>
        <BigFigure
          label={<Term name="falseAlarmRate">False alarms</Term>}
          value={formatFigure(rates.falseAlarm)}
          testId="trap-false-alarms"
        >
          {count("false-alarms", falseAlarms)} of {counted(successes, "success")}
        </BigFigure>
      </div>
      <p>A monitor has to beat these rates, or alarm earlier, to have shown anything.</p>
      {monitor !== TIMER && <Challenger monitor={monitor} timer={alarms} />}
    </>
  );
  return (
    <Step number={2} title="Try a mere timer" story={story}>
      <RatesChart
        monitor={TIMER}
        saves={{ kind: "timer-rates", threshold: dragged ?? null }}
        threshold={threshold}
        {...rates}
        onDrag={dragTo}
      />
    </Step>
  );
}
