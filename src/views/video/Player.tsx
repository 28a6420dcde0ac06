import { type CSSProperties, type KeyboardEvent, type ReactNode, useContext, useEffect, useRef } from "react";
import { countUpTo } from "../../basics/arrays";
import { formatCount } from "../../formats/counts";
import { describeProblem, type Problem } from "../../formats/refusal";
import { timeText } from "../../onsets/onsets";
import { useWorkspace } from "../../state/context";
import { SPEEDS } from "../../state/place";
import type { OpenRun } from "../../state/source";
import { useKeys } from "../shared/gestures";
import { NumberInput } from "../shared/NumberInput";
import { Pending } from "../shared/Pending";
import { AlignmentNote } from "./Alignment";
import { type Camera, type Film, frameOf } from "./cameras";
import { PlaybackContext, usePlayback, useSpeed } from "./context";
import type { Playback } from "./playback";
import "./Player.css";

/** A moment that the playhead can be sent to. */
export interface Jump {
  label: string;
  /** The key that does it. */
  letter?: string;
  /** Not finite where there is none. */
  time: number;
}

function FrameNumber({ camera, film }: { camera: Camera; film: Film }) {
  const frame = usePlayback(({ time, loading }) => (loading ? undefined : frameOf(camera, film, time)));
  if (frame === undefined) return null;
  return <span>{frame === null ? "no frame at this time" : `frame ${formatCount(frame)}`}</span>;
}

function Screen({
  playback,
  film,
  index,
  isSimulated,
}: {
  playback: Playback;
  film: Film;
  index: number;
  isSimulated: boolean;
}) {
  const camera = film.cameras[index];
  const { take } = camera;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    playback.canvases[index] = canvas.current;
    playback.redraw();
    return () => {
      playback.canvases[index] = null;
    };
  }, [playback, index]);
  const { aspect } = camera;
  return (
    <div className="player-screen" title={take.path}>
      <canvas
        ref={canvas}
        role="img"
        data-testid="episode-video"
        aria-label={["The episode's video", take.camera].filter(Boolean).join(", ")}
        style={{ "--aspect": aspect } as CSSProperties}
        onClick={playback.toggle}
      />
      <p className="muted">
        <bdi>{[isSimulated && "simulated", take.camera].filter(Boolean).join(", ")}</bdi>
        <FrameNumber camera={camera} film={film} />
      </p>
    </div>
  );
}

const STEPS = new Map(Object.entries({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }));
const LONG_STEP = 10;

function Transport({ playback, timeUnit, takesFocus }: { playback: Playback; timeUnit?: string; takesFocus: boolean }) {
  const { time, stops, playing } = usePlayback((state) => state);
  const { select } = useWorkspace();
  const speed = useSpeed();
  const slider = useRef<HTMLInputElement>(null);
  useEffect(() => {
    playback.slider = slider.current;
    if (takesFocus) slider.current?.focus({ preventScroll: true });
  }, [playback, takesFocus]);
  // From between two samples, the browser's own step would pass one over.
  const step = (event: KeyboardEvent): void => {
    const by = STEPS.get(event.key);
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    playback.step(by * (event.shiftKey ? LONG_STEP : 1));
  };
  return (
    <div className="player-transport screen-only">
      <button type="button" title="Space" onClick={playback.toggle}>
        {playing ? "Pause" : "Play"}
      </button>
      <input
        ref={slider}
        type="range"
        aria-label="Time"
        aria-valuetext={[timeText(time), timeUnit].filter(Boolean).join(" ")}
        min={0}
        max={Math.max(0, stops.length - 1)}
        value={Math.max(0, countUpTo(stops, time) - 1)}
        onKeyDown={step}
        onChange={({ target }) => playback.seek(stops[target.valueAsNumber])}
      />
      <NumberInput aria-label="Time, as a number" value={Number(timeText(time))} onChange={playback.seek} />
      <select
        aria-label="Speed"
        title="- and +"
        value={speed}
        onChange={({ target }) => select({ speed: SPEEDS[target.selectedIndex] })}
      >
        {SPEEDS.map((one) => (
          <option key={one} value={one}>
            {one}×
          </option>
        ))}
      </select>
    </div>
  );
}

