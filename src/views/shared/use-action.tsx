import { type ReactNode, useState } from "react";
import type { Refused } from "../../run/reading";
import { explain } from "../../worker/engine";
import { Alert } from "./Alert";

interface Action {
  /** Does nothing while an earlier action is under way. */
  act(work: () => unknown): Promise<void>;
  busy: boolean;
  /** Why the last action failed, to show beside its button: the page's own alert may be out of sight. */
  alert: ReactNode;
}

export function useAction(failure: string): Action {
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<Refused | null>(null);
  async function act(work: () => unknown): Promise<void> {
    if (busy) return;
    setBusy(true);
    setRefused(null);
    try {
      await work();
    } catch (error) {
      setRefused(explain(error));
    }
    setBusy(false);
  }
  return { act, busy, alert: refused && <Alert title={failure} refused={refused} /> };
}
