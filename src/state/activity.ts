import { create } from "zustand";
import type { Refused } from "../run/reading";

interface Activity {
  /** How many queries on screen wait for an answer, and how many of those still show an older one. */
  waiting: number;
  behind: number;
  /** Rises whenever a wait ends. */
  answered: number;
  failed: Refused[];
}

export const useActivity = create<Activity>(() => ({ waiting: 0, behind: 0, answered: 0, failed: [] }));

/** Returns the way to undo it, to suit an effect. */
export function markWaiting(outdated: boolean): () => void {
  const count = (by: number): void =>
    useActivity.setState(({ waiting, behind, answered }) => ({
      waiting: waiting + by,
      behind: behind + (outdated ? by : 0),
      answered: answered + Number(by < 0),
    }));
  count(1);
  return () => count(-1);
}

export function markFailed(why: Refused): () => void {
  useActivity.setState(({ failed }) => ({ failed: [...failed, why] }));
  return () => useActivity.setState(({ failed }) => ({ failed: failed.filter((other) => other !== why) }));
}
