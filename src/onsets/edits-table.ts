import { csvText } from "../formats/csv-text";
import type { OnsetEdit } from "../run/episodes";
import { latestEdits } from "./edits";

/** The text of onset-edits.csv. Sorted, so that the file differs from its last version only where a review did. */
export function editsTable(edits: OnsetEdit[]): string {
  const byKey = latestEdits(edits);
  const data = [...byKey.keys()].sort().map((key) => byKey.get(key) as OnsetEdit);
  const fields = [
    "task",
    "episode",
    "stream",
    "split",
    "review",
    "onset",
    ...(data.some(({ alignment }) => alignment) ? ["alignment"] : []),
  ];
  return csvText(fields, data);
}
