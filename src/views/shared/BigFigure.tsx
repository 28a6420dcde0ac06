import type { ReactNode } from "react";
import "./BigFigure.css";

interface Props {
  label: ReactNode;
  value: string;
  /** It was chosen, not measured, so it is not set in bold. Nor is a word. */
  isSet?: boolean;
  testId?: string;
  /** Its counts and interval, or why it is undefined. */
  children?: ReactNode;
}

/** One figure, large, that follows a slider. */
export function BigFigure({ label, value, isSet, testId, children }: Props) {
  return (
    <div className="big-figure">
      <span>{label}</span>
      <output
        className={/\d|∞/.test(value) ? (isSet ? "set" : undefined) : "word"}
        aria-live="off"
        data-testid={testId}
      >
        {value}
      </output>
      <div className="muted">{children}</div>
    </div>
  );
}
