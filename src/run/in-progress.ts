import type { Run } from "./run";

/** The note of a watched run that is short of its plan. An export inherits it, and so gives no verdict either. */
export const IN_PROGRESS = "in-progress";

/** The note of a watched run about the episodes that it holds back. */
export const STILL_RUNNING = "still-running";

export const NO_VERDICT_YET =
  "The run is in progress, and gets no verdict before its plan is complete, so that nobody stops at a lucky moment.";

export const isInProgress = ({ notices }: Pick<Run, "notices">): boolean =>
  notices.some(({ code }) => code === IN_PROGRESS);
