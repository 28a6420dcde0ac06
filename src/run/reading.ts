import type { Problem } from "../formats/refusal";
import type { Manifest, MonitorDefinition } from "./manifest";
import type { Remapping } from "./notice";
import type { Role } from "./roles";

export interface ColumnReading {
  name: string;
  /** Roles, "monitor stac", a sensor channel and so on; empty if the column is unused. */
  takenFor: string[];
  guessed: boolean;
  /** Why it is unused, where that is not plain. */
  note?: string;
  examples: string[];
}

/** Files with the same columns are read as one table. */
export interface TableReading {
  files: { path: string; rows: number; preview: string[][] }[];
  holds: "samples" | "episodes" | "sensors" | "nothing";
  columns: ColumnReading[];
}

/** What the files were taken for. A refused run has one too, as far as it got. */
export interface Reading {
  /** run.json as given, before a protocol fills its gaps. */
  manifest: Manifest;
  tables: TableReading[];
  passedOver: { path: string; reason: string }[];
  roles: Partial<Record<Role, { columns: string[]; guessed: boolean }>>;
  monitors: MonitorDefinition[];
  /** Samples that were dropped as padding. */
  padding: number;
}

/** What the mapping editor must ask before the run can open. */
export interface Question {
  /** The role to name, with likely columns first; null where only the answers apply. */
  role: Role | null;
  likely: string[];
  answers: Remapping[];
}

/** A refusal as plain data. With a reading, the mapping editor can open on it. */
export interface Refused {
  problems: Problem[];
  unlisted: number;
  reading: Reading | null;
  question: Question | null;
}
