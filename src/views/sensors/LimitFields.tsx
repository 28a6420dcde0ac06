import { holdOf } from "../../onsets/limits";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { NumberField } from "../shared/Fields";
import { Fold } from "../shared/Fold";
import { POSITIVE } from "../shared/NumberInput";
import { LIMITS, limitLabel } from "./limit-labels";
import "./LimitFields.css";

export function LimitFields() {
  const { changeSettings } = useWorkspace();
  const { timeUnit, defaults } = useRun();
  const limits = useStore((state) => state.settings.onsets);
  const shown = { ...limits, hold: holdOf(limits, timeUnit) };
  const changed = LIMITS.some(([name]) => limits[name] !== defaults.onsets[name]);
  return (
    <Fold
      name="Onset limits"
      className="limit-fields card screen-only"
      startsOpen={holdOf(defaults.onsets, timeUnit) === null}
      summary={
        <>
          <strong>Onset limits</strong> {changed && <span className="badge warning">changed</span>}
        </>
      }
    >
      <ul>
        {LIMITS.map(([name, label, meaning]) => (
          <li key={name}>
            <NumberField
              label={limitLabel(name, label, timeUnit ?? "seconds")}
              value={shown[name]}
              allowed={POSITIVE}
              onChange={(value) => changeSettings({ onsets: { ...limits, [name]: value } })}
            />
            <p className="muted">{meaning}</p>
          </li>
        ))}
      </ul>
      <button type="button" disabled={!changed} onClick={() => changeSettings({ onsets: defaults.onsets })}>
        Back to the run's limits
      </button>
    </Fold>
  );
}
