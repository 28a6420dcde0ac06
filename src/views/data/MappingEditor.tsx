import { useState } from "react";
import { jsonText } from "../../export/json-text";
import type { Manifest } from "../../run/manifest";
import type { Reading } from "../../run/reading";
import { remap } from "../../state/open";
import { markUnsaved, useUnsaved } from "../../state/unsaved";
import { download } from "../shared/download";
import { Section } from "../shared/Section";
import { DeriveFields } from "./DeriveFields";
import { MonitorFields } from "./MonitorFields";
import { Preview } from "./Preview";
import { RoleFields } from "./RoleFields";
import { NameFields, RunFields } from "./RunFields";
import { COMMON_ROLES, RARE_ROLES } from "./role-words";
import { SensorFields } from "./SensorFields";
import { useTrial } from "./use-trial";

interface Props {
  reading: Reading;
  /** Whether the open run is read otherwise than its own run.json says. */
  remapped: boolean;
}

export function MappingEditor({ reading: applied, remapped }: Props) {
  const [edited, setEdited] = useState<Manifest | null>(null);
  const changed = edited !== null && JSON.stringify(edited) !== JSON.stringify(applied.manifest);
  const draft = changed ? edited : applied.manifest;
  const { trial, current } = useTrial(changed ? draft : null);
  useUnsaved(changed ? "changes to the mapping" : null);
  const reading = (trial && ("reading" in trial ? trial.reading : trial.refused.reading)) ?? applied;
  const props = { draft, reading, onChange: setEdited };
  const hasSensors = reading.tables.some(({ holds }) => holds === "sensors");

  const save = async (): Promise<void> => {
    download("run.json", jsonText(draft));
    if (!changed || (await remap(draft))) markUnsaved("mapping", null);
  };
  return (
    <Section
      title="Mapping"
      lead="Correct what was guessed. Save run.json beside the logs, and the page and the command will read them this way from then on."
    >
      <div className="data-editor">
        <div className="card stack">
          <h3>Run</h3>
          <NameFields {...props} />
          <h3>Roles</h3>
          <RoleFields roles={COMMON_ROLES} {...props} />
          <h3>Monitors</h3>
          <MonitorFields {...props} />
          <details>
            <summary>Ends, clocks and other roles</summary>
            <div className="stack">
              <RoleFields roles={RARE_ROLES} {...props} />
              <RunFields {...props} />
            </div>
          </details>
          <details open={Boolean(applied.manifest.derive) || !applied.roles.task}>
            <summary>Columns from names</summary>
            <div className="stack">
              <DeriveFields {...props} />
            </div>
          </details>
          <details open={hasSensors}>
            <summary>Sensors</summary>
            <div className="stack">
              <SensorFields {...props} />
            </div>
          </details>
        </div>
        <aside className="card stack data-preview" aria-label="Preview">
          <div className="row">
            <button type="button" className="primary" disabled={!changed} onClick={() => remap(draft)}>
              Apply
            </button>
            <button type="button" onClick={save}>
              Save run.json
            </button>
            {(changed || remapped) && (
              <button type="button" className="quiet" onClick={() => (changed ? setEdited(null) : remap(undefined))}>
                {changed ? "Discard changes" : "Back to the run's own"}
              </button>
            )}
          </div>
          <div className="stack" aria-live="polite">
            {!changed && <p className="muted">Change anything, and its figures appear here before you apply it.</p>}
            {changed &&
              (trial && current ? (
                <Preview trial={trial} onChange={setEdited} />
              ) : (
                <p className="muted">Reading the files this way…</p>
              ))}
          </div>
          <details>
            <summary>run.json</summary>
            <pre>{jsonText(draft)}</pre>
          </details>
        </aside>
      </div>
    </Section>
  );
}
