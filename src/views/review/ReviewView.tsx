import { useEffect, useMemo } from "react";
import { LineChart } from "../../charts/LineChart";
import type { Review } from "../../onsets/review";
import { select } from "../../state/actions";
import { useRun, useStore } from "../../state/store";
import { useQuery } from "../../state/use-query";
import { LimitFields } from "../sensors/LimitFields";
import { OnsetMarker } from "../sensors/SensorCharts";
import { allSettingsBut, SensorPanel } from "../sensors/SensorPanel";
import { timeLabel } from "../sensors/wording";
import { Empty } from "../shared/Empty";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { Decision } from "./Decision";
import { decide, nearestStop, stopsUpTo } from "./decide";
import { FailureList } from "./FailureList";
import { Saving } from "./Saving";
import "./ReviewView.css";

function useArrowKeys({ previous, next }: Review): void {
  useEffect(() => {
    const step = ({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent): void => {
      const taken =
        altKey || ctrlKey || metaKey || (target as Element).closest("input, select, textarea, .table-scroll, dialog");
      const episode = key === "ArrowLeft" ? previous : key === "ArrowRight" ? next : null;
      if (episode && !taken) select({ episode });
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, [previous, next]);
}

function Desk({ review, savedAsEdited }: { review: Review; savedAsEdited: boolean }) {
  const { hasSensors, timeUnit } = useRun();
  const { current } = review;
  const stops = useMemo(() => stopsUpTo(current.end, timeUnit), [current.end, timeUnit]);
  const drag = (time: number): void => decide(current, nearestStop(stops, time));
  useArrowKeys(review);
  return (
    <div className="review">
      <Decision review={review} stops={stops} savedAsEdited={savedAsEdited} />
      <div className="review-traces stack">
        {hasSensors ? (
          <SensorPanel episode={current.index} domain={[0, current.end]} onset={current.onset} onDrag={drag} />
        ) : (
          <LineChart
            title="The episode, from start to end"
            caption="This run has no sensor logs. Find the moment in the episode's video, then click it here or type it."
            x={{ label: timeLabel(timeUnit), domain: [0, current.end] }}
            y={{ label: "", domain: [0, 1] }}
            height={150}
            series={[]}
            onDrag={drag}
          >
            <OnsetMarker onset={current.onset} />
          </LineChart>
        )}
      </div>
      <div className="review-rest stack">
        <Saving />
        <FailureList review={review} />
        {hasSensors && <LimitFields />}
      </div>
    </div>
  );
}

export default function ReviewView() {
  const wanted = useStore((state) => state.selection.episode);
  const { data } = useQuery("onsetReview", wanted, { ignore: allSettingsBut("onsets", "onsetEdits") });
  if (!data) return <Pending />;
  if (!data.review) {
    return (
      <Empty title="No test episode failed">An onset is the moment a failure began, so there is none to review.</Empty>
    );
  }
  return (
    <div className="stack">
      <Desk review={data.review} savedAsEdited={data.savedAsEdited} />
      <Notices notices={data.notices} />
    </div>
  );
}
