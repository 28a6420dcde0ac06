import { MEASURES } from "../../protocol/schema";
import { MEASURE_WORDS } from "../../report/primary-test";
import type { MonitorDefinition } from "../../run/manifest";
import { TIMER } from "../../run/run";
import { type DraftProps, withMonitor } from "../../state/protocol-draft";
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

const MEASURE_OPTIONS = MEASURES.map((value) => ({ value, label: MEASURE_WORDS[value] }));

export function PrimaryFields({ draft: { monitors, study, primary }, change }: DraftProps) {
  const names = [...new Set((study?.methods ?? monitors).map(({ name }) => name).filter(Boolean))];
  const set = (part: Partial<typeof primary>): void => change({ primary: { ...primary, ...part } });
  return (
    <fieldset>
      <legend>Primary test</legend>
      <p className="muted">The one comparison that gets a verdict.</p>
      <div className="row">
        <SelectField
          label="Test"
          value={primary.monitor}
          options={[{ value: "", label: study ? "no method" : "no monitor" }, ...names]}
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
            {!study && (
              <SelectField
                label="For"
                value={primary.measure}
                options={MEASURE_OPTIONS}
                onChange={(measure) => set({ measure })}
              />
            )}
            <NumberField label="Level" value={primary.level} allowed={SHARE} onChange={(level) => set({ level })} />
          </>
        )}
      </div>
    </fieldset>
  );
}
