import { formatCount } from "../../formats/counts";
import { timeText } from "../../onsets/onsets";
import type { Review } from "../../onsets/review";
import { useWorkspace } from "../../state/context";
import { Pager } from "../shared/Pager";
import "./FailureList.css";

export function FailureList({ review: { nearby, block, current, counts } }: { review: Review }) {
  const { select } = useWorkspace();
  const reviewed = counts.accepted + counts.edited;
  const turn = (by: number): void => select({ episode: (by < 0 ? block.before : block.after) ?? current.key });
  return (
    <section className="failure-list card" aria-label="Failures">
      <h2>
        {formatCount(reviewed)} of {formatCount(counts.failures)} reviewed
      </h2>
      <p className="muted">
        {formatCount(counts.accepted)} accepted, {formatCount(counts.edited)} edited
      </p>
      <progress aria-label="Failures reviewed" value={reviewed} max={counts.failures} />
      <div className="failure-list-head muted" aria-hidden>
        <span>Task</span>
        <span>Episode</span>
        <span>Onset</span>
        <span>Review</span>
      </div>
      <ul>
        {nearby.map(({ index, key, onset, state }) => (
          <li key={index}>
            <button
              type="button"
              className="plain"
              aria-current={index === current.index}
              onClick={() => select({ episode: key })}
            >
              <span title={key.task}>{key.task}</span>
              <span title={key.episode}>{key.episode}</span>
              <span>{Number.isNaN(onset.time) ? "none" : timeText(onset.time)}</span>
              <span className="muted">{state === "unreviewed" ? "–" : state}</span>
            </button>
          </li>
        ))}
      </ul>
      <Pager
        noun="Failures"
        page={{ from: block.from, to: block.from + nearby.length, total: counts.failures, turn }}
      />
    </section>
  );
}
