import { counted, formatCount } from "../../formats/counts";
import { rateOf } from "../../metrics/alarm-counts";
import { formatFigure, formatTime } from "../../report/format";
import { TIMER } from "../../run/run";
import { select, setThreshold } from "../../state/actions";
import { useRun, useStore } from "../../state/store";
import { THRESHOLD_SETTINGS, useQuery } from "../../state/use-query";
import { RatesChart } from "../alarms/RatesChart";
import { BigFigure } from "../shared/BigFigure";
import { Count } from "../shared/Count";
import { Pending } from "../shared/Pending";
import { Slider } from "../shared/Slider";
import { Term } from "../shared/Term";
import { Step } from "./Step";

const dragTo = (timer: number): void => select({ timer: Math.max(0, timer) });

/** The demonstration's threshold is its own, so that trying it changes none of the run's settings. */
export function TimerStep() {
  const { timeUnit } = useRun();
  const dragged = useStore((state) => state.selection.timer);
  const stops = useQuery("thresholdStops", TIMER, { ignore: THRESHOLD_SETTINGS }).data;
  const alarms = useQuery("timerAlarms", dragged ?? null).data;
  const inForce = useQuery("operating", TIMER).data?.alarms.threshold;
  if (!stops || !alarms) return <Pending height={370} />;

  const { threshold, caught, failures, falseAlarms, successes } = alarms;
  const rates = { caught: rateOf(caught, failures), falseAlarm: rateOf(falseAlarms, successes) };
  // The Episodes view lists alarms at the threshold in force, so following a count must put this one in force.
  const adopt = (): void => {
    if (threshold !== inForce) setThreshold(TIMER, threshold);
  };
  const count = (show: "caught" | "false-alarms", alarmed: number) => (
    <span onClickCapture={adopt}>
      <Count show={show} monitor={TIMER}>
        {formatCount(alarmed)}
      </Count>
    </span>
  );
  const story = (
    <>
      <p>Drag the threshold of a monitor that only watches the clock.</p>
      <Slider
        label="Timer threshold"
        stops={stops[0] < 0 ? stops.subarray(1) : stops}
        value={dragged ?? threshold}
        min={0}
        onChange={dragTo}
      >
        It alarms once an episode runs past {timeUnit ? "" : "time "}
        {formatTime(threshold, timeUnit ?? null)}.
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
      <RatesChart monitor={TIMER} title="The timer's alarm rates" threshold={threshold} rates={rates} onDrag={dragTo} />
    </Step>
  );
}
