// The charts of alarms, which count whole episodes whatever the window.

import { type Chart, type ChartTable, marked } from "../../charts/chart";
import {
  achievedChart,
  type InForce,
  inForceOf,
  ratesChart,
  runningChart,
  targetingOf,
  thresholdMarkers,
  withTarget,
} from "../../charts/descriptions/alarms";
import { leadCharts, tradeoffCharts } from "../../charts/descriptions/lead";
import { catchChart, sweepChart, withInForce } from "../../charts/descriptions/timing";
import { hasTraces, tracesChart, withThresholdOver } from "../../charts/descriptions/traces";
import { counted } from "../../formats/counts";
import { rateOf } from "../../metrics/alarm-counts";
import { onsetsOf, withOnset } from "../../metrics/lead";
import { runningRates } from "../../report/alarm-curves/groups";
import { leadCurves } from "../../report/alarm-curves/leads";
import { achievedRates } from "../../report/alarm-curves/targets";
import { leadTradeoffs, thresholdCurves } from "../../report/alarm-curves/thresholds";
import { catchCurves, usualSweeps } from "../../report/alarm-curves/timing";
import { monitorAlarms } from "../../report/alarms";
import { describeOrigins, formatExact, formatFigure } from "../../report/format";
import { operating } from "../../report/results";
import { type TaskTraces, taskThreshold, taskTraces } from "../../report/task-traces";
import { timerAlarms } from "../../report/trap/lengths";
import { CALIBRATION } from "../../run/episodes";
import { TIMER } from "../../run/run";
import { WHOLE_EPISODES } from "../wording";
import {
  cutoffNote,
  type Drawn,
  episodesOf,
  judgedSuccesses,
  type Recipes,
  type Subject,
  thresholdNotes,
} from "./recipe";

/** What both alarm rates are counted on. */
const rated = (subject: Subject): Int32Array[] => [judgedSuccesses(subject, subject.cohort), subject.cohort.failures];

/** A chart that runs through the targets sets its own thresholds, whatever is in force. */
function sweptNote({ run, settings }: Subject, monitor: string): string {
  const rule = settings.rule === "band" ? "band" : "constant";
  const { setOn } = monitorAlarms(run, { ...settings, rule, thresholds: {} }, monitor).alarms;
  const among = setOn ? ` on ${counted(setOn.successes, `${setOn.source} success`)}` : "";
  return `At each target, a ${rule === "band" ? rule : "constant threshold"} is set${settings.scope === "task" ? " for each task" : ""}${among}.`;
}

function rates(subject: Subject, monitor: string, inForce: InForce): Drawn {
  const { run, settings, unit } = subject;
  const { threshold, caught, falseAlarm } = inForce;
  const chart = marked(
    ratesChart(monitor, thresholdCurves(run, settings, monitor), unit),
    ...thresholdMarkers(inForce),
  );
  const caption =
    threshold === null
      ? "Each threshold is one constant for all tasks; no such constant is in force."
      : `At the marked threshold, ${formatExact(threshold)}, the caught rate is ${formatFigure(caught)} and the false-alarm rate ${formatFigure(falseAlarm)}.`;
  return {
    name: ["rates", monitor],
    chart: { ...chart, caption },
    // The page's table gives a threshold as text, to keep its digits.
    data: chart.table && { ...chart.table, rows: chart.table.rows.map(([at, ...both]) => [Number(at), ...both]) },
    monitors: [monitor],
    episodes: rated(subject),
    window: WHOLE_EPISODES,
  };
}

/** Every point that is drawn. A NaN ends each trace. */
function tracesData({ successes, failures }: TaskTraces, { x }: Chart): ChartTable {
  const rows = Object.entries({ success: successes, failure: failures }).flatMap(([outcome, { ids, time, score }]) => {
    let trace = 0;
    return Array.from(time).flatMap((at, i) => {
      if (!Number.isNaN(at)) return [[ids[trace], outcome, at, score[i]]];
      trace++;
      return [];
    });
  });
  return { columns: ["Episode", "Outcome", x.label, "Score"], rows };
}

function targeting({ run, settings }: Subject, monitor: string) {
  const { alarms } = monitorAlarms(run, settings, monitor);
  const isLogged = run.monitors.some(({ name, threshold }) => name === monitor && threshold);
  const hasCalibration = run.episodes.split.includes(CALIBRATION);
  return alarms.unset ? null : targetingOf(alarms, settings, { isLogged, hasCalibration });
}

/** The charts of lead time come in pairs. `position` says which of the two is meant. */
function leadRecipe(name: string, position: number, isTradeoff: boolean) {
  return (subject: Subject, { monitor }: { monitor: string }): Drawn[] => {
    const { run, settings, cohort, unit, styleOf } = subject;
    const own = operating(run, settings, monitor);
    const curves = leadCurves(run, settings, monitor);
    if (!curves || !own.lead || own.alarms.unset || (isTradeoff && own.alarms.successes === 0)) return [];
    const charts = isTradeoff
      ? tradeoffCharts(leadTradeoffs(run, settings, monitor), { monitor, operating: own }, unit, styleOf)
      : leadCharts(curves, unit, styleOf);
    const monitors = name === "leads" ? [monitor] : [monitor, TIMER];
    const missing = cohort.failures.length - own.lead.onsets;
    const left = missing > 0 ? `; that leaves out ${counted(missing, "failure")} with none` : "";
    return [
      {
        name: [name, monitor],
        chart: charts[position],
        monitors,
        episodes: [withOnset(cohort, onsetsOf(run, settings)), isTradeoff ? judgedSuccesses(subject, cohort) : []],
        window: WHOLE_EPISODES,
        notes: [`Onsets: ${describeOrigins(own.lead.origins)}${left}.`, ...thresholdNotes(subject, monitors)],
        usesOnsets: true,
      },
    ];
  };
}

