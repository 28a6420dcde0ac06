export const ONSET_KINDS = ["missed-grasp", "slip", "misplacement"] as const;
export type OnsetKind = (typeof ONSET_KINDS)[number];
export type OnsetOrigin = "stated" | "sensors" | "video" | "edited";

/** Shaped like a run's notice, which this layer may not import. */
export interface OnsetNotice {
  code: string;
  level: "warning" | "note";
  message: string;
}

/** When each failure began, by episode index. Successes never have an onset. */
export interface Onsets {
  /** NaN for none. Where the moment was unseen, the early end of its range. */
  time: Float64Array;
  /** The late end of that range; otherwise the same as `time`. */
  latest: Float64Array;
  /** Null for none, for a stated onset, and for one set by an edit where the sensors found no event. */
  kind: (OnsetKind | null)[];
  /** Null for none, but "edited" where an edit cleared the onset, and "video" where none is visible. */
  origin: (OnsetOrigin | null)[];
  /** How many failures have an edit that moves, sets or clears their onset. */
  edited: number;
  notices: OnsetNotice[];
}

/** A moment known to lie in a range. The two ends are equal unless it fell between readings that are far apart. */
export interface Moment {
  time: number;
  latest: number;
}

export interface SensorEvent extends Moment {
  kind: OnsetKind;
  /** The limit that was passed. */
  limit: "emptyWidth" | "slipDistance" | "goalRadius";
}

/** Every digit that was logged, without the dust that subtracting a wall clock leaves. */
export const timeText = (time: number): string => String(Number(time.toFixed(6)));

export function momentText({ time, latest }: Moment): string {
  return latest > time ? `${timeText(time)} to ${timeText(latest)}` : timeText(time);
}
