import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import "./Dropdown.css";

/** A button with a panel under it, which closes on Escape or on a click elsewhere. */
export function Dropdown({ label, children }: { label: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  // A number that is being typed is committed first. If it is refused, the panel stays to say so.
  const close = useCallback((): void => {
    const panel = button.current?.nextElementSibling;
    flushSync(() => panel?.querySelector<HTMLElement>("input:focus")?.blur());
    if (!panel?.querySelector("[aria-invalid=true]")) setOpen(false);
  }, []);
  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const { signal } = listening;
    const closeIfOutside = ({ target }: Event): void => {
      if (!button.current?.parentElement?.contains(target as Node)) close();
    };
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      flushSync(() => setOpen(false));
      button.current?.focus();
    };
    addEventListener("pointerdown", closeIfOutside, { signal });
    addEventListener("focusin", closeIfOutside, { signal });
    addEventListener("keydown", closeOnEscape, { signal });
    return () => listening.abort();
  }, [open, close]);
  const opensLeft = open && (button.current?.getBoundingClientRect().left ?? 0) > innerWidth / 2;
  return (
    <div className="dropdown">
      <button
        ref={button}
        type="button"
        className="plain"
        aria-expanded={open}
        onClick={() => (open ? close() : setOpen(true))}
      >
        {label}
      </button>
      {open && <div className={`card stack ${opensLeft ? "leftward" : ""}`}>{children}</div>}
    </div>
  );
}
