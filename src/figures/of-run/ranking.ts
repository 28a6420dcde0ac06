// The charts of Results and Timer trap.

import { marked } from "../../charts/chart";
import {
  gridFrame,
  monitorsRocChart,
  peaksChart,
  pointMarker,
  rocChart,
  rocPanel,
  taskRows,
  withThreshold,
} from "../../charts/descriptions/results";
import {
  cutRocChart,
  horizonChart,
  ladderChart,
  lengthsChart,
  SHORTEST_SUCCESS,
  WHOLE,
} from "../../charts/descriptions/trap";
import { WEIGHTED } from "../../export/methods";
import { counted, formatCount } from "../../formats/counts";
import { createCache } from "../../metrics/cache";
import { cutoffOf } from "../../metrics/windows";
import { describeWindow, formatExact, formatFigure, formatPercent, formatTime, inProse } from "../../report/format";
import { type MeanCurve, meanCurves } from "../../report/mean-curves";
import { operating, taskCurves, taskPeaks } from "../../report/results";
import type { TaskCurve, TaskOperating } from "../../report/results-types";
import { buildOverview } from "../../report/summary";
import { lengths } from "../../report/trap/lengths";
import { atHorizon, horizonCurves, ladders } from "../../report/trap/windows";
import { TIMER } from "../../run/run";
import { WHOLE_EPISODES } from "../wording";
import { episodesOf, type Recipes, type Subject, thresholdNotes, windowOf } from "./recipe";

/** With their legend and caption, so many small charts fit a page. */
const TASKS_ON_A_SHEET = 20;

function weighting({ settings, cohort: { tasks, ranked } }: Subject): string[] {
  const unranked = tasks.length - ranked.length;
  return [
    ...(ranked.length > 1 ? [`Tasks are ${WEIGHTED[settings.weighting]}.`] : []),
    ...(unranked > 0 ? [`The ranking leaves out ${counted(unranked, "task")} with only one outcome.`] : []),
  ];
}

const areas = (curves: MeanCurve[]): string =>
  `AUC: ${curves.map(({ monitor, auc }) => `${inProse(monitor)} ${formatFigure(auc)}`).join(", ")}.`;

/** The same words as `describeWindow`, for a point of the horizon curve. */
function describeHorizon(x: number): string {
  if (x === WHOLE) return WHOLE_EPISODES;
  if (x === SHORTEST_SUCCESS) return describeWindow("shortest-success", null);
  return x < SHORTEST_SUCCESS
    ? `up to ${formatPercent(x)} of each task's shortest success`
    : `up to ${formatPercent(x - SHORTEST_SUCCESS)} of the way from each task's shortest success to its longest episode`;
}

const known = createCache<{ curves: TaskCurve[]; points: Map<string, TaskOperating> }>(1);

/** Kept, since a chart of each task would else compute those of all. */
function tasksOf({ run, settings }: Subject, monitor: string) {
  return known(run, JSON.stringify([monitor, settings]), () => ({
    curves: taskCurves(run, settings, monitor),
    points: new Map(operating(run, settings, monitor).tasks.map((own) => [own.task, own])),
  }));
}

/** One task with its own cutoff, which is Infinity for whole episodes. */
function taskIn(subject: Subject, monitor: string, name: string) {
  const { settings, cohort, unit } = subject;
  const task = cohort.tasks.find((own) => own.name === name);
  if (!task) return null;
  const cutoff = cutoffOf(cohort, task, settings.window) ?? Infinity;
  return {
    isCut: cutoff < Infinity,
    operating: tasksOf(subject, monitor).points.get(name),
    basis: {
      episodes: episodesOf([task]),
      window:
        cutoff < Infinity
          ? `${windowOf(subject)}, here ${formatTime(cutoff, unit ?? null, formatExact)}`
          : WHOLE_EPISODES,
      notes: thresholdNotes(subject, [monitor]),
    },
  };
}

