import { startTransition, useEffect, useState } from "react";

/** Turns true, for good, once the frame in which `ready` became true is on the screen. */
export function useAfterPaint(ready: boolean): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    if (!ready) return;
    requestAnimationFrame(() => setTimeout(() => startTransition(() => setPainted(true))));
  }, [ready]);
  return painted;
}
