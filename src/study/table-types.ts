import type { Settings } from "../metrics/settings";
import type { ProtocolStatus } from "../protocol/status";
import type { Interval } from "../report/report-types";
import type { Notice } from "../run/notice";

// Plain JSON data, as `table --json` prints it. Records are keyed by users' names and reorder numeric ones: take the
// order from `benchmarkNames`, `methodNames` and `sliceNames`, which never go by result.

/** A figure over a cell's repeats. It is null unless every repeat has it. */
export interface Mean {
  mean: number;
  /** The sample standard deviation; null for one repeat. */
  sd: number | null;
  /** Only rankings and rates of alarms have one. */
  interval: Interval | null;
  /** A false-alarm rate that some repeat's threshold was set for. It was not found, so no interval is printed. */
  asSet?: true;
}

export const FIGURES = [
  "auc",
  "pooled",
  "falseAlarmRate",
  "caughtRate",
  "first",
  "timerFirst",
  "medianAlarm",
  "detectionTime",
  "forecastRate",
  "medianLead",
] as const;

/** `pooled` is over all tasks and whole episodes. `first` and `timerFirst` are shares of the failures. */
export type Figure = (typeof FIGURES)[number];

/** These are in a run's own unit of time. */
export const TIMES: Figure[] = ["medianAlarm", "medianLead"];

/** A monitor on a run: what a cell leads to. */
export interface Source {
  /** The run's id. */
  run: string;
  monitor: string;
  repeat: string | null;
  candidate: string | null;
}

export interface RepeatReport extends Source {
  figures: Record<Figure, number | null>;
}

export interface StudyCell {
  auc: number | null;
  sd: number | null;
  interval: Interval | null;
  /** How many there are; 0 where the method lacks this benchmark. */
  repeats: number;
  /** One for each repeat; empty with no candidates. */
  chosen: string[];
  /** Repeats and candidates that should be here and are not, such as "repeat 2". The figures are over the others. */
  missing: string[];
  /** Why the AUC or its interval is null. */
  reason: string | null;
  /** It has the best AUC of its column, or is not shown to be worse. Null where nothing can be shown. */
  standing: Standing;
  figures: Record<Figure, Mean | null>;
  /** Some repeat's threshold was set on the successes that it is judged on. */
  inSample: boolean;
  /** Where a repeat's threshold came from, if not from the table's target. */
  ownThreshold: string | null;
  /** Why a repeat has no threshold, in all its tasks or in some. In all, the figures of alarms are null. */
  noThreshold: string | null;
  sources: RepeatReport[];
}

export type Standing = "best" | "not worse" | "worse" | null;

/** A method's candidates in reading order, each ranked on the calibration episodes alone. */
export interface CandidateCurve {
  candidates: string[];
  /** Over the repeats; null where one lacks the candidate. */
  mean: (number | null)[];
  repeats: { repeat: string | null; aucs: (number | null)[]; chosen: string }[];
}

export interface Slice {
  /** Every method has a cell. */
  methods: Record<string, StudyCell>;
  /** Candidates were chosen on these episodes, so their cells have no interval. */
  usedForChoosing: boolean;
}

export interface Benchmark {
  /** Every method has a cell. */
  methods: Record<string, StudyCell>;
  slices: Record<string, Slice>;
  /** By method, for those with candidates. */
  curves: Record<string, CandidateCurve>;
  /** Every method was judged on the same test episodes, but for repeats that are missing. */
  sameEpisodes: boolean;
  simulated: boolean;
  timeUnit: string | null;
  /** The least and the most that any of its runs has, among test episodes. Null until one is open. */
  counts: Record<"episodes" | "failures" | "tasks", [number, number]> | null;
}

/** Over benchmarks, weighted alike. A figure is null if the method lacks it in one; times are never averaged. */
export interface MethodMean {
  auc: number | null;
  figures: Record<Figure, number | null>;
  /** Some cell lacks a repeat. */
  incomplete: boolean;
  standing: Standing;
}

/** What the table and a comparison both say of their study. */
export interface StudyHeading {
  name: string;
  /** Simulated if any run is. */
  origin: "logged" | "simulated";
  settings: Settings;
  protocol: ProtocolStatus;
  /** The protocol's primary test and its outcome, in a sentence or two; null where it names none. */
  primaryTest: string | null;
  runs: { planned: number; open: number; waiting: string[]; refused: { id: string; message: string }[] };
  benchmarkNames: string[];
  /** In the order of the runs and their monitors, then the timer. */
  methodNames: string[];
  /** Refused runs, logs that were left out, and the runs' own warnings, each once. */
  notices: Notice[];
}

export interface StudyTable extends StudyHeading {
  by: string | null;
  sliceNames: string[];
  benchmarks: Record<string, Benchmark>;
  mean: Record<string, MethodMean>;
}

/** `pooled` sets the usual figure beside ours. */
export const MEASURES = ["ranking", "pooled", "alarms", "timing", "lead"] as const;
export type Measure = (typeof MEASURES)[number];

export interface TableView {
  measure: Measure;
  /** Give each slice its own columns, in place of the whole test set. */
  slices: boolean;
}

/** Plain text, which each format escapes and lays out. */
export interface GridCell {
  /** Such as "0.712 ± 0.031†", or "missing". */
  text: string;
  interval?: string;
  bold?: boolean;
}

export interface GridColumn {
  /** Over neighbours that share it: the benchmark, or "Mean". A slice with several figures is named here too. */
  group: string;
  /** The figure or the slice, where the group has several columns; else "". */
  heading: string;
  /** Null for the mean. */
  benchmark: string | null;
  slice: string | null;
  figure: Figure;
}

export interface StudyGrid {
  caption: string;
  columns: GridColumn[];
  rows: { method: string; cells: GridCell[] }[];
}

/** Any table of a study, as the formats lay it out. */
export interface Grid {
  caption: string;
  /** Over the rows' names. */
  corner: string;
  columns: Pick<GridColumn, "group" | "heading">[];
  rows: { name: string; cells: GridCell[] }[];
}