export const RANKING: Recipes<"roc" | "tasks" | "task-roc" | "peaks" | "lengths" | "cut-roc" | "horizon" | "ladder"> = {
  roc(subject, { monitors }) {
    const { run, settings, cohort, unit, styleOf } = subject;
    const curves = meanCurves(run, settings, monitors);
    if (curves.length === 0) return [];
    const chart = monitorsRocChart(curves, settings.window, unit ?? null, styleOf);
    return [
      {
        name: ["roc"],
        // The page's caption gives the window, which this one states anyway.
        chart: { ...chart, caption: `The mean of the tasks' curves. ${areas(curves)}` },
        monitors,
        episodes: episodesOf(cohort.ranked),
        window: windowOf(subject),
        notes: weighting(subject),
      },
    ];
  },

  tasks(subject, { monitor }) {
    const { run, settings, cohort, styleOf } = subject;
    const { curves: all, points } = tasksOf(subject, monitor);
    const ranked = taskRows(buildOverview(run, settings), all).filter(({ ranking }) => ranking);
    const sheets = Math.ceil(ranked.length / TASKS_ON_A_SHEET);
    const size = Math.ceil(ranked.length / sheets);
    return Array.from({ length: sheets }, (_, sheet) => {
      const [from, to] = [sheet * size, Math.min(ranked.length, (sheet + 1) * size)];
      const rows = ranked.slice(from, to);
      const panels = rows.map((row) => rocPanel(row, points.get(row.name), monitor, styleOf));
      const frame = gridFrame(rows, monitor, styleOf);
      const hasCurves = Boolean(rows[0].ranking?.curve);
      const curves = panels.flatMap(({ series }, p) =>
        series.flatMap(({ name, x, y }) =>
          Array.from(x, (at, i) => [
            rows[p].name,
            name,
            at,
            y[i],
            rows[p].ranking?.[name === TIMER ? "timerAuc" : "auc"],
          ]),
        ),
      );
      const part = `These are tasks ${formatCount(from + 1)} to ${formatCount(to)} of the ${formatCount(ranked.length)} with both outcomes.`;
      return {
        name: ["tasks", ...(sheets > 1 ? [`${sheet + 1}`] : []), monitor],
        chart: { ...frame, panels, among: run.episodes.taskNames },
        data: hasCurves
          ? { columns: ["Task", "Monitor", frame.x.label, frame.y.label, "AUC"], rows: curves }
          : undefined,
        monitors: [monitor, TIMER],
        episodes: episodesOf(cohort.ranked.slice(from, to)),
        window: windowOf(subject),
        notes: [...(sheets > 1 ? [part] : []), ...(hasCurves ? thresholdNotes(subject, [monitor]) : [])],
      };
    });
  },

  "task-roc"(subject, { monitor, task }) {
    const { styleOf, short } = subject;
    const ranking = tasksOf(subject, monitor).curves.find((own) => own.task === task);
    const own = taskIn(subject, monitor, task);
    if (!ranking?.curve || !own) return [];
    const point = pointMarker(own.operating, styleOf(monitor).color);
    const chart = marked(rocChart(ranking, short(task), monitor, styleOf), point);
    return [{ name: ["roc", monitor, short(task)], chart, monitors: [monitor, TIMER], ...own.basis }];
  },

  peaks(subject, { monitor, task }) {
    const { run, settings, short } = subject;
    const own = taskIn(subject, monitor, task);
    const peaks = own && peaksChart(taskPeaks(run, settings, { monitor, task }), short(task), monitor, own.isCut);
    if (!own || !peaks) return [];
    const chart = withThreshold(peaks, own.operating);
    return [{ name: ["peaks", monitor, short(task)], chart, monitors: [monitor], ...own.basis }];
  },

  lengths({ run, settings, cohort, unit }) {
    const chart = lengthsChart(lengths(run, settings), unit);
    return [{ name: ["lengths"], chart, monitors: [], episodes: [cohort.members], window: WHOLE_EPISODES }];
  },

  "cut-roc"(subject, { monitor, x }) {
    const { run, settings, cohort, styleOf } = subject;
    const cut = atHorizon(run, settings, { monitor, x });
    if (!cut) return [];
    const chart = cutRocChart(cut, x, styleOf);
    return [
      {
        name: ["roc", x === WHOLE ? "whole" : `cutoff ${x}`, monitor],
        chart: { ...chart, caption: `${chart.caption} ${areas(cut.curves)}` },
        monitors: [monitor, TIMER],
        episodes: episodesOf(cohort.ranked),
        window: describeHorizon(x),
        notes: weighting(subject),
        tries: describeHorizon(x) !== windowOf(subject) && "window",
      },
    ];
  },

  async horizon(subject, { monitors, monitor, x }) {
    const { run, settings, cohort, styleOf } = subject;
    const cut = atHorizon(run, settings, { monitor, x });
    if (!cut) return [];
    return [
      {
        name: ["horizon"],
        chart: horizonChart(await horizonCurves(run, settings, monitors), cut, x, styleOf),
        monitors,
        episodes: episodesOf(cohort.ranked),
        window:
          "up to a cutoff that runs from 0, through each task's shortest success at 1, to its longest episode at 2",
        notes: weighting(subject),
        tries: "window",
      },
    ];
  },

  ladder(subject, { monitors }) {
    const { run, settings, cohort, styleOf } = subject;
    if (cohort.ranked.length === 0) return [];
    const rows = ladders(run, settings, monitors);
    return [
      {
        name: ["ladder"],
        chart: { ...ladderChart(rows, TIMER, styleOf), caption: "Beside each name is its ranking." },
        data: {
          columns: ["Monitor", "Pooled, whole episodes", "Within task, whole episodes", "Ranking", "Low", "High"],
          rows: rows.map((row) => [row.monitor, row.pooledWhole, row.withinWhole, row.auc, ...(row.interval ?? [])]),
        },
        monitors,
        episodes: [cohort.members],
        window: `${windowOf(subject)} for the ranking, and ${WHOLE_EPISODES} for the other two figures`,
        notes: weighting(subject),
      },
    ];
  },
};
