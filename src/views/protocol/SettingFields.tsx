import type { Settings } from "../../metrics/settings";
import type { DraftProps } from "../../state/protocol-draft";
import { NumberField } from "../shared/Fields";
import { MethodFields } from "../shared/MethodFields";
import { SHARE } from "../shared/NumberInput";

export function SettingFields({ draft: { settings }, change }: DraftProps) {
  const set = (part: Partial<Settings>): void => change({ settings: { ...settings, ...part } });
  const { alpha, thresholds } = settings;
  const byHand = Object.entries(thresholds).map(([monitor, value]) => `${monitor} at ${value}`);
  return (
    <fieldset>
      <legend>Settings</legend>
      <div className="row">
        <NumberField
          label="Target rate"
          term="target"
          value={alpha}
          allowed={SHARE}
          onChange={(alpha) => set({ alpha })}
        />
        <MethodFields value={settings} canHoldOut onChange={set} />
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
