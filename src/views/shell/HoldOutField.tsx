import { DEFAULT_HOLD_OUT, type HoldOut } from "../../metrics/settings";
import { formatPercent } from "../../report/format";
import { changeSettings } from "../../state/actions";
import { Dropdown } from "../shared/Dropdown";
import { CheckField, NumberField } from "../shared/Fields";
import { GLOSSARY } from "../shared/glossary";

const set = (holdOut: HoldOut | null): void => changeSettings({ holdOut });

export function HoldOutField({ value }: { value: HoldOut | null }) {
  return (
    <Dropdown label={value ? `${formatPercent(value.share)} held out` : "No hold-out"}>
      <p className="muted">{GLOSSARY.holdOut[1]}</p>
      <CheckField
        label="Hold out successes"
        checked={value !== null}
        onChange={(on) => set(on ? DEFAULT_HOLD_OUT : null)}
      />
      {value && (
        <div className="row">
          <NumberField
            label="Share"
            value={value.share}
            accepts={(share) => share > 0 && share < 1}
            onChange={(share) => set({ ...value, share })}
          />
          <NumberField
            label="Seed"
            value={value.seed}
            min={0}
            accepts={Number.isSafeInteger}
            onChange={(seed) => set({ ...value, seed })}
          />
        </div>
      )}
    </Dropdown>
  );
}
