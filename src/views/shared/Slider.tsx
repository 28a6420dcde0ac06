import type { ReactNode } from "react";
import { firstPassing } from "../../basics/arrays";
import type { TermName } from "./glossary";
import { NumberInput, type NumberProps } from "./NumberInput";
import { Term } from "./Term";
import "./Slider.css";

interface Props extends NumberProps {
  label: string;
  term?: TermName;
  /** In rising order. The range input picks one by its index, since it would round the value itself and so could flip a tie. */
  stops: ArrayLike<number>;
  /** A line under the track. */
  children?: ReactNode;
}

/** The last stop that is not above the value, or else the first. */
function stopAt(stops: ArrayLike<number>, value: number): number {
  return Math.max(0, firstPassing(0, stops.length, (index) => stops[index] > value) - 1);
}

export function Slider({ label, term, stops, children, ...number }: Props) {
  const { value, onChange, placeholder, disabled } = number;
  return (
    <div className="slider">
      <span>{term ? <Term name={term}>{label}</Term> : label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={value === null ? placeholder : `${value}`}
        data-unset={value === null || undefined}
        disabled={disabled}
        style={stops.length === 0 ? { visibility: "hidden" } : undefined}
        min={0}
        max={Math.max(0, stops.length - 1)}
        value={value === null ? stops.length >> 1 : stopAt(stops, value)}
        onChange={({ target }) => onChange(stops[target.valueAsNumber])}
      />
      <NumberInput {...number} aria-label={`${label}, as a number`} />
      {children && <p className="muted">{children}</p>}
    </div>
  );
}
