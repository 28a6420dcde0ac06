import { clamp } from "../../basics/clamp";
import { cutRocChart, horizonChart, SHORTEST_SUCCESS, WHOLE } from "../../charts/descriptions/trap";
import { HORIZONS } from "../../metrics/windows";
import { formatFigure, formatNumber, formatTime } from "../../report/format";
import type { AtHorizon } from "../../report/trap/windows";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { BigFigure } from "../shared/BigFigure";
import { MonitorName, useMonitorStyle } from "../shared/MonitorName";
import { between } from "../shared/NumberInput";
import { Pending } from "../shared/Pending";
import { Slider } from "../shared/Slider";
import { Term } from "../shared/Term";
import { Step } from "./Step";

const nearestHorizon = (x: number): number => HORIZONS[Math.round((x / WHOLE) * (HORIZONS.length - 1))];

function describeCutoff(x: number, [first, last]: AtHorizon["cutoffs"], unit: string | null): string {
  if (x === WHOLE) return "Whole episodes, as usually reported.";
  const times =
    first === last ? formatTime(last, unit) : `${formatNumber(first)} to ${formatTime(last, unit)}, by task`;
  return `${x === SHORTEST_SUCCESS ? "The shortest success" : "Episodes are cut at"}: ${times}.`;
}

function conclusion(x: number, timerAuc: number): string {
  if (x > SHORTEST_SUCCESS) return "Some successes have ended by now, so length still leaks into every monitor's AUC.";
  if (timerAuc === 0.5)
    return "No success has ended yet, so the timer is left guessing. Only here can a monitor show more than a clock.";
  return "No success has ended yet. The timer is under 0.500 because some failures already have.";
}

export function CutoffStep({ monitors }: { monitors: string[] }) {
  const { select } = useWorkspace();
  const { timeUnit } = useRun();
  const styleOf = useMonitorStyle();
  const monitor = useStore((state) => state.monitor);
  const wanted = clamp(
    useStore((state) => state.selection.cutoff ?? WHOLE),
    [0, WHOLE],
  );
  const { data: cut, argument } = useQuery("atHorizon", { monitor, x: wanted });
  const curves = useQuery("horizonCurves", monitors).data ?? [];
  if (!cut || !argument) return <Pending height={440} />;

  const timerAuc = cut.curves[cut.curves.length - 1].auc;
  const cutAt = (cutoff: number): void => select({ cutoff });
  const isCut = wanted <= SHORTEST_SUCCESS;
  const story = (
    <>
      <p>
        Drag the <Term name="cutoff" /> back to 1, the end of each task's shortest success, and watch the timer's{" "}
        <Term name="roc" /> fall to the diagonal.
      </p>
      <Slider label="Cutoff" stops={HORIZONS} value={wanted} allowed={between(0, WHOLE)} onChange={cutAt}>
        {describeCutoff(argument.x, cut.cutoffs, timeUnit ?? null)}
      </Slider>
      <div className="big-figures">
        {cut.curves.map(({ monitor: name, auc }) => (
          <BigFigure
            key={name}
            label={<MonitorName name={name} />}
            value={formatFigure(auc)}
            testId={name === TIMER ? "trap-timer-auc" : "trap-monitor-auc"}
          >
            AUC within task
          </BigFigure>
        ))}
      </div>
      <div>
        <button type="button" onClick={() => cutAt(isCut ? WHOLE : SHORTEST_SUCCESS)}>
          {isCut ? "Back to whole episodes" : "Cut at the shortest success"}
        </button>
      </div>
      <p>{conclusion(argument.x, timerAuc)}</p>
    </>
  );
  return (
    <Step number={3} title="Take the clock away" story={story}>
      <div className="cutoff-charts">
        <Figure
          name="Within-task ROC"
          chart={cutRocChart(cut, argument.x, styleOf)}
          saves={{ kind: "cut-roc", ...argument }}
        />
        <Figure
          chart={horizonChart(curves, cut, argument.x, styleOf)}
          saves={{ kind: "horizon", monitors, ...argument }}
          onDrag={(x) => cutAt(nearestHorizon(x))}
        />
      </div>
    </Step>
  );
}
