import type { Manifest } from "../../run/manifest";
import { NumberField, SelectField, TextField } from "../shared/Fields";
import { between } from "../shared/NumberInput";
import { type DraftProps, withKeys } from "./draft";

const CLOCKS = { guess: undefined, wall: true, episode: false };
const CLOCK_OPTIONS = [
  { value: "guess", label: "Guess" },
  { value: "wall", label: "A wall clock" },
  { value: "episode", label: "Since the episode began" },
] as const;
const OUTCOME_OPTIONS = [
  { value: "ask", label: "Ask" },
  { value: "last", label: "The last row decides" },
  { value: "any", label: "True at any time counts" },
] as const;

/** The keys of run.json that name no column. */
export function RunFields({ draft, onChange }: DraftProps) {
  const set = (keys: Partial<Manifest>): void => onChange(withKeys(draft, keys));
  return (
    <div className="data-fields">
      <SelectField
        label="Time is"
        value={draft.clock === undefined ? "guess" : draft.clock ? "wall" : "episode"}
        options={CLOCK_OPTIONS}
        onChange={(kind) => set({ clock: CLOCKS[kind] })}
      />
      <SelectField
        label="If success turns back"
        value={draft.outcomeFrom ?? "ask"}
        options={OUTCOME_OPTIONS}
        onChange={(rule) => set({ outcomeFrom: rule === "ask" ? undefined : rule })}
      />
      <div className="data-role">
        <NumberField
          label="End of failures with no length"
          allowed={between(0)}
          value={draft.timeLimit ?? null}
          onChange={(timeLimit) => set({ timeLimit })}
        />
        {draft.timeLimit !== undefined && (
          <button type="button" className="quiet" onClick={() => set({ timeLimit: undefined })}>
            Clear
          </button>
        )}
      </div>
    </div>
  );
}

/** The run's name and unit of time, which captions and axes show. */
export function NameFields({ draft, onChange }: DraftProps) {
  const set = (keys: Partial<Manifest>): void => onChange(withKeys(draft, keys));
  return (
    <div className="data-fields">
      <TextField label="Run's name" value={draft.name ?? ""} onChange={(name) => set({ name: name || undefined })} />
      <TextField
        label="Unit of time"
        placeholder="steps, seconds…"
        value={draft.timeUnit ?? ""}
        onChange={(unit) => set({ timeUnit: unit || undefined })}
      />
    </div>
  );
}
