import { ONSET_KINDS } from "../onsets/onsets";

/** The sets of episodes that a count can stand for. All but the last three are sets of test episodes. */
export const EPISODE_FILTERS = {
  all: "All test episodes",
  successes: "Successes",
  failures: "Failures",
  "false-alarms": "False alarms",
  quiet: "Successes with no alarm",
  "held-out": "Successes that set the threshold",
  caught: "Caught failures",
  uncaught: "Failures with no alarm",
  first: "Failures where the monitor alarmed first",
  "timer-first": "Failures where the matched timer was first",
  onsets: "Failures with an onset",
  forecast: "Forecast",
  late: "Late",
  missed: "Missed",
  "no-onset": "Failures with no onset",
  early: "Failures that end before the cutoff",
  calibration: "Calibration episodes",
  train: "Training episodes",
  excluded: "Declared exclusions",
};

export type EpisodeFilter = keyof typeof EPISODE_FILTERS;

/** What a failure with an onset is counted under. */
export const KIND_FILTERS = [...ONSET_KINDS, "unclassified"] as const;
export type KindFilter = (typeof KIND_FILTERS)[number];

export const kindLabel = (kind: KindFilter): string => kind.replace("-", " ");
