import { quote } from "../../formats/refusal";
import type { Episodes } from "../episodes";
import type { Notice } from "../notice";

/** Names are text, so these stay two tasks; but a typing slip is the likelier cause. */
export function lookalikeTasks({ taskNames }: Episodes): Notice[] {
  const seen = new Map<string, string>();
  for (const name of taskNames) {
    const plain = name.toLowerCase().replace(/\s+/g, " ");
    const twin = seen.get(plain);
    seen.set(plain, name);
    if (twin === undefined) continue;
    const message = `The tasks ${quote(twin)} and ${quote(name)} differ only in case or spacing, and are ranked apart.`;
    return [{ code: "lookalike-tasks", level: "warning", message }];
  }
  return [];
}
