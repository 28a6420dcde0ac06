import { createContext, type MouseEvent, type ReactNode, useContext, useId, useMemo, useState } from "react";
import { GLOSSARY, type TermName } from "./glossary";
import "./Term.css";

const WIDTH = 340;
const MARGIN = 8;

const Popover = createContext<{ id: string; show(name: TermName, event: MouseEvent): void } | null>(null);

function placeBy(anchor: Element): object {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const side = top > innerHeight / 2 ? { bottom: innerHeight - top + MARGIN } : { top: bottom + MARGIN };
  const room = document.documentElement.clientWidth - WIDTH - MARGIN;
  return { ...side, width: WIDTH, left: Math.max(MARGIN, Math.min(left, room)) };
}

/** A word whose definition is one click away. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }) {
  const popover = useContext(Popover);
  return (
    <button
      type="button"
      className="plain term"
      popoverTarget={popover?.id}
      popoverTargetAction="show"
      onClick={(event) => popover?.show(name, event)}
    >
      {children ?? GLOSSARY[name][0]}
    </button>
  );
}

/** The terms inside share one popover, which keeps their definitions out of headings and copied text. */
export function Definitions({ children }: { children: ReactNode }) {
  const id = useId();
  const [{ name, style }, setShown] = useState<{ name: TermName; style?: object }>({ name: "timer" });
  const popover = useMemo(
    () => ({
      id,
      show: (name: TermName, event: MouseEvent) => setShown({ name, style: placeBy(event.currentTarget) }),
    }),
    [id],
  );
  const [title, meaning] = GLOSSARY[name];
  return (
    <Popover value={popover}>
      {children}
      <aside
        id={id}
        popover="auto"
        className="definition card"
        style={style}
        aria-label="Definition"
        aria-live="polite"
      >
        <strong>{title}</strong>
        <p>{meaning}</p>
      </aside>
    </Popover>
  );
}
