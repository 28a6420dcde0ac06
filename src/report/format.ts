import { counted, formatCount } from "../formats/counts";
import type { RankingWindow, Settings } from "../metrics/settings";
import { momentText, type OnsetOrigin } from "../onsets/onsets";
import type { Onset } from "../onsets/review";
import { TIMER } from "../run/run";
import { kindLabel } from "./episode-filters";
import type {
  AdjustedComparison,
  AlarmsReport,
  ComparisonReport,
  Interval,
  LeadFigures,
  LeadReport,
  SavedReport,
  TimingReport,
} from "./report-types";

/** Stands for an undefined figure, whose reason is shown beside it. */
export const UNDEFINED = "n/a";

/** Stands for the rates of a monitor that cannot alarm: their 0 would read as a finding. */
export const NO_THRESHOLD = "no threshold";

/** An AUC or a rate: 0.712. */
export function formatFigure(value: number | null): string {
  return value === null ? UNDEFINED : value.toFixed(3).replace(/^-(0\.000)$/, "$1");
}

/** +0.212 */
export function formatDifference(value: number | null): string {
  const text = formatFigure(value);
  return value !== null && Number(text) > 0 ? `+${text}` : text;
}

/** 0.655 to 0.763. A dash would be mistaken for a sign. */
export function formatInterval(interval: Interval | null, format = formatFigure): string {
  return interval ? `${format(interval[0])} to ${format(interval[1])}` : UNDEFINED;
}

/** 0.032, or < 0.001. */
export function formatP(p: number | null): string {
  return p !== null && p < 0.001 ? "< 0.001" : formatFigure(p);
}

/** p = 0.032, or p < 0.001. */
export function describeP(p: number): string {
  return `p ${p < 0.001 ? "" : "= "}${formatP(p)}`;
}

/** A target: 10%, 2.5%. */
export function formatPercent(share: number): string {
  return `${Number((share * 100).toPrecision(12))}%`;
}

/** A score or time, to five significant digits; whole numbers keep theirs. */
export function formatNumber(value: number | null): string {
  if (value === null) return UNDEFINED;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size >= 1e5 && size < 1e12) return String(Math.round(value));
  const rounded = Number(value.toPrecision(5));
  return size !== 0 && (size < 1e-4 || size >= 1e12) ? rounded.toExponential() : String(rounded);
}

/** With all its digits, as a threshold needs them: rounded again, it could alarm on other episodes. */
export function formatExact(value: number | null): string {
  const usual = formatNumber(value);
  return Number.isFinite(value) && Number(usual) !== value ? String(value) : usual;
}

/** 12.5 steps, 1 step. */
export function formatTime(time: number | null, unit: string | null, format = formatNumber): string {
  if (time === null || unit === null) return format(time);
  const singular = Math.abs(time) === 1 && /^[a-z]{3,}s$/.test(unit);
  return `${format(time)} ${singular ? unit.slice(0, -1) : unit}`;
}

/** Time (steps) */
export const withUnit = (label: string, unit: string | null | undefined): string =>
  unit ? `${label} (${unit})` : label;

/** A median first alarm, which is null where half or more have none. */
export const formatAlarmTime = (time: number | null, unit: string | null = null): string =>
  time === null ? "never" : formatTime(time, unit);

/** Null or -Infinity where it falls on a failure with no alarm. */
export function formatLead(lead: number | null, unit: string | null = null): string {
  return lead === null || lead === -Infinity ? "missed" : formatTime(lead, unit);
}

export function formatMedianLead(lead: LeadFigures | null, unit: string | null = null): string {
  return lead ? formatLead(lead.median, unit) : "not measured";
}

/** An end may be missed. With both ends missed, no interval is left. */
export function formatLeadInterval(interval: LeadFigures["medianInterval"]): string {
  return interval && interval[1] !== null ? `${formatLead(interval[0])} to ${formatLead(interval[1])}` : UNDEFINED;
}

