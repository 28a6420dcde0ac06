import { useRef, useState } from "react";
import { capitalised } from "../../basics/capitalised";
import { counted } from "../../formats/counts";
import { timeText } from "../../onsets/onsets";
import { formatTime } from "../../report/format";
import type { Manifest, VideoAlignment } from "../../run/manifest";
import { describeAlignment, describeLength, lengthQuestion } from "../../run/videos";
import { useStore, useWorkspace } from "../../state/context";
import type { OpenRun } from "../../state/source";
import { durationOf } from "../../videos/alignment";
import type { Lengths } from "../../videos/fit";
import { ignoreSecondClick } from "../shared/gestures";
import { hasValidFields } from "../shared/NumberInput";
import { ViewLink } from "../shared/ViewLink";
import { AlignmentFields } from "./AlignmentFields";
import type { Camera, Film } from "./cameras";

interface Props {
  run: OpenRun;
  film: Film;
  answer(change: Partial<Manifest>): void;
}

function OwnAnswer({ first, answer }: { first: VideoAlignment } & Pick<Props, "answer">) {
  const [alignment, setAlignment] = useState(first);
  const element = useRef<HTMLDetailsElement>(null);
  return (
    <details ref={element}>
      <summary>Another alignment</summary>
      <AlignmentFields value={alignment} onChange={setAlignment} />
      <button type="button" onClick={() => hasValidFields(element.current) && answer({ videoAlignment: alignment })}>
        Use this alignment
      </button>
    </details>
  );
}

function WhichAlignment({ run: { timeUnit }, film: { cameras, samples, fit }, answer }: Props) {
  const [{ frames, alignment }] = cameras;
  const { times, end } = samples;
  const sampled = times.length > 0 ? `has ${counted(times.length, "sample")} from ${timeText(times[0])} and ` : "";
  return (
    <>
      <strong>Which frame belongs to which time?</strong>
      <p>
        This video has {counted(frames.starts.length, "frame")} in {durationOf(frames).toFixed(1)} s, and its episode{" "}
        {sampled}ends at {formatTime(end, timeUnit ?? null)}. A wrong alignment is a wrong lead time, so no onset can be
        marked yet. Until you say, the first answer is shown.
      </p>
      <div className="row">
        {fit?.proposals.map((videoAlignment) => (
          <button key={JSON.stringify(videoAlignment)} type="button" onClick={() => answer({ videoAlignment })}>
            {capitalised(describeAlignment(videoAlignment, timeUnit))}
          </button>
        ))}
      </div>
      <OwnAnswer first={alignment} answer={answer} />
    </>
  );
}

function WhyThisLength({ run, camera, misfit, answer }: Omit<Props, "film"> & { camera: Camera; misfit: Lengths }) {
  const { take, alignment } = camera;
  const { actual, least } = misfit;
  const accept = (id: string) => () => answer({ asIs: [...(run.manifest.asIs ?? []), id] });
  return (
    <>
      <strong>Is this the episode's video? It is {actual > least ? "longer" : "shorter"} than the episode.</strong>
      <p>
        <code>{take.path}</code> has {describeLength(actual, alignment)} where {describeLength(least, alignment)} would
        be due ({describeAlignment(alignment, run.timeUnit)}). No onset can be marked on it yet.
      </p>
      <div className="row">
        <button type="button" onClick={accept(lengthQuestion(take.path))}>
          It is, and only its end differs
        </button>
        <button type="button" onClick={accept(lengthQuestion())}>
          Only the ends differ, in all videos
        </button>
      </div>
      <OwnAnswer first={alignment} answer={answer} />
    </>
  );
}

/** What must be answered before a frame's time can be trusted. The answer goes into the mapping. */
export function AlignmentNote({ run, film }: Omit<Props, "answer">) {
  const { runs } = useWorkspace();
  const isOpen = useStore((state) => state.run === run);
  const camera = film.cameras.find(({ misfit }) => misfit);
  if (!camera && !film.fit?.proposals.length) return null;
  const answer = (change: Partial<Manifest>): void => void runs.remap({ ...run.reading.manifest, ...change });
  return (
    <section className="player-question stack" aria-label="Question" onClickCapture={ignoreSecondClick}>
      {!isOpen ? (
        <p>
          It is not settled which frame belongs to which time.{" "}
          <ViewLink view="episodes" member={run.member} selection={{ episode: film.key }}>
            Answer that in the run
          </ViewLink>
        </p>
      ) : camera?.misfit ? (
        <WhyThisLength run={run} camera={camera} misfit={camera.misfit} answer={answer} />
      ) : (
        <WhichAlignment run={run} film={film} answer={answer} />
      )}
    </section>
  );
}
