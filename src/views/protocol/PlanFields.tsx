import { useStore } from "../../state/context";
import type { DraftProps } from "../../state/protocol-draft";
import { TextField } from "../shared/Fields";

function NamesField({ label, value, onChange }: { label: string; value: string; onChange(text: string): void }) {
  return (
    <label className="names-field">
      <span>{label}, one a line</span>
      <textarea rows={3} spellCheck={false} value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

export function PlanFields({ draft, change }: DraftProps) {
  const run = useStore((state) => state.run);
  return (
    <fieldset>
      <legend>Plan</legend>
      <p className="muted">Optional. A run whose tasks, streams or counts differ from those planned is a mismatch.</p>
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
    </fieldset>
  );
}
