export const SPLITS = ["test", "calibration", "train"] as const;
export type Split = (typeof SPLITS)[number];
export const TEST = 0;
export const CALIBRATION = 1;
export const TRAIN = 2;

/**
 * Every episode of a run, a column per fact. They are sorted by stream, task, id and split, as strings, so that
 * the order of rows and files cannot reach a result.
 */
export interface Episodes {
  count: number;
  /** Sorted as strings. A run that names none has the one task "all". */
  taskNames: string[];
  taskTitles: (string | null)[];
  /** Sorted as strings. A run that names none has the one stream "all". */
  streamNames: string[];
  id: string[];
  /** Indices into `taskNames`, `streamNames` and `SPLITS`. */
  task: Int32Array;
  stream: Int32Array;
  split: Uint8Array;
  /** From 0, with no gaps. Episodes of one task that began from the same state share a number. */
  cluster: Int32Array;
  failed: Uint8Array;
  end: Float64Array;
  /** As the logs state it, successes included; NaN for none. */
  statedOnset: Float64Array;
  /** Each episode's position in the logs. Only the running false-alarm rate may use it. */
  logOrder: Int32Array;
}

export interface EpisodeKey {
  task: string;
  episode: string;
  stream: string;
  split: Split;
}

export function keyOf(episodes: Omit<Episodes, "cluster">, index: number): EpisodeKey {
  return {
    task: episodes.taskNames[episodes.task[index]],
    episode: episodes.id[index],
    stream: episodes.streamNames[episodes.stream[index]],
    split: SPLITS[episodes.split[index]],
  };
}

/** -1 if the run has no such episode. */
export function indexOf(episodes: Episodes, key: EpisodeKey): number {
  return episodes.id.findIndex((id, e) => {
    if (id !== key.episode) return false;
    const { task, stream, split } = keyOf(episodes, e);
    return task === key.task && stream === key.stream && split === key.split;
  });
}

export const ONSET_EDITS_FILE = "onset-edits.csv";
/** Its columns, beside the onset. */
export const EDIT_TEXTS = ["task", "episode", "stream", "split", "review"] as const;

export const REVIEWS = ["accepted", "edited", "video"] as const;

/**
 * A row of the edits file, whose columns are these fields. An edit with no onset clears it, and a mark from video with
 * none says that none is visible.
 */
export interface OnsetEdit extends EpisodeKey {
  review: (typeof REVIEWS)[number];
  onset: number | null;
  /** Of a mark from video: the alignment that turned its frame into a time. */
  alignment?: string;
}
