import { type ReactNode, startTransition, useContext, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Settings } from "../../metrics/settings";
import { useWorkspace } from "../../state/context";
import { SettingsOverride } from "../../state/use-query";
import { Pending } from "./Pending";

const REST_MS = 120;

/** Turns true, for good, once nothing else in the view waits for an answer and that has been painted. */
function useTurn(): boolean {
  const { activity } = useWorkspace();
  const [due, setDue] = useState(false);
  useEffect(() => {
    const check = (): void => {
      if (activity.getState().waiting > 0) return;
      unsubscribe();
      requestAnimationFrame(() => setTimeout(() => startTransition(() => setDue(true))));
    };
    const unsubscribe = activity.subscribe(check);
    check();
    return unsubscribe;
  }, [activity]);
  return due;
}

/**
 * The one way to put work off. Its content mounts after the rest of the view is on the screen. While it is scrolled
 * out of sight, it keeps the settings that it had until they come to rest, so a drag computes only what shows.
 */
export function Deferred({ height, children }: { height: number; children: ReactNode }) {
  const { store, activity } = useWorkspace();
  const outer = useContext(SettingsOverride);
  const element = useRef<HTMLDivElement>(null);
  const due = useTurn();
  const [held, setHeld] = useState<Settings | null>(null);
  useEffect(() => {
    let visible = true;
    let rest: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver((entries) => {
      visible = entries[entries.length - 1].isIntersecting;
      if (visible) setHeld(null);
    });
    if (element.current) observer.observe(element.current);
    const unsubscribe = store.subscribe((state, before) => {
      if (state.run !== before.run) setHeld(null);
      else if (!visible && state.settings !== before.settings) {
        setHeld((first) => first ?? before.settings);
        clearTimeout(rest);
        rest = setTimeout(() => setHeld(null), REST_MS);
      }
    });
    return () => {
      observer.disconnect();
      unsubscribe();
      clearTimeout(rest);
    };
  }, [store]);

  const isPutOff = !due || held !== null;
  useLayoutEffect(() => {
    if (!isPutOff) return;
    activity.setState(({ deferred }) => ({ deferred: deferred + 1 }));
    return () => activity.setState(({ deferred }) => ({ deferred: deferred - 1 }));
  }, [activity, isPutOff]);
  return (
    <div ref={element} className="stack">
      <SettingsOverride value={held ?? outer}>{due ? children : <Pending height={height} />}</SettingsOverride>
    </div>
  );
}
