import { useRef } from "react";
import { jsonText } from "../../export/text";
import { MANIFEST_FILE, type Manifest } from "../../run/manifest";
import { manifestToSave, type Reading } from "../../run/reading";
import { useStore, useWorkspace } from "../../state/context";
import { sameJson } from "../../state/json";
import type { OpenRun, Source } from "../../state/source";
import { download } from "../shared/download";
import { Fold } from "../shared/Fold";
import { ignoreSecondClick } from "../shared/gestures";
import { hasValidFields } from "../shared/NumberInput";
import { Section } from "../shared/Section";
import { AnswerFields } from "./AnswerFields";
import { DeriveFields } from "./DeriveFields";
import { MonitorFields } from "./MonitorFields";
import { Preview } from "./Preview";
import { RoleFields } from "./RoleFields";
import { NameFields, RunFields } from "./RunFields";
import { COMMON_ROLES, RARE_ROLES } from "./role-words";
import { SensorFields } from "./SensorFields";
import { useTrial } from "./use-trial";
import { VideoFields } from "./VideoFields";

interface Props {
  source: Source;
  /** Where the source is a study: the id of the run. */
  member?: string;
  /** How the files are read now. */
  reading: Reading;
  /** Changes that are not applied yet. The workspace keeps them, so they outlive the editor. */
  edited: Manifest | null;
  onEdit(draft: Manifest | null): void;
  /** True if the run opened. */
  onApply(draft: Manifest): Promise<boolean>;
}

export function MappingEditor({ source, member, reading: applied, edited, onEdit, onApply }: Props) {
  const workspace = useWorkspace();
  const open = useStore(({ run }) => (run?.source === source ? run : null));
  const form = useRef<HTMLDivElement>(null);
  const tried = useTrial(source, edited, (mapping) => workspace.runs.tryMapping(source, mapping, member));
  const draft = edited ?? applied.manifest;
  const reading = (tried && ("reading" in tried.trial ? tried.trial.reading : tried.trial.refused.reading)) ?? applied;
  const onChange = (changed: Manifest): void => onEdit(sameJson(changed, applied.manifest) ? null : changed);
  const props = { draft, reading, onChange };
  const hasSensors = reading.tables.some(({ holds }) => holds === "sensors");

  const apply = async (): Promise<boolean> => hasValidFields(form.current) && (!edited || onApply(edited));
  // Only a mapping that opens its run is saved.
  const save = async (): Promise<void> => {
    if (!(await apply())) return;
    download(MANIFEST_FILE, jsonText(manifestToSave((workspace.state.run as OpenRun).reading)));
    workspace.set({ mappingUnsaved: false });
  };
  return (
    <Section
      title="Mapping"
      lead={`Correct what was guessed. Save run.json beside the logs, and the page and the command will read them this way from then on.${member === undefined ? "" : " A change applies to every run of the study that has the same columns."}`}
    >
      <div ref={form} className="data-editor" onClickCapture={ignoreSecondClick}>
        <div className="card stack">
          <h3>Run</h3>
          <NameFields {...props} />
          <h3>Roles</h3>
          <RoleFields roles={COMMON_ROLES} {...props} />
          <h3>Monitors</h3>
          <MonitorFields {...props} />
          <AnswerFields {...props} />
          <Fold name="Ends, clocks and other roles">
            <div className="stack">
              <RoleFields roles={RARE_ROLES} {...props} />
              <RunFields {...props} />
            </div>
          </Fold>
          <Fold name="Columns from names" startsOpen={Boolean(applied.manifest.derive) || !applied.roles.task}>
            <div className="stack">
              <DeriveFields {...props} />
            </div>
          </Fold>
          <Fold name="Videos" startsOpen={applied.videos?.guessed === false}>
            <div className="stack">
              <VideoFields {...props} />
            </div>
          </Fold>
          <Fold name="Sensors" startsOpen={hasSensors}>
            <div className="stack">
              <SensorFields {...props} />
            </div>
          </Fold>
        </div>
        <aside className="card stack data-preview" aria-label="Preview">
          <div className="row">
            <button type="button" className="primary" disabled={!edited} onClick={apply}>
              Apply
            </button>
            {(open || member === undefined) && (
              <button type="button" disabled={!edited && !open} onClick={() => workspace.attempt(save)}>
                Save run.json
              </button>
            )}
            {(edited || open?.mapping) && (
              <button
                type="button"
                className="quiet"
                onClick={() => (edited ? onEdit(null) : workspace.runs.remap(undefined))}
              >
                {edited ? "Discard changes" : "Back to the run's own"}
              </button>
            )}
          </div>
          <div className="stack" aria-live="polite">
            {!edited && <p className="muted">Change anything, and its figures appear here before you apply it.</p>}
            {edited &&
              (tried?.of === edited ? (
                <Preview trial={tried.trial} onChange={onChange} />
              ) : (
                <p className="muted">Reading the files this way…</p>
              ))}
          </div>
          <Fold name="run.json">
            <pre>{jsonText(draft)}</pre>
          </Fold>
        </aside>
      </div>
    </Section>
  );
}
