import { type ReactNode, useEffect, useRef } from "react";
import { formatCount } from "../../formats/counts";
import { describeProblem } from "../../formats/refusal";
import type { Refused } from "../../run/reading";
import "./Alert.css";

interface Props {
  title: string;
  refused?: Refused;
  lines?: string[];
  /** Nothing went wrong: the page only asks something, and the question is what comes into sight. */
  calm?: boolean;
  /** Buttons for what to do next. */
  children?: ReactNode;
}

export function Alert({ title, refused, lines = [], calm, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  // Beside answers to click, a remedy that edits run.json by hand is only noise.
  const hasAnswers = Boolean(refused?.question?.answers.length);
  const problems = refused?.problems.map((problem) =>
    describeProblem(hasAnswers ? { ...problem, remedy: "" } : problem),
  );
  const all = [...new Set([...lines, ...(problems ?? [])])];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new message must come into sight again
  useEffect(() => void (calm || ref.current?.scrollIntoView({ block: "nearest" })), [all[0]]);
  return (
    <div ref={ref} className={calm ? "alert calm" : "alert"}>
      <div role="alert">
        <strong>{title}</strong>
        <ul>
          {all.map((line) => (
            <li key={line}>{line}</li>
          ))}
          {refused && refused.unlisted > 0 && <li>And {formatCount(refused.unlisted)} more.</li>}
        </ul>
      </div>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
