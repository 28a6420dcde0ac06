import type { MouseEvent, ReactNode } from "react";
import { create } from "zustand";
import { GLOSSARY, type TermName } from "./glossary";
import "./Term.css";

const POPOVER = "definition";
const WIDTH = 340;
const MARGIN = 8;

const useShown = create<{ name: TermName; style: object }>(() => ({ name: "timer", style: {} }));

function show(name: TermName, { currentTarget }: MouseEvent): void {
  const { left, top, bottom } = currentTarget.getBoundingClientRect();
  const side = top > innerHeight / 2 ? { bottom: innerHeight - top + MARGIN } : { top: bottom + MARGIN };
  const room = document.documentElement.clientWidth - WIDTH - MARGIN;
  useShown.setState({ name, style: { ...side, width: WIDTH, left: Math.max(MARGIN, Math.min(left, room)) } });
}

/** A word whose definition is one click away. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }) {
  return (
    <button
      type="button"
      className="plain term"
      popoverTarget={POPOVER}
      popoverTargetAction="show"
      onClick={(event) => show(name, event)}
    >
      {children ?? GLOSSARY[name][0]}
    </button>
  );
}

/** The one popover that all terms share, which keeps their definitions out of headings and copied text. */
export function Definition() {
  const { name, style } = useShown();
  const [title, meaning] = GLOSSARY[name];
  return (
    <aside
      id={POPOVER}
      popover="auto"
      className="definition card"
      style={style}
      aria-label="Definition"
      aria-live="polite"
    >
      <strong>{title}</strong>
      <p>{meaning}</p>
    </aside>
  );
}
