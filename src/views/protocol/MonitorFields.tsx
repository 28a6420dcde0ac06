import type { MonitorDefinition } from "../../run/manifest";
import { TIMER } from "../../run/run";
import type { DraftProps } from "../../state/protocol-draft";
import { NumberField, SelectField, TextField } from "../shared/Fields";
import { SHARE } from "../shared/NumberInput";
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

export function MonitorFields({ draft: { monitors, primary }, change }: DraftProps) {
  function replace(at: number, monitor: MonitorDefinition | null): void {
    // The primary test follows a monitor that is renamed, and lets go of one that is removed.
    const follow = (name: string, otherwise: string): string =>
      name !== otherwise && name === monitors[at].name ? monitor?.name || otherwise : name;
    change({
      monitors: monitor ? monitors.with(at, monitor) : monitors.toSpliced(at, 1),
      primary: { ...primary, monitor: follow(primary.monitor, ""), against: follow(primary.against, TIMER) },
    });
  }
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
            <MonitorRow key={at} monitor={monitor} onChange={(next) => replace(at, next)} />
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

export function PrimaryFields({ draft: { monitors, primary }, change }: DraftProps) {
  const names = [...new Set(monitors.map(({ name }) => name).filter(Boolean))];
  const set = (part: Partial<typeof primary>): void => change({ primary: { ...primary, ...part } });
  return (
    <fieldset>
      <legend>Primary test</legend>
      <p className="muted">The one comparison of rankings that gets a verdict.</p>
      <div className="row">
        <SelectField
          label="Test"
          value={primary.monitor}
          options={[{ value: "", label: "no monitor" }, ...names]}
          onChange={(monitor) => set({ monitor, against: monitor === primary.against ? TIMER : primary.against })}
        />
        {primary.monitor && (
          <>
            <SelectField
              label="Against"
              value={primary.against}
              options={[TIMER, ...names.filter((name) => name !== primary.monitor)]}
              onChange={(against) => set({ against })}
            />
            <NumberField label="Level" value={primary.level} allowed={SHARE} onChange={(level) => set({ level })} />
          </>
        )}
      </div>
    </fieldset>
  );
}