function Problems({ problems }: { problems: Problem[] }) {
  return problems.map(describeProblem).map((text) => {
    const [words, command] = text.split("\n");
    return (
      <div key={text} className="notice warning player-problem" role="status">
        <span>{words}</span>
        {command && <code>{command}</code>}
      </div>
    );
  });
}

interface Props {
  run: OpenRun;
  jumps: Jump[];
  /** The slider takes the focus, so that the arrow keys move the playhead at once. */
  takesFocus?: boolean;
  /** Beside the jumps. */
  children?: ReactNode;
}

function Controls({ playback, run, jumps, takesFocus = false, children }: Props & { playback: Playback }) {
  const element = useRef<HTMLDivElement>(null);
  const reachable = jumps.filter(({ time }) => Number.isFinite(time));
  const { select } = useWorkspace();
  const speed = useSpeed();
  const changeSpeed = (by: number) => (): void => select({ speed: SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed });
  useKeys(element, {
    " ": playback.toggle,
    ",": () => playback.stepFrames(-1),
    ".": () => playback.stepFrames(1),
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    ...Object.fromEntries(reachable.map(({ letter, time }) => [letter, () => playback.seek(time)])),
  });
  return (
    <div ref={element} className="stack player-controls">
      <Transport playback={playback} timeUnit={run.timeUnit} takesFocus={takesFocus} />
      <div className="row player-jumps screen-only">
        <span className="steps">
          <button type="button" className="quiet" title="Comma" onClick={() => playback.stepFrames(-1)}>
            ‹ Frame
          </button>
          <button type="button" className="quiet" title="Full stop" onClick={() => playback.stepFrames(1)}>
            Frame ›
          </button>
        </span>
        {reachable.length > 0 && (
          <span>
            <span className="muted">Go to </span>
            {reachable.map(({ label, letter, time }) => (
              <button
                key={label}
                type="button"
                className="quiet"
                title={letter?.toUpperCase()}
                onClick={() => playback.seek(time)}
              >
                {label}
              </button>
            ))}
          </span>
        )}
        {children}
      </div>
    </div>
  );
}

/** What a run says of videos that it came without. */
function NotHere({ run: { reading } }: { run: OpenRun }) {
  const [example] = reading.videos?.guessed ? [] : (reading.videos?.examples ?? []);
  if (!example) return null;
  return (
    <p className="muted player-note">
      The logs name videos, such as <code>{example.path}</code>, but none is here. Open the folder that holds both.
    </p>
  );
}

/** An episode's cameras side by side, over the playhead's controls. */
export function Player(props: Props) {
  const { run } = props;
  const playback = useContext(PlaybackContext);
  const film = usePlayback((state) => state.film);
  const isBusy = usePlayback(({ loading, drawn, playing }) => loading || (!drawn && !playing));
  if (!playback) return <NotHere run={run} />;
  if (!film) return run.reading.videos?.guessed ? null : <Pending height={320} />;
  if (film.takes.length === 0) return <p className="muted player-note">This episode has no video.</p>;
  if (film.cameras.length === 0) return <Problems problems={film.problems} />;
  return (
    <section className="player card stack" aria-label="Video" aria-busy={isBusy}>
      <AlignmentNote run={run} film={film} />
      <div className="player-screens">
        {film.cameras.map(({ take }, index) => (
          <Screen
            key={take.camera}
            playback={playback}
            film={film}
            index={index}
            isSimulated={run.origin === "simulated"}
          />
        ))}
      </div>
      <Controls {...props} playback={playback} />
      <Problems problems={film.problems} />
    </section>
  );
}
