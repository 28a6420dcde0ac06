import type { ReactNode } from "react";
import "./Step.css";

interface Props {
  number: number;
  title: string;
  /** What to notice, and the controls to try. */
  story: ReactNode;
  children: ReactNode;
}

export function Step({ number, title, story, children }: Props) {
  return (
    <section className={number === 1 ? "step first" : "step"}>
      <div className="stack">
        <h2>
          <span className="step-number">{number}</span> {title}
        </h2>
        {story}
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}
