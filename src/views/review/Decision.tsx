import { useContext, useRef } from "react";
import { formatCount } from "../../formats/counts";
import type { Review } from "../../onsets/review";
import { describeOnset } from "../../report/format";
import { keyText } from "../../run/episodes";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { ignoreSecondClick, useSideArrows } from "../shared/gestures";
import { between, hasValidFields } from "../shared/NumberInput";
import { Slider } from "../shared/Slider";
import { PlaybackContext, usePlayback } from "../video/context";
import { showsVideo } from "../video/playback";
import { decisionOn, timeOrNull } from "./decide";
import { Marking } from "./Marking";

interface Props {
  review: Review;
  stops: number[];
}

export function Decision({ review, stops }: Props) {
  const { decisions, select } = useWorkspace();
  const { timeUnit, streams, hasSensors } = useRun();
  const { current, position, counts, previous, next, nextUnreviewed } = review;
  const { key, onset, original, state, end } = current;
  // Read from the settings, so that the slider and its field do not wait for the worker.
  const unsaved = useStore(({ settings }) => settings.onsetEdits.findLast((edit) => keyText(edit) === keyText(key)));
  const time = unsaved && unsaved.review !== "accepted" ? unsaved.onset : timeOrNull((unsaved ? original : onset).time);
  const downloaded = useStore((state) => state.downloaded);
  const element = useRef<HTMLElement>(null);
  const decide = (onset: number | null): void => decisions.decide(decisionOn(current, onset));
  const accept = (): void => {
    if (!hasValidFields(element.current)) return;
    decide(time);
    if (nextUnreviewed) select({ episode: nextUnreviewed });
  };
  useSideArrows(element, (by) => {
    const episode = by < 0 ? previous : next;
    if (episode) select({ episode });
  });
  const playback = useContext(PlaybackContext);
  const isFilmed = usePlayback(showsVideo);
  const isOpening = usePlayback(({ film, loading }) => loading && !film);
  // With nothing measured to accept or to move, the video is all there is to judge by.
  const isByVideo = (isFilmed || isOpening) && !hasSensors && Number.isNaN(original.time);
  const canUndo = unsaved !== undefined && !downloaded.includes(unsaved);
  return (
    <section
      ref={element}
      onClickCapture={ignoreSecondClick}
      className="review-decision card stack"
      aria-label="The failure under review"
    >
      <header className="row">
        <h2>
          Failure {formatCount(position + 1)} of {formatCount(counts.failures)}
        </h2>
        <span className="row steps review-steps">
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
        <dd>
          {state === "edited" ? `was ${describeOnset(original, timeUnit)}` : state === "video" ? "marked" : state}
        </dd>
      </dl>
      {playback && <Marking review={review} playback={playback} />}
      {!isByVideo && (
        <>
          <Slider
            key={current.index}
            label="Onset"
            term="onset"
            stops={stops}
            value={time}
            allowed={between(0, end)}
            placeholder="none"
            onChange={decide}
          />
          <div className="row review-actions">
            <button type="button" className="primary" onClick={accept}>
              {nextUnreviewed ? "Accept and go on" : "Accept"}
            </button>
            <button type="button" disabled={time === null} onClick={() => decide(null)}>
              Clear
            </button>
            <button type="button" disabled={!canUndo} onClick={() => decisions.undo(key)}>
              Undo
            </button>
            {state === "edited" && !canUndo && (
              <button type="button" onClick={() => decide(timeOrNull(original.time))}>
                Accept the original
              </button>
            )}
          </div>
        </>
      )}
      <p className="muted">
        Scores and alarms are hidden here, so that you judge without the monitor.{" "}
        {!isFilmed && !isByVideo && (
          <>
            Click or drag in a chart to move the onset; <kbd>←</kbd> and <kbd>→</kbd> step through the failures.
          </>
        )}
      </p>
    </section>
  );
}
