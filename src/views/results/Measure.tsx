import type { ReactNode } from "react";
import { UNDEFINED } from "../../report/format";
import { TIMER } from "../../run/run";
import { MonitorName } from "../shared/MonitorName";
import { Term } from "../shared/Term";
import "./Measure.css";

/** An interval under a headline figure. */
export function Within({ text }: { text: string }) {
  return (
    <>
      <Term name="interval">95%</Term>: {text}
    </>
  );
}

export interface Reading {
  figure: string;
  /** It was chosen, not measured, so it is not set in bold. */
  isSet?: boolean;
  unit?: string | null;
  /** Such as its interval. */
  below?: ReactNode;
  testId?: string;
}

interface Props {
  title: ReactNode;
  label: string;
  tags?: ReactNode;
  monitor: string;
  /** The monitor's, then the timer's; none while they are being computed. */
  readings: [Reading, Reading] | undefined;
  children?: ReactNode;
}

function Side({ name, reading }: { name: string; reading: Reading | undefined }) {
  const isWord = reading !== undefined && (reading.figure === UNDEFINED || !/\d/.test(reading.figure));
  return (
    <div>
      <MonitorName name={name} />
      <p className={`measure-figure ${isWord ? "word" : reading?.isSet ? "set" : ""}`}>
        {reading && <span data-testid={reading.testId}>{reading.figure}</span>}
        {reading?.unit && !isWord && <small> {reading.unit}</small>}
      </p>
      <p className="muted measure-below">{reading?.below}</p>
    </div>
  );
}

/** One of the three measures: the monitor's figure beside the timer's, and what it means. */
export function Measure({ title, label, tags, monitor, readings, children }: Props) {
  return (
    <section className="card measure" aria-label={label}>
      <header>
        <h2>{title}</h2>
        {tags}
      </header>
      <div className="measure-sides">
        <Side name={monitor} reading={readings?.[0]} />
        <Side name={TIMER} reading={readings?.[1]} />
      </div>
      <div className="measure-meaning">{readings && children}</div>
    </section>
  );
}
