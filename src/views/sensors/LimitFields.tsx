import { holdOf } from "../../onsets/limits";
import { changeSettings } from "../../state/actions";
import { useRun, useStore } from "../../state/store";
import { NumberField } from "../shared/Fields";
import { LIMITS, withUnit } from "./limit-labels";
import "./LimitFields.css";

export function LimitFields() {
  const { timeUnit, defaults } = useRun();
  const limits = useStore((state) => state.settings.onsets);
  const shown = { ...limits, hold: holdOf(limits, timeUnit) };
  const changed = LIMITS.some(([name]) => limits[name] !== defaults.onsets[name]);
  return (
    <details className="limit-fields card screen-only" open={holdOf(defaults.onsets, timeUnit) === null}>
      <summary>
        <strong>Onset limits</strong> {changed && <span className="badge warning">changed</span>}
      </summary>
      <ul>
        {LIMITS.map(([name, label, meaning]) => (
          <li key={name}>
            <NumberField
              label={withUnit(name, label, timeUnit ?? "seconds")}
              value={shown[name]}
              accepts={(value) => value > 0}
              onChange={(value) => changeSettings({ onsets: { ...limits, [name]: value } })}
            />
            <p className="muted">{meaning}</p>
          </li>
        ))}
      </ul>
      <button type="button" disabled={!changed} onClick={() => changeSettings({ onsets: defaults.onsets })}>
        Back to the run's limits
      </button>
    </details>
  );
}
