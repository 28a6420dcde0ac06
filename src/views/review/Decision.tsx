import { formatCount } from "../../formats/counts";
import { editKey } from "../../onsets/edits";
import type { Review } from "../../onsets/review";
import { select } from "../../state/actions";
import { attempt } from "../../state/ask";
import { setEdit } from "../../state/onset-edits";
import { useRun, useStore } from "../../state/store";
import { describeOnset } from "../sensors/wording";
import { Slider } from "../shared/Slider";
import { decide, timeOrNull } from "./decide";

interface Props {
  review: Review;
  stops: number[];
  /** Whether the run's own table edits this onset, which only a newer row can undo. */
  savedAsEdited: boolean;
}

export function Decision({ review, stops, savedAsEdited }: Props) {
  const { timeUnit, streams } = useRun();
  const { current, position, counts, previous, next, nextUnreviewed } = review;
  const { key, onset, original, state, end } = current;
  // Straight from the settings, so that the slider and its field do not wait for the worker.
  const unsaved = useStore(({ settings }) => settings.onsetEdits.findLast((edit) => editKey(edit) === editKey(key)));
  const time = unsaved?.review === "edited" ? unsaved.onset : timeOrNull((unsaved ? original : onset).time);
  const accept = (): void => {
    decide(current, time);
    if (nextUnreviewed) select({ episode: nextUnreviewed });
  };
  const undo = (): void => {
    if (savedAsEdited) decide(current, timeOrNull(original.time));
    else attempt(() => setEdit(key, null));
  };
  return (
    <section className="review-decision card stack" aria-label="The failure under review">
      <header className="row">
        <h2>
          Failure {formatCount(position + 1)} of {formatCount(counts.failures)}
        </h2>
        <span className="row review-steps">
          <button
            type="button"
            aria-label="Previous failure"
            disabled={!previous}
            onClick={() => previous && select({ episode: previous })}
          >
            ←
          </button>
          <button
            type="button"
            aria-label="Next failure"
            disabled={!next}
            onClick={() => next && select({ episode: next })}
          >
            →
          </button>
        </span>
      </header>
      <dl aria-live="polite">
        <dt>Task</dt>
        <dd>{key.task}</dd>
        <dt>Episode</dt>
        <dd>{streams.length > 1 ? `${key.episode} of ${key.stream}` : key.episode}</dd>
        <dt>Onset</dt>
        <dd data-testid="review-onset">{describeOnset(onset, timeUnit)}</dd>
        <dt>Review</dt>
        <dd>{state === "edited" ? `was ${describeOnset(original, timeUnit)}` : state}</dd>
      </dl>
      <Slider
        label="Onset"
        term="onset"
        stops={stops}
        value={time}
        min={0}
        max={Math.max(end, time ?? 0)}
        placeholder="none"
        onChange={(value) => decide(current, value)}
      />
      <div className="row review-actions">
        <button type="button" className="primary" onClick={accept}>
          {nextUnreviewed ? "Accept and go on" : "Accept"}
        </button>
        <button type="button" disabled={time === null} onClick={() => decide(current, null)}>
          Clear
        </button>
        <button type="button" disabled={savedAsEdited ? state !== "edited" : !unsaved} onClick={undo}>
          Undo
        </button>
      </div>
      <p className="muted">
        Scores and alarms are hidden here, so that you judge without the monitor. Click or drag in a chart to move the
        onset; <kbd>←</kbd> and <kbd>→</kbd> step through the failures.
      </p>
    </section>
  );
}
