import type { AdjustedComparison } from "../report/report-types";
import type { EpisodeKey } from "../run/episodes";
import type { Mean, Source, StudyHeading } from "./table-types";

// Plain JSON data, as `compare --json` prints it. Pairs hold the first method's value, then the second's.

export interface TwoMethods {
  first: string;
  /** Either may be the timer. */
  second: string;
}

/** The first's AUC less the second's. */
export interface DifferenceRow extends AdjustedComparison {
  aucs: [number, number];
  /** Both were judged on the same episodes. If not, the difference is of two independent figures. */
  paired: boolean;
}

export interface TaskDifference extends DifferenceRow {
  task: string;
  /** Means over the first's repeats that rank this task. */
  failures: number;
  successes: number;
}

/** Episodes of one outcome, by which of the two alarmed. Counts are means over the pairs of repeats. */
export interface Overlap {
  both: number;
  onlyFirst: number;
  onlySecond: number;
  neither: number;
}

export interface HeadToHead {
  failures: Overlap;
  /** Those that count toward the false-alarm rate. */
  successes: Overlap;
  /** Among the failures that both caught. */
  sooner: { first: number; second: number; tied: number };
  /** There, the median of the second's alarm time less the first's; null with no such failure. */
  medianGain: number | null;
}

export interface BenchmarkComparison {
  benchmark: string;
  timeUnit: string | null;
  repeats: [number, number];
  /** Null where a method lacks this benchmark or has no ranking; `reason` then says why. */
  ranking: DifferenceRow | null;
  reason: string | null;
  /** Empty with only one ranked task. */
  tasks: TaskDifference[];
  falseAlarmRate: [Mean | null, Mean | null];
  caughtRate: [Mean | null, Mean | null];
  /** Some threshold was set on the successes that it is judged on. */
  inSample: boolean;
  /** Why one of the two has no threshold, in some task or in all. */
  noThreshold: string | null;
  /** Null unless `pairs` has some, and both have thresholds. */
  headToHead: HeadToHead | null;
  /** Repeats of the two that hold the same test episodes. `disagreements` takes one by its position. */
  pairs: [Source, Source][];
}

export interface MethodComparison extends StudyHeading, TwoMethods {
  /** The mean over benchmarks. Null if one of them has no difference; `reason` then says why. */
  overall: DifferenceRow | null;
  /** The one that is shown to rank better, if either is. */
  better: "first" | "second" | null;
  reason: string | null;
  benchmarks: BenchmarkComparison[];
}

/** A failure that only one of the two caught, or a success on which only one raised a false alarm. */
export interface Disagreement {
  key: EpisodeKey;
  failed: boolean;
  right: "first" | "second";
  /** Into each source's run. */
  indices: [number, number];
  /** The time of the one alarm. */
  alarm: number;
  end: number;
}

export interface Disagreements {
  /** Null where no two repeats hold the same episodes, or one has no threshold. */
  sources: [Source, Source] | null;
  /** Failures first, each by task and id. */
  episodes: Disagreement[];
}
