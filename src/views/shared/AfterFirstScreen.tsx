import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import { markWaiting, useActivity } from "../../state/activity";
import { Pending } from "./Pending";
import { useAfterPaint } from "./use-after-paint";

/** Mounts the lower part of a view once what stands above it has its answers and is on the screen. */
export function AfterFirstScreen({ children }: { children: ReactNode }) {
  const [ready, setReady] = useState(false);
  const painted = useAfterPaint(ready);
  // It counts as one wait itself, so that the view is busy until it is whole.
  useLayoutEffect(() => (painted ? undefined : markWaiting(false)), [painted]);
  useEffect(() => {
    if (ready) return;
    const check = (): void => setReady((was) => was || useActivity.getState().waiting <= 1);
    check();
    return useActivity.subscribe(check);
  }, [ready]);
  return painted ? children : <Pending height={600} />;
}
