import { useEffect, useState } from "react";
import type { Manifest } from "../../run/manifest";
import { type Trial, tryMapping } from "../../state/try-mapping";

/** Long enough that typing a name reads the files once. */
const PAUSE_MS = 250;

/** The newest trial, and whether it is of this very draft. With no draft, there is none. */
export function useTrial(draft: Manifest | null): { trial: Trial | null; current: boolean } {
  const [tried, setTried] = useState<{ of: Manifest; trial: Trial } | null>(null);
  useEffect(() => {
    if (!draft) return;
    let wanted = true;
    const pause = setTimeout(async () => {
      const trial = await tryMapping(draft);
      if (wanted && trial) setTried({ of: draft, trial });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [draft]);
  return { trial: draft && (tried?.trial ?? null), current: tried?.of === draft };
}
