import type { ReactNode } from "react";
import "./BigFigure.css";

interface Props {
  label: ReactNode;
  value: string;
  testId?: string;
  /** Its counts and interval, or why it is undefined. */
  children?: ReactNode;
}

/** One figure, large, that follows a slider. */
export function BigFigure({ label, value, testId, children }: Props) {
  return (
    <div className="big-figure">
      <span>{label}</span>
      <output aria-live="off" data-testid={testId}>
        {value}
      </output>
      <div className="muted">{children}</div>
    </div>
  );
}
