import { counted, formatCount } from "../../formats/counts";
import type { RankingWindow } from "../../metrics/settings";
import { describeWindow, formatFigure, formatInterval } from "../../report/format";
import type { MeanCurve } from "../../report/mean-curves";
import type { Overview, TaskReport } from "../../report/report-types";
import type { RocPoint, TaskCurve, TaskOperating, TaskPeaks } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { type Chart, type ChartGrid, type Domain, type Marker, marked, type Series } from "../chart";
import { FAILURE, type StyleOf, SUCCESS } from "../colors";
import { histogram, ROC_AXES } from "../kinds";

const POINT_LABEL = "alarms up to the cutoff, at the threshold in force";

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

/** The monitor's and the timer's. They are empty where the task has none. */
function curvesOf({ curve, timerCurve }: TaskCurve, monitor: string, styleOf: StyleOf): Series[] {
  const curves = new Map<string, RocPoint[] | null>().set(monitor, curve).set(TIMER, timerCurve);
  return [...curves].map(([own, points]) => {
    return { name: own, ...styleOf(own), x: points?.map(([x]) => x) ?? [], y: points?.map(([, y]) => y) ?? [] };
  });
}

/** Where the threshold in force puts a task on its ROC chart. */
export function pointMarker(operating: TaskOperating | undefined, color: string): Marker {
  const [x, y] = operating?.point ?? [];
  return { kind: "dot", x, y, color };
}

/** The task must have curves. `name` is what the reader sees of its name. */
export function rocChart(task: TaskCurve, name: string, monitor: string, styleOf: StyleOf): Chart {
  return {
    ...ROC_AXES,
    title: `ROC curve of task ${name}`,
    caption: `AUC ${formatFigure(task.auc)} (95% interval ${formatInterval(task.interval)}); the timer's is ${formatFigure(task.timerAuc)}.`,
    series: curvesOf(task, monitor, styleOf),
    markers: [{ kind: "diagonal" }],
    legend: [{ label: POINT_LABEL, color: styleOf(monitor).color, shape: "circle" }],
  };
}

/** A task with all that no threshold moves. It has a ranking if it has both outcomes. */
export interface TaskRow extends TaskReport {
  name: string;
  ranking: TaskCurve | undefined;
}

export function taskRows({ taskNames, tasks }: Overview, curves: TaskCurve[]): TaskRow[] {
  const byTask = new Map(curves.map((curve) => [curve.task, curve]));
  return taskNames.map((name) => ({ ...tasks[name], name, ranking: byTask.get(name) }));
}

export const failedOf = ({ failures, successes }: TaskRow): string =>
  `${formatCount(failures)} of ${formatCount(failures + successes)} failed`;

/** What stands around the tasks' small ROC charts. The `rows` are ranked, and there is one. */
export function gridFrame(rows: TaskRow[], monitor: string, styleOf: StyleOf): Omit<ChartGrid, "panels" | "among"> {
  const { x, y } = ROC_AXES;
  const lines = [...new Set([monitor, TIMER])].map((label) => ({ label, ...styleOf(label) }));
  return {
    title: `ROC curves of ${monitor} within the window, each under its AUC`,
    caption: rows[0].ranking?.curve
      ? "A dot counts alarms up to the task's cutoff; the report's rates count them in whole episodes, and so can be higher."
      : "Under matched pairs each pair has its own cutoff, so a task has an AUC but no curve.",
    x,
    y,
    legend: [...lines, { label: POINT_LABEL, color: styleOf(monitor).color, shape: "circle" }],
    table: {
      columns: ["Task", "AUC", "95% interval", "Timer's AUC", "Failures", "Successes"],
      rows: rows.map(({ name, ranking, failures, successes }) => {
        const { auc = null, interval = null, timerAuc = null } = ranking ?? {};
        return [name, formatFigure(auc), formatInterval(interval), formatFigure(timerAuc), failures, successes];
      }),
    },
  };
}

export function rocPanel(row: TaskRow, operating: TaskOperating | undefined, monitor: string, styleOf: StyleOf) {
  const { name, title, ranking, failures, successes } = row;
  return {
    name,
    title,
    figure: formatFigure(ranking?.auc ?? null),
    notes: [failedOf(row), `${failures}/${failures + successes} failed`, `${failures}/${failures + successes}`],
    series: ranking ? curvesOf(ranking, monitor, styleOf) : [],
    markers: [pointMarker(operating, styleOf(monitor).color)],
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

export const withThreshold = (peaks: Chart, operating: TaskOperating | undefined): Chart =>
  marked(peaks, { kind: "upright", at: operating?.threshold, label: "threshold" });