export const LEADS: Recipes<"leads" | "warning" | "lead-tradeoff" | "forecast-tradeoff"> = {
  leads: leadRecipe("leads", 0, false),
  warning: leadRecipe("warning", 1, false),
  "lead-tradeoff": leadRecipe("lead tradeoff", 0, true),
  "forecast-tradeoff": leadRecipe("forecast tradeoff", 1, true),
};

export const ALARMS: Recipes<"rates" | "timer-rates" | "traces" | "catch" | "sweep" | "achieved" | "running"> = {
  rates(subject, { monitor }) {
    const { alarms } = monitorAlarms(subject.run, subject.settings, monitor);
    const inForce = inForceOf({ ...alarms, constant: alarms.rounded });
    const notes = inForce.threshold === null ? [] : thresholdNotes(subject, [monitor]);
    return [{ ...rates(subject, monitor, inForce), notes }];
  },

  "timer-rates"(subject, { threshold: tried }) {
    const { run, settings } = subject;
    const { threshold, caught, failures, falseAlarms, successes } = timerAlarms(run, settings, tried);
    const inForce = { threshold, caught: rateOf(caught, failures), falseAlarm: rateOf(falseAlarms, successes) };
    const own = monitorAlarms(run, settings, TIMER).alarms;
    const isInForce = tried === null && own.constant !== null && !own.unset;
    const notes = isInForce ? thresholdNotes(subject, [TIMER]) : ["The threshold is only a trial."];
    return [{ ...rates(subject, TIMER, inForce), notes, tries: !isInForce && "threshold" }];
  },

  traces(subject, chosen) {
    const { run, settings, cohort, unit, short } = subject;
    const { monitor, task } = chosen;
    const [traces, threshold] = [taskTraces(run, settings, chosen), taskThreshold(run, settings, chosen)];
    if (!traces || !threshold || !hasTraces(traces)) return [];
    const chart = withThresholdOver(tracesChart(traces, short(task), monitor, unit), traces, threshold);
    return [
      {
        name: ["traces", monitor, short(task)],
        chart,
        data: tracesData(traces, chart),
        monitors: [monitor],
        episodes: episodesOf(cohort.tasks.filter(({ name }) => name === task)),
        window: WHOLE_EPISODES,
        notes: [...(traces.cutoff === null ? [] : [cutoffNote(subject)]), ...thresholdNotes(subject, [monitor])],
      },
    ];
  },

  catch(subject, { monitor }) {
    const { run, settings, cohort, unit, styleOf } = subject;
    const { timing, alarms } = monitorAlarms(run, settings, monitor);
    const curves = timing && !alarms.unset && catchCurves(run, settings, monitor);
    if (!curves) return [];
    const raced = cohort.tasks.filter((task) => judgedSuccesses(subject, task).length > 0);
    const matched = `The matched timer may make as many false alarms in each task, among ${counted(alarms.successes, "success")}.`;
    return [
      {
        name: ["catch", monitor],
        chart: catchChart(curves, { name: monitor, ...styleOf(monitor) }, unit),
        monitors: [monitor, TIMER],
        episodes: raced.map(({ failures }) => failures),
        window: WHOLE_EPISODES,
        notes: [matched, ...thresholdNotes(subject, [monitor])],
      },
    ];
  },

  sweep(subject, { monitor }) {
    const { run, settings, styleOf } = subject;
    const { timing, alarms, timer } = operating(run, settings, monitor);
    const lines = timing && !alarms.unset && sweepChart(usualSweeps(run, settings, monitor), styleOf);
    if (!lines) return [];
    return [
      {
        name: ["sweep", monitor],
        chart: withInForce(lines, timing, styleOf(monitor).color, !timer.alarms.unset),
        monitors: [monitor, TIMER],
        episodes: rated(subject),
        window: WHOLE_EPISODES,
        notes: [
          sweptNote(subject, monitor),
          "The dots are at the thresholds in force.",
          ...thresholdNotes(subject, [monitor, TIMER]),
        ],
      },
    ];
  },

  achieved(subject, { monitor, by, ...named }) {
    const { run, settings, cohort, styleOf } = subject;
    const [held, { color }] = [targeting(subject, monitor), styleOf(monitor)];
    const chosen = { monitor, by, highlighted: named[by] };
    const lines = held && achievedChart(achievedRates(run, settings, chosen), chosen, color);
    if (!lines) return [];
    return [
      {
        name: ["achieved", monitor],
        chart: withTarget(lines, held, settings.alpha, color),
        monitors: [monitor],
        episodes: [judgedSuccesses(subject, cohort)],
        window: WHOLE_EPISODES,
        notes: [sweptNote(subject, monitor)],
      },
    ];
  },

  running(subject, { monitor, span, stream }) {
    const { run, settings, cohort, styleOf } = subject;
    const held = targeting(subject, monitor);
    const chosen = { monitor, span, highlighted: stream, alpha: held?.savedTarget ?? settings.alpha };
    const chart = held && runningChart(runningRates(run, settings, chosen), chosen, styleOf(monitor).color);
    if (!chart) return [];
    return [
      {
        name: ["running", monitor],
        chart,
        monitors: [monitor],
        episodes: [judgedSuccesses(subject, cohort)],
        window: WHOLE_EPISODES,
        notes: thresholdNotes(subject, [monitor]),
      },
    ];
  },
};
