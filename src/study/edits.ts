import { LABELS, type Label, type Labels, type RunEntry, type StudyManifest } from "../run/study-file";
import type { StudyPlan } from "./study";
import { joinLabels } from "./templates";

/** One entry for each path. What a long table's columns label stays with them. */
export function listed(
  { runs, manifest }: StudyPlan,
  labelsOf: (id: string, labels: Labels) => Labels | null,
): RunEntry[] {
  const entries = runs.flatMap(({ id, path, labels, where }) => {
    const own = labelsOf(id, labels);
    const ofPath = LABELS.map((label) => (where && manifest.columns?.[label] ? {} : { [label]: own?.[label] }));
    return own ? [{ path, ...joinLabels(...ofPath) }] : [];
  });
  return [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
}

/** study.json with these labels for one run, or without the run. Pass it to the loader's `plan`. */
export function withRun(plan: StudyPlan, id: string, labels: Labels | null): StudyManifest {
  return { ...plan.manifest, runs: listed(plan, (own, earlier) => (own === id ? labels : earlier)) };
}

/** study.json in which two labels have changed places, as where benchmarks were taken for methods. */
export function withSwapped(plan: StudyPlan, a: Label, b: Label): StudyManifest {
  const other = (label: string): string => (label === a ? b : label === b ? a : label);
  const inTemplate = (template: string): string => template.replace(/\{(\w+)\}/g, (_, label) => `{${other(label)}}`);
  const inKeys = <T extends object>(record: T): T =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [other(key), value])) as T;
  const { runs, columns } = plan.manifest;
  return {
    ...plan.manifest,
    runs: runs.map((entry) =>
      typeof entry === "string" ? inTemplate(entry) : { ...inKeys(entry), path: inTemplate(entry.path) },
    ),
    ...(columns && { columns: inKeys(columns) }),
  };
}
