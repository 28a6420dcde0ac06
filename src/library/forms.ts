import { comparisonRows, studyRows } from "../export/study-csv";
import { type Row, reportRows } from "../export/table-csv";
import type { Report } from "../report/report-types";
import type { MethodComparison } from "../study/comparison-types";
import type { StudyTable } from "../study/table-types";

export type Result = Report | StudyTable | MethodComparison;

/** The rows of the command's CSV, with null for a blank. A study's table has none by task. */
export function rows(result: Result, { byTask = false } = {}): Record<string, string | number | boolean | null>[] {
  const own =
    "monitors" in result
      ? reportRows(result, byTask)
      : "first" in result
        ? comparisonRows(result, byTask)
        : studyRows(result);
  return own.map((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, value ?? null])));
}

/** A study's means have no benchmark, and their keys none either, so no benchmark's name can clash with them. */
const placeOf = ({ benchmark, slice, method, monitor }: Row): string[] =>
  [benchmark, slice, method, monitor].filter((name) => typeof name === "string");

/** Finite numbers under keys such as "risk/auc", for an experiment tracker. True is 1. */
export function flat(result: Result): Record<string, number> {
  const figures = rows(result).flatMap((row) =>
    Object.entries(row)
      .filter(([, value]) => typeof value === "boolean" || Number.isFinite(value))
      .map(([column, value]) => [[...placeOf(row), column].join("/"), Number(value)]),
  );
  return Object.fromEntries([...figures, ["simulated", Number(result.origin === "simulated")]]);
}
