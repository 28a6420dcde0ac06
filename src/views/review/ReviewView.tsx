import { useMemo } from "react";
import { timelineChart } from "../../charts/descriptions/episode";
import type { Review, ReviewItem } from "../../onsets/review";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import type { QueryResult } from "../../worker/query-settings";
import { Figure } from "../figure/Figure";
import { LimitFields } from "../sensors/LimitFields";
import { SensorPanel } from "../sensors/SensorPanel";
import { Empty } from "../shared/Empty";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { Decision } from "./Decision";
import { decisionOn, nearestStop, stopsUpTo } from "./decide";
import { FailureList } from "./FailureList";
import { Saving } from "./Saving";
import "./ReviewView.css";

function Timeline({ item, onDrag }: { item: ReviewItem; onDrag(time: number): void }) {
  const { timeUnit } = useRun();
  const chart = timelineChart(item.onset, { domain: [0, item.end || 1], unit: timeUnit });
  return <Figure chart={chart} onDrag={onDrag} />;
}

function Desk({ review, notices }: QueryResult<"onsetReview"> & { review: Review }) {
  const { decisions } = useWorkspace();
  const { hasSensors, timeUnit } = useRun();
  const { current } = review;
  const stops = useMemo(() => stopsUpTo(current.end, timeUnit), [current.end, timeUnit]);
  const drag = (time: number): void => decisions.decide(decisionOn(current, nearestStop(stops, time)));
  return (
    <div className="review">
      <Decision review={review} stops={stops} />
      <div className="review-traces stack">
        {hasSensors ? (
          <SensorPanel episode={current.index} domain={[0, current.end]} onset={current.onset} onDrag={drag} />
        ) : (
          <Timeline item={current} onDrag={drag} />
        )}
        <Notices notices={notices} />
        {hasSensors ? <LimitFields /> : <FailureList review={review} />}
      </div>
      <div className="review-rest stack">
        <Saving />
        {hasSensors && <FailureList review={review} />}
      </div>
    </div>
  );
}

export default function ReviewView() {
  const wanted = useStore((state) => state.selection.episode);
  const { data } = useQuery("onsetReview", wanted);
  if (!data) return <Pending />;
  if (!data.review) {
    return (
      <Empty title="No test episode failed">An onset is the moment a failure began, so there is none to review.</Empty>
    );
  }
  return <Desk {...data} review={data.review} />;
}
