import { unique } from "../basics/arrays";
import { inParallel } from "../formats/in-parallel";
import { quote, Refusal } from "../formats/refusal";
import { LABELS, STUDY_FILE, type StudyManifest } from "../run/study-file";
import { checkRunCount, withDistinctIds } from "./plan";
import { type RunReader, SIDE_BY_SIDE } from "./reader";
import type { PlannedRun } from "./study";
import { joinLabels } from "./templates";

/** Each combination of a long table's labels is a run of its own. */
export async function partsOf(
  reader: RunReader,
  runs: PlannedRun[],
  columns: NonNullable<StudyManifest["columns"]>,
): Promise<PlannedRun[]> {
  const named = LABELS.flatMap((label) => (columns[label] ? [{ label, column: columns[label] }] : []));
  const found = await inParallel(runs, SIDE_BY_SIDE, (planned) =>
    reader.parts(planned, unique(named.map(({ column }) => column))),
  );
  const parts = runs.flatMap((planned, r) =>
    !found[r]?.length
      ? [planned]
      : found[r].map((where) => ({
          ...planned,
          id: [
            ...(planned.id === "." ? [] : [planned.id]),
            ...Object.entries(where).map((pair) => pair.join("=")),
          ].join(", "),
          where,
          labels: joinLabels(planned.labels, ...named.map(({ label, column }) => ({ [label]: where[column] }))),
        })),
  );
  const stray = named.find(({ column }) => parts.every(({ where }) => where?.[column] === undefined));
  if (stray && !found.includes(null)) {
    const message = `No run has the column ${quote(stray.column)}.`;
    throw new Refusal({ file: STUDY_FILE, place: "at columns", message, remedy: "Correct its name, or remove it." });
  }
  checkRunCount(parts.length);
  return withDistinctIds(parts);
}
