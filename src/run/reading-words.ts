import { counted } from "../formats/counts";
import type { Mapping, MonitorDefinition } from "./manifest";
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

export const describeScale = (scale: number): string =>
  scale >= 1 ? `multiply by ${Number(scale.toPrecision(6))}` : `divide by ${Number((1 / scale).toPrecision(6))}`;

export const PADDING = {
  blanks: "blanks",
  repeats: "their last score",
  filler: "a filler at their end",
  leading: "a filler at their start",
};

/** What the keys that only answers set say, a sentence each. */
export function describeAnswers(mapping: Mapping): { key: keyof Mapping; text: string }[] {
  const { repeatedIds, padding, dropUnfinished, dropCopies, onsetScale, sensorTimeScale, gripperCommand } = mapping;
  const texts: Partial<Record<keyof Mapping, string | 0 | false>> = {
    repeatedIds:
      repeatedIds &&
      (repeatedIds === "last" ? "Only an id's last attempt counts" : "An id that starts over is another episode"),
    padding: padding && `Episodes are padded with ${PADDING[padding]}`,
    dropUnfinished: dropUnfinished !== undefined && `Unfinished episodes ${dropUnfinished ? "are left out" : "count"}`,
    dropCopies: dropCopies !== undefined && `Copies of episodes ${dropCopies ? "are left out" : "count"}`,
    onsetScale: onsetScale && `Onsets have another unit (${describeScale(onsetScale)})`,
    sensorTimeScale: sensorTimeScale && `The sensors' times have another unit (${describeScale(sensorTimeScale)})`,
    gripperCommand: gripperCommand && `A gripper command of ${gripperCommand.replace("-", " ")}`,
  };
  return Object.entries(texts).flatMap(([key, text]) => (text ? [{ key: key as keyof Mapping, text }] : []));
}
