import { RULES, SCOPES, type Settings, WEIGHTINGS } from "../../metrics/settings";
import type { DraftProps } from "../../state/protocol-draft";
import { NumberField, SelectField } from "../shared/Fields";
import { HoldOutField } from "../shared/HoldOutField";
import { SHARE } from "../shared/NumberInput";
import { WindowField } from "../shared/WindowField";

export function SettingFields({ draft: { settings }, change }: DraftProps) {
  const set = (part: Partial<Settings>): void => change({ settings: { ...settings, ...part } });
  const { window, weighting, alpha, rule, scope, holdOut, thresholds } = settings;
  const byHand = Object.entries(thresholds).map(([monitor, value]) => `${monitor} at ${value}`);
  return (
    <fieldset>
      <legend>Settings</legend>
      <div className="row">
        <WindowField value={window} onChange={(window) => set({ window })} />
        <SelectField
          label="Weighting"
          term="weighting"
          value={weighting}
          options={WEIGHTINGS}
          onChange={(weighting) => set({ weighting })}
        />
        <NumberField
          label="Target rate"
          term="target"
          value={alpha}
          allowed={SHARE}
          onChange={(alpha) => set({ alpha })}
        />
        <SelectField label="Rule" term="rule" value={rule} options={RULES} onChange={(rule) => set({ rule })} />
        <SelectField label="Scope" term="scope" value={scope} options={SCOPES} onChange={(scope) => set({ scope })} />
        <HoldOutField value={holdOut} onChange={(holdOut) => set({ holdOut })} />
      </div>
      {byHand.length > 0 && (
        <div className="row">
          <span>Thresholds set by hand: {byHand.join(", ")}.</span>
          <button type="button" className="quiet" onClick={() => set({ thresholds: {} })}>
            Use the rule instead
          </button>
        </div>
      )}
    </fieldset>
  );
}
