import { counted } from "../../formats/counts";
import type { RankingWindow } from "../../metrics/settings";
import { describeWindow, formatFigure, formatInterval } from "../../report/format";
import type { MeanCurve } from "../../report/mean-curves";
import type { RocPoint, TaskCurve, TaskPeaks } from "../../report/results-types";
import { TIMER } from "../../run/run";
import type { Chart, Domain } from "../chart";
import { FAILURE, type StyleOf, SUCCESS } from "../colors";
import { histogram, ROC_AXES } from "../kinds";

export const POINT_LABEL = "alarms up to the cutoff, at the current threshold";

/** As tall as the ROC chart that stands beside it. */
const PEAKS_HEIGHT = 358;

/** A little wide, since the timer's curve may run along the very edges. */
const RATES: Domain = [-0.02, 1.02];

export function meanRocChart(title: string, caption: string, curves: MeanCurve[], styleOf: StyleOf): Chart {
  return {
    title,
    caption,
    x: { ...ROC_AXES.x, domain: RATES },
    y: { ...ROC_AXES.y, domain: RATES },
    height: "square",
    series: curves.map(({ monitor, x, y }) => ({ name: monitor, ...styleOf(monitor), x, y })),
    markers: [{ kind: "diagonal" }],
  };
}

export function monitorsRocChart(
  curves: MeanCurve[],
  window: RankingWindow,
  unit: string | null,
  styleOf: StyleOf,
): Chart {
  const caption = `Mean of the tasks' curves, with episodes compared ${describeWindow(window, unit)}.`;
  return meanRocChart("ROC curves", caption, curves, styleOf);
}

/** The task must have curves. `name` is what the reader sees of its name. */
export function rocChart(task: TaskCurve, name: string, monitor: string, styleOf: StyleOf): Chart {
  const curves = new Map<string, RocPoint[] | null>().set(monitor, task.curve).set(TIMER, task.timerCurve);
  return {
    ...ROC_AXES,
    title: `ROC curve of task ${name}`,
    caption: `AUC ${formatFigure(task.auc)} (95% interval ${formatInterval(task.interval)}); the timer's is ${formatFigure(task.timerAuc)}.`,
    series: [...curves].map(([own, points]) => {
      return { name: own, ...styleOf(own), x: points?.map(([x]) => x) ?? [], y: points?.map(([, y]) => y) ?? [] };
    }),
    markers: [{ kind: "diagonal" }],
    legend: [{ label: POINT_LABEL, color: styleOf(monitor).color, shape: "circle" }],
  };
}

/** Null if no episode has a score. `isCut` says whether the task has a cutoff. */
export function peaksChart(
  { successes, failures }: TaskPeaks,
  name: string,
  monitor: string,
  isCut: boolean,
): Chart | null {
  const unscored = [...successes, ...failures].filter(({ peak }) => peak === null).length;
  if (unscored === successes.length + failures.length) return null;
  const chart = histogram(
    `Peaks of task ${name}, by outcome`,
    `Peak of ${monitor} ${isCut ? "up to the cutoff" : "in the whole episode"}`,
    [
      { name: "Successes", ...SUCCESS, values: successes.map(({ peak }) => peak) },
      { name: "Failures", ...FAILURE, values: failures.map(({ peak }) => peak) },
    ],
    successes.map(({ peak }) => peak),
  );
  const caption =
    unscored > 0 ? `Not drawn: ${counted(unscored, "episode")} with no score inside the window.` : undefined;
  return { ...chart, caption, height: PEAKS_HEIGHT };
}
