import { counted, formatCount } from "../../formats/counts";
import { rateOf } from "../../metrics/alarm-counts";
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

/** The demonstration's threshold is its own, so that trying it changes none of the run's settings. */
export function TimerStep() {
  const { select } = useWorkspace();
  const { timeUnit } = useRun();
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
      <p>A monitor has to beat these rates, or warn earlier, to have shown anything.</p>
    </>
  );
  return (
    <Step number={2} title="Try a mere timer" story={story}>
      <RatesChart monitor={TIMER} title="The timer's alarm rates" threshold={threshold} {...rates} onDrag={dragTo} />
    </Step>
  );
}