/** A few words to stand where a median's interval would; null if there is one to show. */
export function whyNoLeadInterval({ median, medianInterval }: LeadFigures): string | null {
  return median === null ? "half or more had no alarm" : medianInterval ? null : "too few for an interval";
}

/** One of the two alarm rates, or why its 0 says nothing. */
export const formatRate = (alarms: AlarmsReport, rate: "falseAlarmRate" | "caughtRate"): string =>
  alarms.unset ? NO_THRESHOLD : formatFigure(alarms[rate]);

/** The threshold, or a word for what stands in its place. */
export function formatThreshold({ rounded, rule, saved, tasksWithoutThreshold }: AlarmsReport, scope: string): string {
  if (rounded !== null) return formatExact(Number(rounded));
  if (rule === "logged") return "logged";
  if (scope === "all" && tasksWithoutThreshold > 0) return "none";
  return rule === "band" || (rule === "saved" && saved?.band) ? "band" : "per task";
}

/** Completes "Episodes are compared …". */
export function describeWindow(name: RankingWindow, unit: string | null): string {
  const [kind, amount] = name.split(":");
  if (kind === "fraction") return `up to ${formatPercent(Number(amount))} of each task's longest episode`;
  if (kind === "time") return `up to time ${formatTime(Number(amount), unit)}`;
  if (kind === "whole") return "over their whole length";
  if (kind === "matched-pairs") return "up to the end of the shorter of each pair";
  return `up to the end of each task's shortest ${kind === "shortest-success" ? "success" : "episode"}`;
}

/** The target that the false-alarm rate is held against. A saved threshold brings its own. */
export const targetOf = ({ rule, saved }: AlarmsReport, alpha: number): number =>
  rule === "saved" && saved ? saved.alpha : alpha;

/** set for 10% false alarms on 153 successes */
export const describeSaved = ({ alpha, successes }: Pick<SavedReport, "alpha" | "successes">): string =>
  successes > 0
    ? `set for ${formatPercent(alpha)} false alarms on ${counted(successes, "success")}`
    : `set by hand, for ${formatPercent(alpha)} false alarms`;

/** Where the threshold came from, as a sentence or two. */
export function describeThreshold(alarms: AlarmsReport, settings: Pick<Settings, "alpha" | "scope">): string {
  const { rule, saved } = alarms;
  if (!saved) return describeRule(alarms, settings);
  if (rule === "saved") return `The ${saved.band ? "band" : "threshold"} is a saved one, ${describeSaved(saved)}.`;
  return `${describeRule(alarms, settings)} The saved one is not used${rule === "manual" ? "" : ", since the rule is not auto"}.`;
}

function describeRule(
  { rule, setOn, tasksWithoutThreshold }: AlarmsReport,
  { alpha, scope }: Pick<Settings, "alpha" | "scope">,
): string {
  if (rule === "manual") return "The threshold was set by hand.";
  if (rule === "logged" || !setOn) return "The threshold is the monitor's own, as logged at each sample.";
  if (tasksWithoutThreshold > 0) {
    return `${formatPercent(alpha)} is out of reach${scope === "task" ? ` in ${counted(tasksWithoutThreshold, "task")}` : ""}.`;
  }
  const subject = `${scope === "task" ? "Each task's" : "The"} ${rule === "band" ? "band" : "threshold"}`;
  const successes = counted(setOn.successes, `${setOn.source} success`);
  const among = scope === "task" ? `its share of ${successes}` : successes;
  return `${subject} was set for ${formatPercent(alpha)} false alarms on ${among}.`;
}

export const IN_SAMPLE =
  "In sample: the threshold was set on the test successes, so the false-alarm rate is no test of the target.";

