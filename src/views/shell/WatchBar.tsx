import { useStore as useZustand } from "zustand";
import { counted, formatCount } from "../../formats/counts";
import { describeProblem } from "../../formats/refusal";
import type { Refused } from "../../run/reading";
import { useRun, useWorkspace } from "../../state/context";
import type { OpenRun, Source } from "../../state/source";
import { lacksEpisodes } from "../../state/watching";
import "./WatchBar.css";

const problemOf = ({ problems }: Refused): string => describeProblem(problems[0]);

/** Stands in for the figures until a watched run has any. */
export function Waiting({ source }: { source: Source }) {
  const { cancel, watchingOf } = useWorkspace().runs;
  const trouble = useZustand(watchingOf(source).status, (status) => status.trouble);
  const isStuck = trouble !== null && !lacksEpisodes(trouble);
  return (
    <section className="card stack watch-waiting" aria-label="Watching" data-testid="watch">
      <h1>
        <span className="watch-dot" /> Watching <bdi>{source.origin.watched?.name}</bdi>
      </h1>
      <p role="status" className={isStuck ? "tone-wary" : undefined}>
        {isStuck
          ? problemOf(trouble)
          : trouble
            ? "Figures appear here once the first test episode has ended."
            : "Reading…"}
      </p>
      <div className="row">
        <button type="button" onClick={cancel}>
          Stop watching
        </button>
      </div>
    </section>
  );
}

function describePlan({ progress: { done, planned }, inProgress, citesProtocol }: OpenRun): string {
  if (planned === null) {
    return citesProtocol
      ? "The run is in progress. Its protocol does not plan both tasks and episodes, so the verdict waits until you stop watching."
      : "The run is in progress. It has no plan, so stop at a number of episodes, never at a figure.";
  }
  const count = `${formatCount(done)} of ${counted(planned, "planned test episode")}`;
  return inProgress
    ? `The run is in progress: ${count}. The verdict waits for the rest.`
    : `The plan is complete: ${count}.`;
}

/** How far a watched run has got, and whether what is shown is up to date. */
export function WatchBar() {
  const { attempt, runs } = useWorkspace();
  const run = useRun();
  const watching = runs.watchingOf(run.source);
  const { isStopped, trouble, readAt } = useZustand(watching.status);
  const { done, planned } = run.progress;
  const time = readAt?.toLocaleTimeString();
  return (
    <section className="notice watch-bar" aria-label="Watching" data-testid="watch">
      <strong>
        {!isStopped && <span className="watch-dot" />} {isStopped ? "Not watching" : "Watching"}
      </strong>
      <div className="watch-words">
        <p>{isStopped && !trouble && !run.inProgress ? "The files were read as a finished run." : describePlan(run)}</p>
        {trouble ? (
          <p className="tone-wary" role="status">
            The figures are those of {time}, since the files cannot be read as they are now. {problemOf(trouble)}
          </p>
        ) : (
          <p className="muted">
            Read at {time}. {run.heldBack.join(" ")}
          </p>
        )}
      </div>
      {planned !== null && <progress aria-label="Planned test episodes" value={done} max={planned} />}
      {trouble?.question && (
        <button type="button" className="primary" onClick={() => attempt(() => runs.remap(run.mapping))}>
          See the question
        </button>
      )}
      <button type="button" onClick={() => watching.setStopped(!isStopped)}>
        {isStopped ? "Watch again" : "Stop watching"}
      </button>
    </section>
  );
}
