import { formatCount } from "../../formats/counts";
import { timeText } from "../../onsets/onsets";
import type { Review } from "../../onsets/review";
import type { Episodes } from "../../run/episodes";
import { useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Pager } from "../shared/Pager";
import { useShortNames } from "../shared/use-short-names";
import "./FailureList.css";

function Rows({ review: { nearby, block, current, counts }, table }: { review: Review; table: Episodes }) {
  const { select } = useWorkspace();
  const reviewed = counts.failures - counts.unreviewed;
  const short = useShortNames(table);
  const turn = (by: number): void => select({ episode: (by < 0 ? block.before : block.after) ?? current.key });
  return (
    <section className="failure-list card" style={short.style} aria-label="Failures">
      <h2>
        {formatCount(reviewed)} of {formatCount(counts.failures)} reviewed
      </h2>
      <p className="muted">
        {formatCount(counts.accepted)} accepted, {formatCount(counts.edited)} edited
        {counts.video > 0 && `, ${formatCount(counts.video)} marked from video`}
      </p>
      <progress aria-label="Failures reviewed" value={reviewed} max={counts.failures} />
      <div className="failure-list-head muted" aria-hidden>
        <div ref={short.taskHead}>Task</div>
        <div ref={short.idHead}>Episode</div>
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
              <span title={key.task}>{short.task(key.task)}</span>
              <span title={key.episode}>{short.id(index)}</span>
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

export function FailureList({ review }: { review: Review }) {
  const table = useQuery("episodeTable").data;
  return table && <Rows review={review} table={table} />;
}
