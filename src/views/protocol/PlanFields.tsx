import { RUN_FORMAT, type VideoAlignment } from "../../run/manifest";
import { useStore } from "../../state/context";
import type { DraftProps } from "../../state/protocol-draft";
import { CheckField, TextField } from "../shared/Fields";
import { AlignmentFields, FRAME_PER_SAMPLE } from "../video/AlignmentFields";

export function NamesField({ label, value, onChange }: { label: string; value: string; onChange(text: string): void }) {
  return (
    <label className="names-field">
      <span>{label}, one a line</span>
      <textarea rows={3} spellCheck={false} value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

function AlignmentPlan({ draft: { beside }, change }: DraftProps) {
  const align = (videoAlignment: VideoAlignment | undefined): void =>
    change({ beside: { format: RUN_FORMAT, ...beside, videoAlignment } });
  return (
    <>
      <CheckField
        label="Lock which frame belongs to which time"
        checked={beside?.videoAlignment !== undefined}
        onChange={(on) => align(on ? FRAME_PER_SAMPLE : undefined)}
      />
      {beside?.videoAlignment ? (
        <AlignmentFields value={beside.videoAlignment} onChange={align} />
      ) : (
        <p className="muted">
          Lead time then stays registered only if the videos' lengths settle it. Try a few episodes first.
        </p>
      )}
    </>
  );
}

export function PlanFields({ draft, change }: DraftProps) {
  const run = useStore((state) => state.run);
  return (
    <fieldset>
      <legend>Plan</legend>
      <p className="muted">
        Optional. A run whose tasks, streams or counts differ from those planned is a mismatch, unless it declares the
        episodes that it lost.
      </p>
      <div className="row">
        <NamesField label="Tasks" value={draft.tasks} onChange={(tasks) => change({ tasks })} />
        <NamesField label="Streams" value={draft.streams} onChange={(streams) => change({ streams })} />
      </div>
      <div className="row">
        <TextField
          label="Test episodes per task"
          value={draft.episodesPerTask}
          onChange={(episodesPerTask) => change({ episodesPerTask })}
        />
        <TextField
          label="Calibration successes, at least"
          value={draft.calibrationSuccesses}
          onChange={(calibrationSuccesses) => change({ calibrationSuccesses })}
        />
        <TextField
          label="Will be public at"
          placeholder="https://…"
          value={draft.registration}
          onChange={(registration) => change({ registration })}
        />
        {run && (
          <button
            type="button"
            className="quiet"
            onClick={() => change({ tasks: run.tasks.join("\n"), streams: run.streams.join("\n") })}
          >
            Take this run's tasks and streams
          </button>
        )}
      </div>
      <CheckField
        label="Onsets will be marked from video, for every failure that has no measured one"
        checked={draft.videoOnsets}
        onChange={(videoOnsets) => change({ videoOnsets })}
      />
      {draft.videoOnsets && <AlignmentPlan draft={draft} change={change} />}
    </fieldset>
  );
}
