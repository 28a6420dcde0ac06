import { type ReactNode, useEffect, useRef, useState } from "react";
import { useActivity, useWorkspace } from "../../state/context";
import type { View } from "../../state/place";
import { Alert } from "../shared/Alert";
import { Boundary } from "./Boundary";
import { VIEW_TABLE } from "./views";

const PATIENCE_MS = 8000;
const FADE_AFTER_MS = 120;

/** Whether the condition has held for so long without a break. */
function useLasting(holds: boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!holds) return;
    const timer = setTimeout(() => setLasted(true), milliseconds);
    return () => {
      clearTimeout(timer);
      setLasted(false);
    };
  }, [holds, milliseconds]);
  return holds && lasted;
}

/** Offers to reopen the run after a long wait, since a hung or killed worker looks just like a slow one. */
function LongWait() {
  const { reopen } = useWorkspace().runs;
  if (!useLasting(true, PATIENCE_MS)) return null;
  return (
    <div className="toast card row" role="status">
      Still computing. If it seems stuck:
      <button type="button" onClick={reopen}>
        Reopen the run
      </button>
    </div>
  );
}

/** A component of its own, so that the view does not render again whenever a query starts or ends. */
function Activity({ children }: { children: ReactNode }) {
  const { behind, waiting, deferred, answered, failed } = useActivity((activity) => activity);
  // A timer, since a delay in CSS would start and cancel a transition on every chart with every frame of a drag.
  const faded = useLasting(behind > 0, FADE_AFTER_MS);
  return (
    <>
      {failed.length > 0 && <Alert title="These figures cannot be computed" refused={failed[0]} />}
      <div className="view stack" aria-busy={waiting + deferred > 0} data-behind={faded || undefined}>
        {children}
      </div>
      {waiting > 0 && <LongWait key={answered} />}
    </>
  );
}

export function OpenView({ view }: { view: Exclude<View, "start"> }) {
  const { question, Body } = VIEW_TABLE[view];
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Scrolling and focusing force a layout, so they wait until just before the paint.
    const frame = requestAnimationFrame(() => {
      if (scrollY > 0) scrollTo(0, 0);
      // In a notebook, the keys must stay with the cell that is being typed in.
      if (window !== top && !document.hasFocus()) return;
      // The clicked link may have been unmounted, which leaves nothing focused.
      if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return (
    <Activity>
      <h1 ref={heading} tabIndex={-1}>
        {question}
      </h1>
      <Boundary>
        <Body />
      </Boundary>
    </Activity>
  );
}
