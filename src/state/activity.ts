import { create } from "zustand";
import type { Refused } from "../run/reading";

interface Activity {
  /** The queries on screen whose answers are not yet those of the current settings. */
  behind: ReadonlySet<object>;
  failed: ReadonlyMap<object, Refused>;
}

export const useActivity = create<Activity>(() => ({ behind: new Set(), failed: new Map() }));

/** Both return the way to undo them, to suit an effect. */
export function markBehind(query: object): () => void {
  useActivity.setState(({ behind }) => ({ behind: new Set(behind).add(query) }));
  return () => useActivity.setState(({ behind }) => ({ behind: new Set([...behind].filter((q) => q !== query)) }));
}

export function markFailed(query: object, why: Refused): () => void {
  useActivity.setState(({ failed }) => ({ failed: new Map(failed).set(query, why) }));
  return () => useActivity.setState(({ failed }) => ({ failed: new Map([...failed].filter(([q]) => q !== query)) }));
}
