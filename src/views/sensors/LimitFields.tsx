import { holdOf, type OnsetLimits } from "../../onsets/limits";
import { changeSettings } from "../../state/actions";
import { useRun, useStore } from "../../state/store";
import { NumberField } from "../shared/Fields";
import "./LimitFields.css";

const LIMITS: [name: keyof OnsetLimits, label: string, meaning: string][] = [
  ["emptyWidth", "Empty width", "Fingers closer than this hold nothing."],
  ["steadyWidth", "Steady width", "Fingers that move less than this are steady."],
  ["slipDistance", "Slip distance", "A held object has slipped once its distance from the hand changes by more."],
  ["goalRadius", "Goal radius", "An object that rests farther from the goal is misplaced."],
  ["hold", "Hold", "How long steady fingers, or a condition on tags, must last."],
];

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
              label={`${label} (${name === "hold" ? (timeUnit ?? "seconds") : "m"})`}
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
