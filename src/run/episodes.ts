export const SPLITS = ["test", "calibration", "train"] as const;
export type Split = (typeof SPLITS)[number];
export const TEST = 0;
export const CALIBRATION = 1;
export const TRAIN = 2;
/** Not among `SPLITS`: it stands in for the split of a declared exclusion, so that no figure counts it. */
export const EXCLUDED = 3;

/**
 * Every episode of a run, a column per fact. They are sorted by stream, task, id and split, as strings, so that
 * the order of rows and files cannot reach a result.
 */
export interface Episodes {
  count: number;
  /** Sorted as strings, or as they were before an export renamed them. A run that names none has the one task "all". */
  taskNames: string[];
  taskTitles: (string | null)[];
  /** Sorted likewise. A run that names none has the one stream "all". */
  streamNames: string[];
  id: string[];
  /** Indices into `taskNames`, `streamNames` and `SPLITS`. */
  task: Int32Array;
  stream: Int32Array;
  split: Uint8Array;
  /** Where some are `EXCLUDED`: the splits as they were logged. */
  loggedSplit?: Uint8Array;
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

/** The same text for the same episode. */
export const keyText = ({ stream, task, episode, split }: EpisodeKey): string =>
  JSON.stringify([stream, task, episode, split]);

/** The columns that tell episodes apart. */
export type Keyed = Pick<Episodes, "taskNames" | "streamNames" | "id" | "task" | "stream" | "split" | "loggedSplit">;

export function keyOf(episodes: Keyed, index: number): EpisodeKey {
  return {
    task: episodes.taskNames[episodes.task[index]],
    episode: episodes.id[index],
    stream: episodes.streamNames[episodes.stream[index]],
    split: SPLITS[(episodes.loggedSplit ?? episodes.split)[index]],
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

/** The episodes that a user may mean by TASK/EPISODE, or by an id alone. */
export function episodesCalled(episodes: Keyed, name: string): number[] {
  const { id, task, taskNames } = episodes;
  return [...id.keys()].filter((e) => name === id[e] || name === `${taskNames[task[e]]}/${id[e]}`);
}

/** How the first episode would be called, to show the form. */
export const exampleName = ({ id, task, taskNames }: Keyed): string => `${taskNames[task[0]]}/${id[0]}`;
