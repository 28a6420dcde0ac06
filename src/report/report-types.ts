import type { ThresholdRule } from "../metrics/alarm-policy";
import type { JsonNumber, RankingWindow, Settings } from "../metrics/settings";
import type { OnsetKind, OnsetOrigin } from "../onsets/onsets";
import type { ProtocolStatus } from "../protocol/status";
import type { EpisodeKey } from "../run/episodes";
import type { Notice } from "../run/notice";
import type { Monitor } from "../run/run";

// Plain JSON data throughout. A figure that is undefined or infinite is null, and the `reason` beside it says why.
// Records are keyed by users' names and reorder numeric ones: take the order from `taskNames` and `monitorNames`.

/** At 95%. */
export type Interval = [number, number];

export interface RankingReport {
  auc: number | null;
  se: number | null;
  interval: Interval | null;
  /** Why the AUC or its interval is null, or why every pair ties. */
  reason: string | null;
  tasks: Record<string, number | null>;
  taskIntervals: Record<string, Interval | null>;
}

export interface Ladder {
  pooledWhole: number | null;
  withinWhole: number | null;
  pooledCut: number | null;
  reason: string | null;
}

export interface ComparisonReport {
  difference: number;
  se: number;
  interval: Interval | null;
  /** Not adjusted for other comparisons. */
  p: number | null;
  /** Early failures pull the timer under 0.500, so chance stands in for it. */
  againstChance: boolean;
  /** Why p is null. */
  reason: string | null;
  /** Why these figures allow no verdict. */
  caveat: string | null;
}

export interface AdjustedComparison extends ComparisonReport {
  /** By Holm's method, over the comparisons that are shown together. It is the p that every output gives. */
  pHolm: number | null;
  /** How many tests that allows for. */
  adjustedOver: number;
  /** It is the protocol's primary test, which needs no adjustment. */
  registered: boolean;
}

/** A ranking against the timer's. `one-of-many` is a difference that does not survive allowing for the other monitors. */
export type Standing = "above" | "below" | "unclear" | "one-of-many" | "too-few" | "unfair-window" | "in-progress";

/** One measure in words: a few to be read first, and a sentence or two with the figures. */
export interface Statement {
  finding: string;
  text: string;
}

export interface SavedReport {
  /** The file's own target, which the verdict is against. */
  alpha: number;
  /** How many successes set it; 0 if it was set by hand. */
  successes: number;
  /** How many of the successes that are counted here it was set on. With any, the rate is in sample. */
  seen: number;
  band: boolean;
}

export interface AlarmsReport {
  /** In the logged column's sign; null unless one finite constant serves every task. */
  threshold: number | null;
  /** The same constant, infinite or not. */
  constant: JsonNumber | null;
  /** The constant to print: no longer than it must be to alarm on the same episodes. */
  rounded: JsonNumber | null;
  /** Why `threshold` is null, such as how many successes alpha needs. */
  reason: string | null;
  /** The rule in force for this monitor. */
  rule: ThresholdRule;
  /** The successes that set the threshold; null where none did. */
  setOn: { source: "calibration" | "held-out" | "test"; successes: number } | null;
  /** Null unless the monitor has a threshold.json. It is in force where `rule` is "saved". */
  saved: SavedReport | null;
  /** Tasks with too few successes for alpha, in which nothing alarms. */
  tasksWithoutThreshold: number;
  /** No task has one, so the rates are 0 and say nothing. */
  unset: boolean;
  inSample: boolean;
  /** The rates' denominators. Held-out successes are not among them. */
  successes: number;
  failures: number;
  falseAlarms: number;
  falseAlarmRate: number | null;
  interval: Interval | null;
  caught: number;
  caughtRate: number | null;
  caughtInterval: Interval | null;
  /** Why a rate is null. */
  rateReason: string | null;
  /** Where the interval lies against alpha. Null in sample, by hand, or with no threshold. */
  verdict: "below" | "consistent" | "above" | null;
}

