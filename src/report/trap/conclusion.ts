import { counted } from "../../formats/counts";
import type { Settings } from "../../metrics/settings";
import { type Run, TIMER } from "../../run/run";
import { answerOf, statementText } from "../answer";
import { comparisonsWith, standingOf } from "../comparisons";
import { describeP, describeWindow, formatDifference, formatFigure, formatInterval, inProse } from "../format";
import { statusLabel } from "../provenance";
import { monitorFigures } from "../report";
import type { AdjustedComparison, ReportNotice, Summary } from "../report-types";
import { scoreNotices } from "../score-notices";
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
    `protocol ${protocol.status === "registered" && !registered ? "registered without this monitor" : statusLabel(protocol)}`,
  ];
  return `On “${name}” (${facts.join("; ")})`;
}

function describeDifference(versus: AdjustedComparison | undefined): string {
  if (!versus || versus.pHolm === null) return "";
  const adjusted = versus.adjustedOver > 1 ? `, Holm-adjusted for ${versus.adjustedOver} monitors` : "";
  const interval = formatInterval(versus.interval, formatDifference);
  return ` The difference is ${formatDifference(versus.difference)} (95% interval ${interval}; ${describeP(versus.pHolm)}${adjusted}).`;
}

/** A monitor's result in words that stand on their own, with the warnings about its scores. */
export function conclusion(run: Run, settings: Settings, monitor: string): { text: string; notices: ReportNotice[] } {
  const summary = buildSummary(run, settings);
  const [own, timer] = [monitor, TIMER].map((name) => monitorFigures(run, settings, name));
  const pooled = [own, timer].map(({ ladder }) => formatFigure(ladder.pooledWhole));
  const usual = `${inProse(monitor)} has an AUC of ${pooled[0]} over whole episodes with tasks pooled`;
  const weighted = settings.weighting === "tasks" ? ", and tasks weigh alike" : "";
  const comparisons = comparisonsWith(run, settings, TIMER);
  const standing = standingOf(run, settings, monitor, comparisons);
  const answer = answerOf(monitor, { ...own, standing }, timer, { alpha: settings.alpha, unit: summary.timeUnit });
  const [ranking, ...others] = answer.map(statementText);
  const sentences = [
    `${provenance(summary, monitor)}, ${usual}${monitor === TIMER ? "" : `, where a mere timer has ${pooled[1]}`}. ` +
      `To rank, episodes of one task are compared ${describeWindow(settings.window, summary.timeUnit)}${weighted}.`,
    ranking + describeDifference(comparisons.get(monitor)),
    ...others,
  ];
  return { text: sentences.join("\n"), notices: scoreNotices(run, settings, monitor) };
}
