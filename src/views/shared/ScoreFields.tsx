import type { MonitorDefinition } from "../../run/manifest";
import { NumberField, SelectField } from "./Fields";
import { wholeFrom } from "./NumberInput";

const DIRECTIONS = [
  { value: "higher", label: "A high score" },
  { value: "lower", label: "A low score" },
] as const;

const TRANSFORMS = { none: undefined, cumsum: "cumsum", sum: { sum: 5 } } as const;
const TRANSFORM_OPTIONS = [
  { value: "none", label: "None" },
  { value: "cumsum", label: "Of all samples" },
  { value: "sum", label: "Of the last few" },
] as const;

interface Props {
  monitor: MonitorDefinition;
  /** A key that is back at its default is undefined. */
  onChange(keys: Pick<MonitorDefinition, "direction" | "transform">): void;
}

/** How a column becomes a score: its direction and its running sum. */
export function ScoreFields({ monitor: { direction = "higher", transform }, onChange }: Props) {
  return (
    <>
      <SelectField
        label="Failure is"
        value={direction}
        options={DIRECTIONS}
        onChange={(way) => onChange({ direction: way === "lower" ? way : undefined })}
      />
      <SelectField
        label="Running sum"
        value={typeof transform === "object" ? "sum" : (transform ?? "none")}
        options={TRANSFORM_OPTIONS}
        onChange={(kind) => onChange({ transform: TRANSFORMS[kind] })}
      />
      {typeof transform === "object" && (
        <NumberField
          label="Samples"
          value={transform.sum}
          allowed={wholeFrom(1)}
          onChange={(sum) => onChange({ transform: { sum } })}
        />
      )}
    </>
  );
}
