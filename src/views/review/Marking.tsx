import { useRef, useState } from "react";
import type { Review } from "../../onsets/review";
import { type EpisodeKey, keyText, type OnsetEdit } from "../../run/episodes";
import { alignmentText } from "../../run/videos";
import { useWorkspace } from "../../state/context";
import { useKeys } from "../shared/gestures";
import { frameOf, isAligned } from "../video/cameras";
import { usePlaybackOf } from "../video/context";
import { type Playback, showsVideo } from "../video/playback";
import { decisionOn } from "./decide";

const KEYS = [
  [["Space"], "play"],
  [["-", "+"], "speed"],
  [["←", "→"], "a sample, on the slider"],
  [["Shift"], "ten"],
  [[",", "."], "a frame"],
  [["J", "K"], "other failures"],
] as const;

/** A mark that can be taken back: the decision that it replaced, and where the playhead was. */
interface Made {
  key: EpisodeKey;
  before: OnsetEdit | undefined;
  time: number;
}

/** Sets onsets from the video. It stays mounted from one failure to the next, and so remembers what to undo. */
export function Marking({ review, playback }: { review: Review; playback: Playback }) {
  const workspace = useWorkspace();
  const { decisions, select } = workspace;
  const { current, previous, next, nextUnreviewed } = review;
  const element = useRef<HTMLDivElement>(null);
  const [made, setMade] = useState<Made[]>([]);
  const isReady = usePlaybackOf(
    playback,
    ({ film, loading }) => !loading && film !== null && film.cameras.length > 0 && isAligned(film),
  );

  function mark(isVisible: boolean): void {
    const { film } = playback;
    const { time } = playback.state;
    const { selection, settings } = workspace.state;
    // A second press may come before the next failure shows, and must mark neither of the two.
    const isShown = [film?.key, selection.episode ?? current.key].every(
      (key) => key && keyText(key) === keyText(current.key),
    );
    if (!film?.fit || !isShown || !isAligned(film)) return;
    if (isVisible && film.cameras.every((camera) => frameOf(camera, film, time) === null)) return;
    const { key, original, end } = current;
    const onset = isVisible ? Math.max(0, Math.min(end, time)) : null;
    const alignment = alignmentText(film.fit.alignment);
    const isMeasured = !Number.isNaN(original.time);
    const before = settings.onsetEdits.find((edit) => keyText(edit) === keyText(key));
    setMade([...made, { key, before, time }]);
    const decision = isMeasured ? decisionOn(current, onset) : ({ ...key, review: "video", onset } as const);
    decisions.decide(decision.review === "accepted" ? decision : { ...decision, alignment });
    if (nextUnreviewed) select({ episode: nextUnreviewed });
    else playback.seek(time);
  }

  function undo(): void {
    const last = made.at(-1);
    if (!last) return;
    setMade(made.slice(0, -1));
    if (last.before) decisions.decide(last.before);
    else decisions.undo(last.key);
    select({ episode: last.key, time: last.time });
  }

  const once = (act: () => void) => (event: KeyboardEvent) => event.repeat || act();
  useKeys(element, {
    m: once(() => mark(true)),
    n: once(() => mark(false)),
    u: once(undo),
    j: () => previous && select({ episode: previous }),
    k: () => next && select({ episode: next }),
  });
  const isFilmed = usePlaybackOf(playback, showsVideo);
  return (
    <div ref={element} hidden={!isFilmed && made.length === 0} className="stack review-marking">
      {/* Otherwise Space would press the button again, on a failure that nobody has watched. */}
      <div className="row review-actions" onPointerUp={playback.focus}>
        <button
          type="button"
          className="primary"
          aria-keyshortcuts="M"
          aria-disabled={!isReady}
          onClick={() => mark(true)}
        >
          Onset is here <kbd aria-hidden>M</kbd>
        </button>
        <button type="button" aria-keyshortcuts="N" aria-disabled={!isReady} onClick={() => mark(false)}>
          No visible onset <kbd aria-hidden>N</kbd>
        </button>
        <button type="button" aria-keyshortcuts="U" aria-disabled={made.length === 0} onClick={undo}>
          Take back the last <kbd aria-hidden>U</kbd>
        </button>
      </div>
      <dl className="muted review-keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={meaning}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
