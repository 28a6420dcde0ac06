import { useState } from "react";
import { listSome } from "../../basics/arrays";
import { jsonText } from "../../export/text";
import { counted } from "../../formats/counts";
import { describeProblem } from "../../formats/refusal";
import type { Refused } from "../../run/reading";
import { LABELS, STUDY_FILE, type StudyManifest } from "../../run/study-file";
import { useStore, useStudy, useWorkspace } from "../../state/context";
import { sameJson } from "../../state/json";
import { withSwapped } from "../../study/edits";
import type { StudyPlan } from "../../study/study";
import type { StudySummary } from "../../worker/studies";
import { download } from "../shared/download";
import { TextField } from "../shared/Fields";
import { Fold } from "../shared/Fold";
import { Section } from "../shared/Section";
import { unlessEmpty, withKeys } from "./draft";
import { LABEL_NAMES, RunLabels } from "./RunLabels";
import { useTrial } from "./use-trial";

const NAMED = 12;

/** A list of templates, as one field. */
const joined = (templates: string | string[] = []): string => [templates].flat().join(";");

function Fields({ draft, onChange }: { draft: StudyManifest; onChange(draft: StudyManifest): void }) {
  const set = (change: Partial<StudyManifest>): void => onChange(withKeys(draft, change));
  const templates = draft.runs.filter((entry) => typeof entry === "string");
  return (
    <>
      <div className="data-fields study-fields">
        <TextField label="Name" value={draft.name ?? ""} onChange={(name) => set({ name: name || undefined })} />
        <TextField
          label="Labels in paths"
          value={templates.length === draft.runs.length ? joined(templates) : ""}
          placeholder="listed below, run by run"
          onChange={(text) => set({ runs: text.split(";") })}
        />
        <TextField
          label="Labels in monitors' names"
          value={joined(draft.monitors)}
          placeholder="such as {method}_s{repeat}"
          onChange={(text) => set({ monitors: text.includes(";") ? text.split(";") : text || undefined })}
        />
        <TextField
          label="Slice by"
          value={draft.by ?? ""}
          placeholder="split, or a column such as seen"
          onChange={(by) => set({ by: by || undefined })}
        />
      </div>
      <p className="muted">
        A template marks labels as <code>{"{benchmark}"}</code>, <code>{"{method}"}</code>, <code>{"{repeat}"}</code> or{" "}
        <code>{"{candidate}"}</code>. A semicolon parts two templates.
      </p>
      <Fold name="Labels in columns" startsOpen={draft.columns !== undefined}>
        <div className="data-fields">
          {LABELS.map((label) => (
            <TextField
              key={label}
              label={`${LABEL_NAMES[label]} column`}
              value={draft.columns?.[label] ?? ""}
              onChange={(name) =>
                set({ columns: unlessEmpty(withKeys(draft.columns ?? {}, { [label]: name || undefined })) })
              }
            />
          ))}
        </div>
      </Fold>
    </>
  );
}

function Outcome({ study }: { study: StudySummary | { refused: Refused } }) {
  const refused = "refused" in study ? study.refused : study.clash;
  if (refused || "refused" in study) {
    return (
      <>
        <strong>These labels make no table.</strong>
        <p>{refused && describeProblem(refused.problems[0])}</p>
      </>
    );
  }
  const { benchmarks, runs, plan } = study;
  const methods = study.methods.slice(0, -1);
  const closed = runs.filter(({ state }) => state === "refused").length;
  return (
    <>
      <p>
        <strong>{counted(benchmarks.length, "column")}:</strong> {listSome(benchmarks, NAMED)}
      </p>
      <p>
        <strong>{counted(methods.length, "row")} and the timer:</strong> {listSome(methods, NAMED)}
      </p>
      <p className="muted">
        From {counted(runs.length, "run")}
        {closed > 0 && `, ${closed} of them refused`}.
        {plan.leftOut.length > 0 && ` Left out: ${listSome(plan.leftOut, 3)}.`}
      </p>
    </>
  );
}

export function LabelEditor() {
  const workspace = useWorkspace();
  const { attempt, set, studies, runs } = workspace;
  const study = useStudy();
  const edited = useStore((state) => state.labelsDraft);
  const draft = edited ?? study.plan.manifest;
  const tried = useTrial(study.source, edited, (labels) => studies.tryLabels(labels));
  // A change to one run gives the plan at once. Any other must wait for its trial.
  const [byHand, setByHand] = useState<StudyPlan | null>(null);
  const ofTrial = tried && "plan" in tried.trial ? { ...tried.trial.plan, manifest: tried.of } : null;
  const current = [byHand, ofTrial, study.plan].find((one) => one?.manifest === draft);
  const plan = current ?? ofTrial ?? study.plan;
  const onChange = (labels: StudyManifest): void =>
    set({ labelsDraft: sameJson(labels, study.plan.manifest) ? null : labels });

  const apply = async (): Promise<boolean> => !edited || studies.relabel(edited);
  const save = async (): Promise<void> => {
    if (!(await apply())) return;
    download(STUDY_FILE, jsonText(draft));
    set({ labelsUnsaved: false });
  };
  return (
    <Section
      title="Labels"
      lead="A benchmark is a column of the table and a method a row. Repeats are averaged, and candidates chosen among. Save study.json beside the runs, and the page and the command will label them this way from then on."
    >
      <div className="data-editor">
        <div className="card stack">
          <Fields draft={draft} onChange={onChange} />
          <div className="row">
            <button
              type="button"
              disabled={!current}
              onClick={() => onChange(withSwapped(plan, "benchmark", "method"))}
            >
              Swap benchmarks and methods
            </button>
            {study.plan.proposed && (
              <button type="button" onClick={() => runs.openAs("run", study.source.origin)}>
                Read the files as one run
              </button>
            )}
          </div>
        </div>
        <aside className="card stack" aria-label="Preview">
          <div className="row">
            <button type="button" className="primary" disabled={!edited} onClick={() => attempt(apply)}>
              Apply
            </button>
            <button type="button" onClick={() => attempt(save)}>
              Save study.json
            </button>
            {(edited || study.changes.labels) && (
              <button
                type="button"
                className="quiet"
                onClick={() => (edited ? set({ labelsDraft: null }) : attempt(() => studies.relabel(undefined)))}
              >
                {edited ? "Discard changes" : "Back to the study's own"}
              </button>
            )}
          </div>
          <div className="stack" aria-live="polite">
            {!edited && <Outcome study={study} />}
            {edited &&
              (tried?.of === edited ? (
                <Outcome study={tried.trial} />
              ) : (
                <p className="muted">Labelling the runs this way…</p>
              ))}
          </div>
          <Fold name="study.json">
            <pre>{jsonText(draft)}</pre>
          </Fold>
        </aside>
      </div>
      <RunLabels
        plan={plan}
        outdated={!current}
        onChange={(changed) => {
          setByHand(changed);
          onChange(changed.manifest);
        }}
      />
    </Section>
  );
}
