import { counted } from "../../formats/counts";
import type { Settings } from "../../metrics/settings";
import { type Run, TIMER } from "../../run/run";
import {
  describeP,
  describeWindow,
  formatDifference,
  formatFigure,
  formatInterval,
  qualifyComparison,
} from "../format";
import { monitorRanking } from "../rankings";
import type { ReportNotice, Summary } from "../report-types";
import { rankings } from "../results";
import type { RankingRow } from "../results-types";
import { buildSummary } from "../summary";

const LISTED = 3;

/** A filter's names, so that a figure for part of a run cannot pass for the whole's. */
function describeSet(count: number, noun: string, filter: string[]): string {
  if (filter.length === 0) return counted(count, noun);
  return filter.length <= LISTED ? `${noun} ${filter.join(" and ")} only` : counted(count, `chosen ${noun}`);
}

function provenance({ name, origin, counts, streams, settings, protocol }: Summary, monitor: string): string {
  const registered = protocol.status === "registered" && !protocol.unregisteredMonitors.includes(monitor);
  const facts = [
    ...(origin === "simulated" ? ["simulated"] : []),
    `${counted(counts.failures, "failure")} and ${counted(counts.successes, "success")}`,
    describeSet(counts.tasks, "task", settings.tasks) +
      (counts.rankedTasks < counts.tasks ? `, ${counts.rankedTasks} with both outcomes` : ""),
    describeSet(streams.length, "stream", settings.streams),
    `protocol ${protocol.status === "registered" && !registered ? "registered without this monitor" : protocol.status}`,
  ];
  return `On “${name}” (${facts.join("; ")})`;
}

function describeDifference({ versusTimer }: RankingRow): string {
  if (!versusTimer) return "";
  const difference = `The difference${versusTimer.againstChance ? " from chance" : ""} is ${formatDifference(versusTimer.difference)}`;
  if (versusTimer.pHolm === null) return ` ${difference}, on too few episodes to test.`;
  const adjusted = versusTimer.adjustedOver > 1 ? `, Holm-adjusted for ${versusTimer.adjustedOver} monitors` : "";
  const interval = formatInterval(versusTimer.interval, formatDifference);
  return ` ${difference} (95% interval ${interval}; ${describeP(versusTimer.pHolm)}${adjusted}).`;
}

export interface Closing {
  monitor: string;
  text: string;
  notices: ReportNotice[];
}

/** For each monitor, its result in words that stand on their own. Only the primary test gives a verdict. */
export function closingSentences(run: Run, settings: Settings, monitors: string[]): Closing[] {
  const summary = buildSummary(run, settings);
  const rows = rankings(run, settings);
  const timer = monitorRanking(run, settings, TIMER);
  const weighted = settings.weighting === "tasks" ? ", tasks weighted alike" : "";
  const compared = `Compared within task, ${describeWindow(settings.window, summary.timeUnit)}${weighted}`;
  const textOf = (row: RankingRow): string => {
    const isTimer = row.monitor === TIMER;
    const opening = `${provenance(summary, row.monitor)}, ${isTimer ? "a mere timer" : row.monitor}`;
    if (row.auc === null) return `${opening} has no ranking. ${row.reason}`;
    const pooled = formatFigure(monitorRanking(run, settings, row.monitor).ladder.pooledWhole);
    const timerPooled = isTimer ? "" : `, where a mere timer has ${formatFigure(timer.ladder.pooledWhole)}`;
    const interval = row.interval ? `95% interval ${formatInterval(row.interval)}` : "every pair ties";
    const timerRanked = isTimer ? "" : ` against the timer's ${formatFigure(timer.ranking.auc)}`;
    return (
      `${opening} has an AUC of ${pooled} over whole episodes with tasks pooled${timerPooled}. ` +
      `${compared}, it has ${formatFigure(row.auc)} (${interval})${timerRanked}.` +
      [describeDifference(row), ...qualifyComparison(row.versusTimer)].join(" ")
    );
  };
  return rows
    .filter(({ monitor }) => monitors.includes(monitor))
    .map((row) => ({ monitor: row.monitor, text: textOf(row), notices: row.notices }));
}