/** The false-alarm rate against the operator's target, as a sentence; null where there is nothing to say. */
export function describeVerdict(alarms: AlarmsReport, alpha: number): string | null {
  const { verdict, inSample, rule, saved, successes } = alarms;
  if (inSample && rule === "saved" && saved && saved.seen < successes) {
    return `In sample: the threshold was set on ${formatCount(saved.seen)} of these ${counted(successes, "success")}, so the false-alarm rate is no test of the target. Leave those out of the run.`;
  }
  if (inSample) return IN_SAMPLE;
  if (verdict === null) return null;
  return `The false-alarm rate is ${verdict === "consistent" ? "consistent with" : verdict} the ${formatPercent(targetOf(alarms, alpha))} target.`;
}

/** Of a monitor other than the timer. */
export const whyNoTiming = ({ unset }: AlarmsReport): string =>
  unset ? "Without a threshold, nothing alarms." : "No task has both a failure and a success to count alarms on.";

/** What the two tests make of who alarms first, as a clause: sooner than chance explains (p < 0.001) */
export function describeSooner({ sooner, pAdjusted, inProgress }: TimingReport): string {
  if (inProgress) return "no verdict yet";
  if (pAdjusted === null) return "too few episodes to test";
  return sooner ? `sooner than chance explains (${describeP(pAdjusted)})` : "not shown to be sooner";
}

/** What can lie behind a rate above its target, as a clause. */
export const EXCESS_CAUSES = "The cause may be an unlucky threshold, or a drift";

/** 43 stated in the logs and 2 edited in review */
export function describeOrigins(origins: LeadReport["origins"]): string {
  const words = {
    stated: "stated in the logs",
    sensors: "derived from sensor logs",
    video: "marked from video",
    edited: "edited in review",
  };
  const present = (["stated", "sensors", "video", "edited"] as const).filter((origin) => origins[origin] > 0);
  return listAll(present.map((origin) => `${formatCount(origins[origin])} ${words[origin]}`));
}

/** difference in AUC +0.463, 95% interval +0.428 to +0.498, p < 0.001. For a test that stands alone. */
export function describeComparison({ difference, interval, p }: ComparisonReport): string {
  const test = p === null ? "" : `, 95% interval ${formatInterval(interval, formatDifference)}, ${describeP(p)}`;
  return `difference in AUC ${formatDifference(difference)}${test}`;
}

/** a, b and c */
export const listAll = (names: string[]): string =>
  names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;

export const inProse = (monitor: string): string => (monitor === TIMER ? "the timer" : monitor);

/** What a monitor was held against, in prose. */
export const baselineName = (comparison: ComparisonReport | null | undefined, against: string = TIMER): string =>
  comparison?.againstChance ? "chance" : inProse(against);

/** Whether any p allows for other tests. If none does, Holm's p is the plain one. */
export const isAdjusted = (comparisons: (AdjustedComparison | null)[]): boolean =>
  comparisons.some((own) => own !== null && own.adjustedOver > 1);

/** What a reader must know of a comparison, as sentences. */
export function qualifyComparison(comparison: ComparisonReport | null): string[] {
  const chance = "Failures that end early pull the timer under 0.500, so the comparison is with chance.";
  return [...(comparison?.againstChance ? [chance] : []), ...(comparison?.caveat ? [comparison.caveat] : [])];
}

export const NOT_ADJUSTED = "Its test was registered, so its p is not adjusted.";

const ORIGINS: Record<OnsetOrigin, string> = {
  stated: "stated",
  sensors: "from sensors",
  video: "from video",
  edited: "edited",
};

/** "3.2 to 3.4 seconds (slip, from sensors)" */
export function describeOnset(onset: Onset, unit: string | undefined): string {
  const facts = [onset.kind && kindLabel(onset.kind), onset.origin && ORIGINS[onset.origin]].filter(Boolean);
  const when = Number.isNaN(onset.time) ? "none" : [momentText(onset), unit].filter(Boolean).join(" ");
  return facts.length > 0 ? `${when} (${facts.join(", ")})` : when;
}