export interface LeadFigures {
  onsets: number;
  forecast: number;
  late: number;
  missed: number;
  forecastRate: number;
  forecastInterval: Interval;
  median: number | null;
  /** An end is null where it falls on a missed failure. */
  medianInterval: [number | null, number | null] | null;
  /** Why the median or its interval is null. */
  reason: string | null;
}

export interface LeadReport extends LeadFigures {
  byKind: Partial<Record<OnsetKind | "unclassified", LeadFigures>>;
  origins: Record<OnsetOrigin, number>;
}

/** The figures that other papers print. They reward a timer, so they are never shown without its own. */
export interface UsualFigures {
  /** The mean over all test failures of first alarm / end, with 1 for a miss. */
  detectionTime: number;
  balancedAccuracy: number;
}

/** Who alarms first: the monitor, or a timer that may make as many false alarms in each task. It is not lead time. */
export interface TimingReport extends UsualFigures {
  /** In tasks with a counted success. Those in which neither is first tie. */
  failures: number;
  first: number;
  timerFirst: number;
  /** Null where half or more have no alarm. */
  medianAlarm: number | null;
  timerMedianAlarm: number | null;
  /** Of alarming sooner; 1 where either test points the other way. */
  p: number | null;
  /** Allows for the run's monitors. It is the p that every output gives. */
  pAdjusted: number | null;
  adjustedOver: number;
  sooner: boolean;
  /** The run may yet grow, so it gets no test. */
  inProgress: boolean;
  /** Why p is null. */
  reason: string | null;
  timerAtTarget: UsualFigures;
}

/** The figures that do not depend on the threshold. */
export interface MonitorRanking {
  ranking: RankingReport;
  ladder: Ladder;
  versusTimer: ComparisonReport | null;
}

/** The figures that depend on the threshold. */
export interface MonitorAlarms {
  alarms: AlarmsReport;
  lead: LeadReport | null;
  /** Null for the timer, and with no failure in a task that has a counted success. */
  timing: TimingReport | null;
}

export interface MonitorReport extends MonitorRanking, MonitorAlarms {
  /** Null for the timer. */
  definition: Monitor["definition"] | null;
  versusTimer: AdjustedComparison | null;
  /** On ranking, false alarms and timing, and then on lead time where there are onsets. */
  answer: Statement[];
}

export interface TaskReport {
  title: string | null;
  successes: number;
  failures: number;
  cutoff: number | null;
  /** The episode whose end gave the cutoff. */
  cutoffEpisode: EpisodeKey | null;
  /** Under a quarter of the task's median success. */
  collapsed: boolean;
  /** Failures that end before the cutoff. */
  earlyFailures: number;
  /** Why the task has no AUC. */
  reason: string | null;
}

export interface ReportNotice extends Notice {
  /** A window that is free of the problem. */
  offerWindow?: RankingWindow;
  /** The episodes at fault, by index into the run's; at most the first few. */
  episodes?: { index: number; key: EpisodeKey }[];
}

/** The part of a report that reads no score and that no slider moves. */
export interface Overview {
  name: string;
  origin: "logged" | "simulated";
  source: string | null;
  licence: string | null;
  timeUnit: string | null;
  hasSensors: boolean;
  /** Those with test episodes that pass the filters, in reading order. */
  taskNames: string[];
  streams: string[];
  /** The run's monitors, then the timer. */
  monitorNames: string[];
  /** Test episodes that pass the filters; then the run's other splits. */
  counts: {
    episodes: number;
    successes: number;
    failures: number;
    tasks: number;
    rankedTasks: number;
    /** Groups of episodes that started from one state. Intervals and tests count these. */
    clusters: number;
    calibration: number;
    train: number;
  };
  tasks: Record<string, TaskReport>;
  /** Test failures with and without an onset, those with an edited one, and successes whose onset is ignored. */
  onsets: { recorded: number; missing: number; edited: number; ignored: number; reason: string | null };
  notices: ReportNotice[];
}

export interface Summary extends Overview {
  settings: Settings;
  protocol: ProtocolStatus;
}

export interface Report extends Summary {
  monitors: Record<string, MonitorReport>;
}
