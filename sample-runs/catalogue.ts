export interface Sample {
  /** Served at `samples/<folder>/run.json`. */
  folder: string;
  title: string;
  description: string;
}

/** Every sample is simulated. The first is the one to start with. */
export const SAMPLES = [
  {
    folder: "tabletop",
    title: "Tabletop suite",
    description: "Ten tasks and four monitors: a forecaster, a late detector, a timer in disguise and a task guesser.",
  },
  {
    folder: "drift",
    title: "Drifting shifts",
    description: "One score under two thresholds: one frozen at calibration, one that adapts as the scene drifts.",
  },
  {
    folder: "arm",
    title: "Arm with AprilTags",
    description: "Videos, raw tag poses and joint readings, from which onsets and lead times are marked and reviewed.",
  },
  {
    folder: "registered",
    title: "Registered study",
    description: "A protocol locked before the suite was run, its primary test, and claims that are recomputed.",
  },
] as const satisfies Sample[];

/** Served at `samples/<folder>/study.json`. */
export const SAMPLE_STUDY = {
  folder: "seeds",
  title: "Methods over seeds",
  description: "A paper's main table: four methods on two benchmarks, with seeds, checkpoints and unseen tasks.",
} as const satisfies Sample;

export type SampleFolder = (typeof SAMPLES)[number]["folder"] | typeof SAMPLE_STUDY.folder;
