import type {
  AdjustedComparison,
  Interval,
  LeadFigures,
  MonitorAlarms,
  MonitorRanking,
  ReportNotice,
  Standing,
  TimingReport,
} from "./report-types";

/** A monitor's ranking beside the timer's, with the notices about its scores. */
export interface RankingResult extends MonitorRanking {
  timer: MonitorRanking;
  standing: Standing | null;
  notices: ReportNotice[];
}

export interface RankingRow {
  monitor: string;
  auc: number | null;
  interval: Interval | null;
  reason: string | null;
  versusTimer: AdjustedComparison | null;
  notices: ReportNotice[];
}

/** False-alarm rate, then caught rate. */
export type RocPoint = [number, number];

export interface TaskCurve {
  task: string;
  auc: number;
  interval: Interval | null;
  timerAuc: number;
  /** From (0, 0) to (1, 1). Null under matched pairs, where an episode has no one peak. */
  curve: RocPoint[] | null;
  timerCurve: RocPoint[] | null;
}

export interface TaskOperating {
  task: string;
  /** In the logged column's sign; null where it varies in time or there is none. May be infinite. */
  threshold: number | null;
  /** Over whole episodes. */
  successes: number;
  falseAlarms: number;
  failures: number;
  caught: number;
  /** Alarms up to the cutoff. Null where the task has no curve. Under a band or logged threshold it may lie off it. */
  point: RocPoint | null;
}

export interface TaskTimes {
  task: string;
  timing: Pick<TimingReport, "first" | "timerFirst"> | null;
  lead: LeadFigures | null;
}

/** A monitor's figures at the threshold in force, beside the timer's. */
export interface Operating extends MonitorAlarms {
  timer: MonitorAlarms;
  tasks: TaskOperating[];
  /** Where the target leaves a task without a threshold, the lowest one that would not, if there is any. */
  lowestTarget: number | null;
}

export interface EpisodePeak {
  /** Index into the run's episodes. */
  episode: number;
  /** In the logged column's sign; null with no score in the window. May be infinite. */
  peak: number | null;
}

export interface TaskPeaks {
  failures: EpisodePeak[];
  successes: EpisodePeak[];
}
