import type { Manifest } from "./manifest";

/** One answer to a question about the logs: the run.json that says so. */
export interface Answer {
  /** What it makes of the log, never the ranking that it would give. */
  label: string;
  /** Distinct values of the column that it names. */
  examples?: string[];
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
  /** What an anonymous copy words it from: the id of the audit's finding, and how many it concerns. */
  finding?: string;
  count?: number;
  /** For a question that a published run left open: its likeliest answer. */
  offer?: Answer;
}

export const OPEN_QUESTION = "open-question";
export const ANSWERS = "answers";

export const note = (code: string, message: string): Notice => ({ code, level: "note", message });
export const warning = (code: string, message: string): Notice => ({ code, level: "warning", message });
