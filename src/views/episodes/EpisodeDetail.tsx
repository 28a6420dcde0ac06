import { nameShortener } from "../../basics/short-names";
import { timeDomain } from "../../charts/descriptions/episode";
import { formatCount } from "../../formats/counts";
import { createCache } from "../../metrics/cache";
import { formatTime } from "../../report/format";
import { type Episodes, keyOf } from "../../run/episodes";
import { useRun, useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { SensorTraces } from "../sensors/SensorTraces";
import { CheckField } from "../shared/Fields";
import { Pending } from "../shared/Pending";
import { useTaskShortener } from "../shared/TaskName";
import { ViewLink } from "../shared/ViewLink";
import { PlaybackContext, usePlayhead } from "../video/context";
import { Player } from "../video/Player";
import { useShowsFrames } from "../video/use-strip";
import { Outcome } from "./EpisodeRows";
import { ScoreTrace } from "./ScoreTrace";
import "./EpisodeDetail.css";

interface Props {
  table: Episodes;
  episode: number;
  position: number;
  count: number;
  onMove(position: number): void;
}

/** A longer id is shortened in the heading, and given whole under it. */
const ID_LETTERS = 20;

const shorteners = createCache<(id: string) => string>(1);

/** An id needs to differ only from those of its own task. */
function shortIdOf(table: Episodes, e: number): string {
  const idsOfTask = (): string[] => table.id.filter((_, other) => table.task[other] === table.task[e]);
  return shorteners(table, `${table.task[e]}`, () => nameShortener(idsOfTask(), ID_LETTERS))(table.id[e]);
}

export function EpisodeDetail({ table, episode, position, count, onMove }: Props) {
  const run = useRun();
  const { timeUnit = null, hasSensors } = run;
  const monitor = useStore((state) => state.monitor);
  const shortenTask = useTaskShortener();
  // Asked for first, so that the video loads while the chart is drawn.
  const playback = usePlayhead(run, keyOf(table, episode));
  const { data: trace, argument } = useQuery("episodeTrace", { monitor, episode });
  const [showsFrames, setShowsFrames] = useShowsFrames();
  if (!trace || !argument) return <Pending height={450} />;

  // The heading follows the trace that is shown, which may be a frame behind the list.
  const e = argument.episode;
  const key = keyOf(table, e);
  const failed = table.failed[e] === 1;
  const domain = timeDomain(trace, table.end[e]);
  const title = table.taskTitles[table.task[e]];
  const [shortId, shortTask] = [shortIdOf(table, e), shortenTask(key.task)];
  return (
    <section className="stack episode-detail" aria-label="Selected episode">
      <header>
        <h2>
          Episode {shortId} of task {shortTask}
        </h2>
        <span className="row">
          <span className="muted">
            {position < 0 ? "not in the list" : `${formatCount(position + 1)} of ${formatCount(count)}`}
          </span>
          <button
            type="button"
            aria-label="Previous episode"
            title="Left arrow key"
            disabled={position <= 0}
            onClick={() => onMove(position - 1)}
          >
            ←
          </button>
          <button
            type="button"
            aria-label="Next episode"
            title="Right arrow key"
            disabled={position >= count - 1}
            onClick={() => onMove(position + 1)}
          >
            →
          </button>
        </span>
      </header>
      <p className="row muted">
        <Outcome failed={failed} />
        <span>ends at {formatTime(table.end[e], timeUnit)}</span>
        <span>stream {key.stream}</span>
        <span>{key.split} split</span>
        {failed && key.split === "test" && (
          <ViewLink view="review" selection={{ episode: key }}>
            Review its onset
          </ViewLink>
        )}
        {title && <span>{title}</span>}
        {shortId !== key.episode && <small title="The whole id">{key.episode}</small>}
        {shortTask !== key.task && <small title="The task's whole name">{key.task}</small>}
      </p>
      <PlaybackContext value={playback}>
        <Player
          run={run}
          jumps={[
            { label: "first alarm", letter: "a", time: trace.alarm },
            { label: "cutoff", letter: "c", time: trace.cutoff },
            { label: "onset", letter: "o", time: trace.onset.time },
          ]}
        >
          <CheckField
            label="Frames above the score"
            checked={showsFrames > 0}
            onChange={(on) => setShowsFrames(Number(on))}
          />
        </Player>
        <ScoreTrace
          trace={trace}
          monitor={argument.monitor}
          episode={{ index: e, task: key.task, which: `episode ${shortId}, task ${shortTask}`, failed }}
          domain={domain}
        />
        {hasSensors && <SensorTraces episode={e} domain={domain} />}
      </PlaybackContext>
    </section>
  );
}
