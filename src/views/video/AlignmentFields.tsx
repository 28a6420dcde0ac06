import type { VideoAlignment } from "../../run/manifest";
import { measureOf } from "../../run/videos";
import { NumberField, SelectField } from "../shared/Fields";
import { POSITIVE } from "../shared/NumberInput";

const UNITS = [
  { value: "frames-per-sample", label: "frames for each sample" },
  { value: "frames-per-time", label: "frames for each unit of time" },
  { value: "seconds-per-time", label: "seconds for each unit of time" },
] as const;

export const FRAME_PER_SAMPLE: VideoAlignment = { unit: "frames-per-sample", ratio: 1 };

interface Props {
  value: VideoAlignment;
  onChange(value: VideoAlignment): void;
}

export function AlignmentFields({ value, onChange }: Props) {
  const start = value.unit === "frames-per-sample" ? "the first sample" : "time 0";
  const measure = measureOf(value) === "frame" ? "Frames" : "Seconds";
  return (
    <div className="row">
      <NumberField
        label="Ratio"
        value={value.ratio}
        allowed={POSITIVE}
        onChange={(ratio) => onChange({ ...value, ratio })}
      />
      <SelectField
        label="In"
        value={value.unit}
        options={UNITS}
        onChange={(unit) => onChange({ unit, ratio: value.ratio })}
      />
      <NumberField
        label={`${measure} before ${start}`}
        value={value.offset ?? 0}
        onChange={(offset) => onChange({ ...value, offset: offset || undefined })}
      />
      <NumberField
        label={`${measure} after the end`}
        value={value.spare ?? 0}
        onChange={(spare) => onChange({ ...value, spare: spare || undefined })}
      />
    </div>
  );
}
