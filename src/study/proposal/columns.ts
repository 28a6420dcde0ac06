import type { Reading } from "../../run/reading";
import type { Label, StudyManifest } from "../../run/study-file";
import type { RunReader } from "../reader";
import { labelOfKey } from "./keywords";

/** With more values a column describes episodes, as the seed of each one's scene does. */
const MOST_VALUES: Record<Label, number> = { benchmark: 50, method: 50, repeat: 20, candidate: 200 };

/** The unused columns of the run at `path` that are named for a label and have a few values. */
export async function labelColumns(
  reader: RunReader,
  path: string,
  reading: Reading | null,
): Promise<StudyManifest["columns"]> {
  const columns = (reading?.tables ?? []).flatMap((table) => (table.holds === "nothing" ? [] : table.columns));
  const found = new Map<Label, string>();
  for (const { name, takenFor } of columns) {
    const label = labelOfKey(name);
    if (!label || takenFor.length > 0 || found.has(label)) continue;
    const { length } = (await reader.parts(reader.runAt(path), [name])) ?? [];
    if (length > 1 && length <= MOST_VALUES[label]) found.set(label, name);
  }
  return found.size > 0 ? Object.fromEntries(found) : undefined;
}
