import { scorerOf } from "../metrics/scorer";
import type { Settings } from "../metrics/settings";
import { type Run, TIMER } from "../run/run";
import { monitorAlarms } from "./alarms";
import { answerOf } from "./answer";
import { comparisonsWith, standingOf } from "./comparisons";
import { monitorRanking } from "./rankings";
import type { MonitorAlarms, MonitorRanking, MonitorReport, Report } from "./report-types";
import { scoreNotices } from "./score-notices";
import { buildSummary } from "./summary";

export function monitorFigures(run: Run, settings: Settings, name: string): MonitorRanking & MonitorAlarms {
  return { ...monitorRanking(run, settings, name), ...monitorAlarms(run, settings, name) };
}

/** Refuses settings that name a monitor, task or stream which the run lacks. */
export function buildReport(run: Run, settings: Settings): Report {
  const { notices, ...summary } = buildSummary(run, settings);
  const names = summary.monitorNames;
  const comparisons = comparisonsWith(run, settings, TIMER);
  const timer = monitorFigures(run, settings, TIMER);
  const monitorReport = (name: string): MonitorReport => {
    const own = name === TIMER ? timer : monitorFigures(run, settings, name);
    const standing = standingOf(run, settings, name, comparisons);
    return {
      definition: scorerOf(run, name).monitor?.definition ?? null,
      answer: answerOf(name, { ...own, standing }, timer, { alpha: settings.alpha, unit: summary.timeUnit }),
      ...own,
      versusTimer: comparisons.get(name) ?? null,
    };
  };
  return {
    ...summary,
    monitors: Object.fromEntries(names.map((name) => [name, monitorReport(name)])),
    notices: [...notices, ...names.flatMap((name) => scoreNotices(run, settings, name))],
  };
}
