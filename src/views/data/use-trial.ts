import { useEffect, useEffectEvent, useState } from "react";
import { Lane } from "../../state/lane";
import type { Source } from "../../state/source";

/** Long enough that typing a name reads the files once. */
const PAUSE_MS = 250;

/** The newest trial of a draft on the source's files, and the draft that it is of. */
export function useTrial<Draft, Trial>(
  source: Source,
  draft: Draft | null,
  attempt: (draft: Draft) => Promise<Trial>,
): { of: Draft; trial: Trial } | null {
  const [lane] = useState(() => new Lane());
  const [tried, setTried] = useState<{ source: Source; of: Draft; trial: Trial } | null>(null);
  const run = useEffectEvent(attempt);
  useEffect(() => {
    if (!draft) return;
    const job = async (): Promise<void> => setTried({ source, of: draft, trial: await run(draft) });
    const pause = setTimeout(() => lane.submit(job), PAUSE_MS);
    return () => {
      clearTimeout(pause);
      lane.clear();
    };
  }, [lane, source, draft]);
  return draft && tried?.source === source ? tried : null;
}
