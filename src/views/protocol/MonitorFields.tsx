import type { MonitorDefinition } from "../../run/manifest";
import { type DraftProps, withMonitor } from "../../state/protocol-draft";
import { TextField } from "../shared/Fields";
import { ScoreFields } from "../shared/ScoreFields";

interface RowProps {
  monitor: MonitorDefinition;
  onChange(monitor: MonitorDefinition | null): void;
}

function MonitorRow({ monitor, onChange }: RowProps) {
  const { name, column, threshold } = monitor;
  const set = (part: Partial<MonitorDefinition>): void => onChange({ ...monitor, ...part });
  return (
    <li className="row">
      <TextField label="Name" value={name} onChange={(name) => set({ name })} />
      <TextField
        label="Column"
        value={column ?? ""}
        placeholder={name}
        onChange={(text) => set({ column: text || undefined })}
      />
      <ScoreFields monitor={monitor} onChange={set} />
      <TextField
        label="Logged threshold"
        value={threshold ?? ""}
        placeholder={threshold === null ? "none" : "if logged"}
        onChange={(text) => set({ threshold: text || undefined })}
      />
      <button
        type="button"
        className="quiet"
        aria-label={`Remove ${name || "this monitor"}`}
        onClick={() => onChange(null)}
      >
        Remove
      </button>
    </li>
  );
}

export function MonitorFields({ draft, change }: DraftProps) {
  const { monitors } = draft;
  return (
    <fieldset>
      <legend>Monitors</legend>
      {monitors.length === 0 && (
        <p className="muted">Monitors that are not defined here are marked as not registered.</p>
      )}
      {monitors.length > 0 && (
        <ul>
          {monitors.map((monitor, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the name is being typed, so only the position is stable
            <MonitorRow key={at} monitor={monitor} onChange={(next) => change(withMonitor(draft, at, next))} />
          ))}
        </ul>
      )}
      <div className="row">
        <button type="button" onClick={() => change({ monitors: [...monitors, { name: "" }] })}>
          Add a monitor
        </button>
      </div>
    </fieldset>
  );
}
