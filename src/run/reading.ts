import type { Problem } from "../formats/refusal";
import type { Manifest, MonitorDefinition } from "./manifest";
import type { Answer } from "./notice";
import type { Role } from "./roles";
import type { VideoReading } from "./videos";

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
  /** What a web host must serve beside run.json: the logs and sensor tables, or the zips that hold them. */
  hosted: string[];
  passedOver: { path: string; reason: string }[];
  roles: Partial<Record<Role, { columns: string[]; guessed: boolean }>>;
  monitors: MonitorDefinition[];
  /** Samples that were dropped as padding. */
  padding: number;
  videos?: VideoReading;
}

/** What must be answered before the run can open. */
export interface Question {
  text: string;
  /** The likeliest first, and "take it as it is" last. */
  answers: Answer[];
  /** Set where naming any other column for this role answers it too. */
  role: Role | null;
}

/** A refusal as plain data. With a reading, the mapping editor can open on it. */
export interface Refused {
  problems: Problem[];
  unlisted: number;
  reading: Reading | null;
  question: Question | null;
}

/** run.json as it is saved. It lists the logs for a web host, yet a folder that gains one still reads it. */
export function manifestToSave({ manifest, hosted }: Reading): Manifest {
  if (hosted.length === 0 || (manifest.files && !manifest.filesFor)) return manifest;
  const addresses = manifest.files?.filter((file) => /^https?:\/\//i.test(file)) ?? [];
  return { ...manifest, files: [...hosted, ...addresses], filesFor: "hosting" };
}
