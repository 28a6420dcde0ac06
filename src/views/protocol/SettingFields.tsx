import { DEFAULT_HOLD_OUT, NAMED_WINDOWS, RULES, SCOPES, type Settings, WEIGHTINGS } from "../../metrics/settings";
import { parseWindow } from "../../metrics/settings-text";
import { CheckField, NumberField, SelectField } from "../shared/Fields";
import type { DraftProps } from "./draft";

const FIRST_AMOUNTS = new Map([
  ["fraction", ":0.25"],
  ["time", ":10"],
]);

export const isShare = (value: number): boolean => value > 0 && value < 1;

export function SettingFields({ draft: { settings }, change }: DraftProps) {
  const set = (part: Partial<Settings>): void => change({ settings: { ...settings, ...part } });
  const setWindow = (text: string): void => set({ window: parseWindow(text) ?? settings.window });
  const { weighting, alpha, rule, scope, holdOut, thresholds } = settings;
  const [kind, amount] = settings.window.split(":");
  const byHand = Object.entries(thresholds).map(([monitor, value]) => `${monitor} at ${value}`);
  return (
    <fieldset>
      <legend>Settings</legend>
      <div className="row">
        <SelectField
          label="Window"
          term="window"
          value={kind}
          options={[...NAMED_WINDOWS, ...FIRST_AMOUNTS.keys()]}
          onChange={(next) => setWindow(next + (FIRST_AMOUNTS.get(next) ?? ""))}
        />
        {amount !== undefined && (
          <NumberField
            label={kind === "time" ? "Up to" : "Of the longest"}
            value={Number(amount)}
            accepts={(typed) => parseWindow(`${kind}:${typed}`) !== null}
            onChange={(typed) => setWindow(`${kind}:${typed}`)}
          />
        )}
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
          accepts={isShare}
          onChange={(alpha) => set({ alpha })}
        />
        <SelectField label="Rule" term="rule" value={rule} options={RULES} onChange={(rule) => set({ rule })} />
        <SelectField label="Scope" term="scope" value={scope} options={SCOPES} onChange={(scope) => set({ scope })} />
      </div>
      <div className="row">
        <CheckField
          label="With no calibration split, hold out successes to set thresholds on"
          checked={holdOut !== null}
          onChange={(on) => set({ holdOut: on ? DEFAULT_HOLD_OUT : null })}
        />
        {holdOut && (
          <>
            <NumberField
              label="Share"
              value={holdOut.share}
              accepts={isShare}
              onChange={(share) => set({ holdOut: { ...holdOut, share } })}
            />
            <NumberField
              label="Seed"
              value={holdOut.seed}
              min={0}
              accepts={Number.isSafeInteger}
              onChange={(seed) => set({ holdOut: { ...holdOut, seed } })}
            />
          </>
        )}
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
