import { counted } from "../formats/counts";
import type { MonitorDefinition } from "./manifest";
import type { ColumnReading, TableReading } from "./reading";

const HOLDS = { samples: "samples", episodes: "episodes", sensors: "sensor readings", nothing: "not used" };

export function describeTable({ files, holds }: TableReading): string {
  const rows = counted(
    files.reduce((sum, file) => sum + file.rows, 0),
    "row",
  );
  const more = files.length > 1 ? ` and ${counted(files.length - 1, "more file")}` : "";
  return `${files[0].path}${more}: ${rows}, ${HOLDS[holds]}`;
}

export function describeColumn({ takenFor, guessed, note }: ColumnReading): string {
  if (takenFor.length === 0) return note ? `unused: ${note}` : "unused";
  return `${takenFor.join(", ")}${guessed ? " (guessed)" : ""}`;
}

export function describeTransform(transform: MonitorDefinition["transform"]): string {
  if (transform === undefined) return "as logged";
  return transform === "cumsum" ? "running sum" : `sum of the last ${transform.sum}`;
}
