import type { Settings } from "../metrics/settings";
import type { EpisodeFilter, KindFilter } from "../report/episode-filters";
import type { EpisodeKey } from "../run/episodes";

export const VIEWS = ["results", "trap", "alarms", "episodes", "review", "protocol", "data"] as const;
export type View = (typeof VIEWS)[number] | "start";

/** What is picked inside a view. None of it changes a figure of the report. */
export interface Selection {
  task?: string;
  stream?: string;
  show?: EpisodeFilter;
  kind?: KindFilter;
  episode?: EpisodeKey;
  /** The tasks as a table, in place of their charts. */
  layout?: "table";
  /** The monitor that the selected one is compared with. */
  versus?: string;
  /** The demonstration's cutoff and timer threshold. */
  cutoff?: number;
  timer?: number;
}

/** All that an address restores, besides the run. */
export interface Place {
  view: View;
  monitor: string;
  selection: Selection;
  settings: Settings;
}
