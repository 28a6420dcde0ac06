import { DEFAULT_HOLD_OUT, type HoldOut } from "../../metrics/settings";
import { formatPercent } from "../../report/format";
import { Dropdown } from "./Dropdown";
import { CheckField, NumberField } from "./Fields";
import { GLOSSARY } from "./glossary";
import { SHARE, wholeFrom } from "./NumberInput";

export function HoldOutField({ value, onChange }: { value: HoldOut | null; onChange(holdOut: HoldOut | null): void }) {
  return (
    <Dropdown label={value ? `${formatPercent(value.share)} held out` : "No hold-out"}>
      <p className="muted">{GLOSSARY.holdOut[1]}</p>
      <CheckField
        label="Hold out successes"
        checked={value !== null}
        onChange={(on) => onChange(on ? DEFAULT_HOLD_OUT : null)}
      />
      {value && (
        <div className="row">
          <NumberField
            label="Share"
            value={value.share}
            allowed={SHARE}
            onChange={(share) => onChange({ ...value, share })}
          />
          <NumberField
            label="Seed"
            value={value.seed}
            allowed={wholeFrom(0)}
            onChange={(seed) => onChange({ ...value, seed })}
          />
        </div>
      )}
    </Dropdown>
  );
}
