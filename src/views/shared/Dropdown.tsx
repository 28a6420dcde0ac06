import { type ReactNode, useEffect, useRef, useState } from "react";
import "./Dropdown.css";

/** A button with a panel under it, which closes on Escape or on a click elsewhere. */
export function Dropdown({ label, children }: { label: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const { signal } = listening;
    const closeIfOutside = ({ target }: Event): void => {
      if (!button.current?.parentElement?.contains(target as Node)) setOpen(false);
    };
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      setOpen(false);
      button.current?.focus();
    };
    addEventListener("pointerdown", closeIfOutside, { signal });
    addEventListener("focusin", closeIfOutside, { signal });
    addEventListener("keydown", closeOnEscape, { signal });
    return () => listening.abort();
  }, [open]);
  const opensLeft = open && (button.current?.getBoundingClientRect().left ?? 0) > innerWidth / 2;
  return (
    <div className="dropdown">
      <button ref={button} type="button" className="plain" aria-expanded={open} onClick={() => setOpen(!open)}>
        {label}
      </button>
      {open && <div className={`card stack ${opensLeft ? "leftward" : ""}`}>{children}</div>}
    </div>
  );
}
