import { scorerOf } from "../metrics/scorer";
import type { Settings } from "../metrics/settings";
import type { Run } from "../run/run";
import { monitorAlarms } from "./alarms";
import { monitorRanking } from "./rankings";
import type { MonitorReport, Report } from "./report-types";
import { scoreNotices } from "./score-notices";
import { buildSummary } from "./summary";

function monitorReport(run: Run, settings: Settings, name: string): MonitorReport {
  return {
    definition: scorerOf(run, name).monitor?.definition ?? null,
    ...monitorRanking(run, settings, name),
    ...monitorAlarms(run, settings, name),
  };
}

/** Refuses settings that name a monitor, task or stream which the run lacks. */
export function buildReport(run: Run, settings: Settings): Report {
  const { notices, ...summary } = buildSummary(run, settings);
  const names = summary.monitorNames;
  return {
    ...summary,
    monitors: Object.fromEntries(names.map((name) => [name, monitorReport(run, settings, name)])),
    notices: [...notices, ...names.flatMap((name) => scoreNotices(run, settings, name))],
  };
}
