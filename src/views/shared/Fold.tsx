import type { ReactNode } from "react";
import { usePart } from "../../state/context";

interface Props {
  /** Its key in the address, and its summary unless that is given. */
  name: string;
  summary?: ReactNode;
  startsOpen?: boolean;
  className?: string;
  /** Mounted only while it is open. */
  children: ReactNode;
}

export function Fold({ name, summary = name, startsOpen = false, className, children }: Props) {
  const [open, setOpen] = usePart("open", name, Number(startsOpen));
  return (
    <details className={className} open={open > 0}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button already */}
      <summary
        onClick={(event) => {
          event.preventDefault();
          setOpen(Number(!open));
        }}
      >
        {summary}
      </summary>
      {open > 0 && children}
    </details>
  );
}
