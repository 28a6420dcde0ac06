import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from "react";
import { useStore } from "../../state/store";
import { RANKING_SETTINGS, SLIDER_SETTINGS } from "./ignored";

const REST_MS = 120;

const Ignored = createContext(RANKING_SETTINGS);

/** The `ignore` of a query that follows the sliders. */
export const useIgnored = () => useContext(Ignored);

/** Its content follows a slider while it is on screen. Off screen it waits for the slider to rest. */
export function BelowTheFold({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  const [waiting, setWaiting] = useState(false);
  useEffect(() => {
    let visible = true;
    let rest: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver((entries) => {
      visible = entries[entries.length - 1].isIntersecting;
      if (visible) setWaiting(false);
    });
    if (ref.current) observer.observe(ref.current);
    const unsubscribe = useStore.subscribe((state, before) => {
      if (visible || state.settings === before.settings) return;
      setWaiting(true);
      clearTimeout(rest);
      rest = setTimeout(() => setWaiting(false), REST_MS);
    });
    return () => {
      observer.disconnect();
      unsubscribe();
      clearTimeout(rest);
    };
  }, []);
  return (
    <div ref={ref}>
      <Ignored value={waiting ? SLIDER_SETTINGS : RANKING_SETTINGS}>{children}</Ignored>
    </div>
  );
}
