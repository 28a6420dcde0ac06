import { useMemo } from "react";
import { timelineChart } from "../../charts/descriptions/episode";
import type { Review, ReviewItem } from "../../onsets/review";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { NumberedBy, useQuery } from "../../state/use-query";
import type { QueryResult } from "../../worker/query-settings";
import { LimitFields } from "../sensors/LimitFields";
import { SensorPanel } from "../sensors/SensorPanel";
import { Empty } from "../shared/Empty";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { PlaybackContext, usePlayback, usePlayhead } from "../video/context";
import { Player } from "../video/Player";
import { TimeFigure } from "../video/TimeFigure";
import { Agreement } from "./Agreement";
import { Decision } from "./Decision";
import { decisionOn, nearestStop, stopsUpTo, timeOrNull } from "./decide";
import { FailureList } from "./FailureList";
import { Saving } from "./Saving";
import "./ReviewView.css";

function Timeline({ item, onDrag }: { item: ReviewItem; onDrag(time: number): void }) {
  const run = useRun();
  const isFilmed = usePlayback(({ film, loading }) => loading || Boolean(film?.cameras.length));
  const hint = run.reading.videos?.counts.present
    ? ""
    : " To mark onsets from videos, open them with the logs; Data shows how they are matched.";
  const caption = isFilmed ? undefined : `With no sensor logs and no video, click the moment or type it.${hint}`;
  const chart = timelineChart(item.onset, { domain: [0, item.end || 1], unit: run.timeUnit }, caption);
  return <TimeFigure chart={chart} saves={{ kind: "timeline", episode: item.index }} onDrag={onDrag} />;
}

function Desk({ review, notices }: QueryResult<"onsetReview"> & { review: Review }) {
  const { decisions } = useWorkspace();
  const run = useRun();
  const { hasSensors, timeUnit } = run;
  const { current } = review;
  const playback = usePlayhead(run, current.key, timeOrNull(current.onset.time) ?? undefined);
  const stops = useMemo(() => stopsUpTo(current.end, timeUnit), [current.end, timeUnit]);
  const drag = (time: number): void => decisions.decide(decisionOn(current, nearestStop(stops, time)));
  return (
    <PlaybackContext value={playback}>
      <div className="review">
        <Decision review={review} stops={stops} />
        <div className="review-traces stack">
          <Player
            run={run}
            jumps={[{ label: "onset", letter: "o", time: current.onset.time }]}
            takesFocus={!hasSensors}
          />
          {hasSensors ? (
            <SensorPanel episode={current.index} domain={[0, current.end]} onset={current.onset} onDrag={drag} />
          ) : (
            <Timeline item={current} onDrag={drag} />
          )}
          <Notices notices={notices} />
          {hasSensors ? <LimitFields /> : !playback && <FailureList review={review} />}
        </div>
        <div className="review-rest stack">
          <Saving />
          {(hasSensors || playback) && <FailureList review={review} />}
          <Agreement />
        </div>
      </div>
    </PlaybackContext>
  );
}

export default function ReviewView() {
  const wanted = useStore((state) => state.selection.episode);
  const { data, of } = useQuery("onsetReview", wanted);
  if (!data) return <Pending />;
  if (!data.review) {
    return (
      <Empty title="No test episode failed">An onset is the moment a failure began, so there is none to review.</Empty>
    );
  }
  return (
    <NumberedBy value={of}>
      <Desk {...data} review={data.review} />
    </NumberedBy>
  );
}
