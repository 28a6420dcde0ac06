import type { Manifest } from "./manifest";

/** One answer to a question about the logs: the run.json that says so. */
export interface Remapping {
  label: string;
  manifest: Manifest;
}

/** Something that a reader of the figures should know. */
export interface Notice {
  /** A stable name for the kind of notice, such as "constant-monitor". */
  code: string;
  /** A warning can make a figure mislead; a note only says what was done. */
  level: "warning" | "note";
  message: string;
  /** Set where it concerns one monitor only. */
  monitor?: string;
  offer?: Remapping;
}
