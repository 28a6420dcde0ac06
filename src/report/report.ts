import { scorerOf } from "../metrics/scorer";
import type { Settings } from "../metrics/settings";
import { type Run, TIMER } from "../run/run";
import { monitorAlarms } from "./alarms";
import { comparisonsWith } from "./comparisons";
import { monitorRanking } from "./rankings";
import type { MonitorReport, Report } from "./report-types";
import { scoreNotices } from "./score-notices";
import { buildSummary } from "./summary";

/** Refuses settings that name a monitor, task or stream which the run lacks. */
export function buildReport(run: Run, settings: Settings): Report {
  const { notices, ...summary } = buildSummary(run, settings);
  const names = summary.monitorNames;
  const comparisons = comparisonsWith(run, settings, TIMER);
  const monitorReport = (name: string): MonitorReport => ({
    definition: scorerOf(run, name).monitor?.definition ?? null,
    ...monitorRanking(run, settings, name),
    versusTimer: comparisons.get(name) ?? null,
    ...monitorAlarms(run, settings, name),
  });
  return {
    ...summary,
    monitors: Object.fromEntries(names.map((name) => [name, monitorReport(name)])),
    notices: [...notices, ...names.flatMap((name) => scoreNotices(run, settings, name))],
  };
}
