import Papa from "papaparse";
import type { OnsetEdit } from "../run/episodes";
import { latestEdits } from "./edits";

/** Sorted, so that the file differs from its last version only where a review did. */
export function editsTable(edits: OnsetEdit[]): string {
  const byKey = latestEdits(edits);
  const data = [...byKey.keys()].sort().map((key) => byKey.get(key) as OnsetEdit);
  const fields = ["task", "episode", "stream", "split", "review", "onset"];
  return `${Papa.unparse({ fields, data }, { newline: "\n", escapeFormulae: /^[=+\-@\t\r']/ })}\n`;
}
