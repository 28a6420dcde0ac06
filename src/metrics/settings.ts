import { DEFAULT_LIMITS, type OnsetLimits } from "../onsets/limits";
import type { OnsetEdit } from "../run/episodes";

export const NAMED_WINDOWS = ["shortest-success", "shortest-episode", "matched-pairs", "whole"] as const;
export const WEIGHTINGS = ["pairs", "tasks"] as const;
export const RULES = ["auto", "constant", "band"] as const;
export const SCOPES = ["all", "task"] as const;

export type RankingWindow = (typeof NAMED_WINDOWS)[number] | `fraction:${number}` | `time:${number}`;
export type Weighting = (typeof WEIGHTINGS)[number];
export type Rule = (typeof RULES)[number];
export type Scope = (typeof SCOPES)[number];

/** A number that survives JSON, which would turn an infinity into null. `Number()` reads it back. */
export type JsonNumber = number | "Infinity" | "-Infinity";

export const toJsonNumber = (value: number): JsonNumber =>
  Number.isFinite(value) ? value : value > 0 ? "Infinity" : "-Infinity";

export interface HoldOut {
  /** Of each task's successes, strictly between 0 and 1. */
  share: number;
  seed: number;
}

/** Everything that can move a figure, apart from how the logs are read. Plain JSON data. */
export interface Settings {
  window: RankingWindow;
  weighting: Weighting;
  /** The operator's target false-alarm rate, strictly between 0 and 1. */
  alpha: number;
  rule: Rule;
  scope: Scope;
  holdOut: HoldOut | null;
  /** By monitor name, in the logged column's sign. Go through `manualThreshold` and `withThreshold`. */
  thresholds: Record<string, JsonNumber>;
  /** The test episodes to report on; empty for all. A filter never moves a threshold. */
  tasks: string[];
  streams: string[];
  onsets: OnsetLimits;
  /** Edits that the run's own table does not hold yet. */
  onsetEdits: OnsetEdit[];
}

// A function takes only the settings that it reads, so the compiler knows which can move its result.
export type Filters = Pick<Settings, "tasks" | "streams">;
export type WindowSettings = Filters & Pick<Settings, "window">;
export type RankingSettings = WindowSettings & Pick<Settings, "weighting">;
/** What a conformal rule needs before it is given a target. */
export type CalibrationSettings = Pick<Settings, "rule" | "scope" | "holdOut">;
export type AlarmSettings = CalibrationSettings & Pick<Settings, "alpha" | "thresholds">;
export type OnsetSettings = Pick<Settings, "onsets" | "onsetEdits">;
export type LeadSettings = Filters & AlarmSettings & OnsetSettings;

export const DEFAULT_SETTINGS: Settings = {
  window: "shortest-success",
  weighting: "pairs",
  alpha: 0.1,
  rule: "auto",
  scope: "all",
  holdOut: null,
  thresholds: {},
  tasks: [],
  streams: [],
  onsets: DEFAULT_LIMITS,
  onsetEdits: [],
};

export const DEFAULT_HOLD_OUT: HoldOut = { share: 0.5, seed: 0 };

export function manualThreshold({ thresholds }: Pick<Settings, "thresholds">, monitor: string): number | null {
  return Object.hasOwn(thresholds, monitor) ? Number(thresholds[monitor]) : null;
}

/** Null hands the monitor back to the rule. */
export function withThreshold(settings: Settings, monitor: string, value: number | null): Settings {
  const others = Object.entries(settings.thresholds).filter(([name]) => name !== monitor);
  const thresholds = Object.fromEntries(value === null ? others : [...others, [monitor, toJsonNumber(value)]]);
  return { ...settings, thresholds };
}
