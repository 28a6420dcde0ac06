import type { Settings } from "../../metrics/settings";
import { IN_PROGRESS } from "../../run/in-progress";
import { ANSWERS } from "../../run/notice";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Deferred } from "../shared/Deferred";
import { lazy } from "../shared/lazy";
import { ReportNotices } from "../shared/ReportNotices";
import { ThresholdSliders } from "../shared/ThresholdSliders";
import { Answer } from "./Answer";
import { FalseAlarmCard } from "./FalseAlarmCard";
import { LeadCard } from "./LeadCard";
import { RankingCard } from "./RankingCard";
import { TimingCard } from "./TimingCard";
import "./ResultsView.css";

/** All below the sliders. It needs the chart library, which the headline figures must not wait for. */
export const Details = lazy(async () => (await import("./ResultDetails")).ResultDetails);

const differOnlyBySliders = ({ alpha, thresholds, ...used }: Partial<Settings>, now: Settings): boolean =>
  Object.entries(used).every(([key, value]) => value === now[key as keyof Settings]);

export function ResultsView() {
  const monitor = useStore((state) => state.monitor);
  const ranking = useQuery("ranking", monitor);
  const operating = useQuery("operating", monitor);
  const summary = useQuery("overview");

  // A card may trail a slider by a frame, since it names its own threshold. Any other change empties it at once.
  const follows = useStore((state) => differOnlyBySliders(operating.settings, state.settings));
  const alarms = follows && operating.argument === monitor ? operating.data : undefined;
  const ranked = ranking.stale ? undefined : ranking.data;
  const run = summary.stale ? undefined : summary.data;
  const notices = [...(ranking.data?.notices ?? []), ...(summary.data?.notices ?? [])].filter(
    ({ code, monitor }) =>
      code !== ANSWERS && code !== IN_PROGRESS && (monitor === undefined || monitor === ranking.argument),
  );
  const warnings = notices.filter(({ level }) => level === "warning").length;
  const ThirdCard = summary.data?.onsets.recorded ? LeadCard : TimingCard;
  return (
    <>
      {/* These doubt how the logs were read, so they come before any finding. */}
      <ReportNotices notices={notices.filter(({ offer }) => offer)} />
      <Answer
        monitor={monitor}
        ranking={ranked}
        operating={alarms}
        alpha={operating.settings.alpha}
        overview={summary.data}
      />
      <div className="measures">
        <RankingCard monitor={monitor} result={ranked} summary={run} warnings={warnings} />
        <FalseAlarmCard monitor={monitor} result={alarms} />
        <ThirdCard monitor={monitor} result={alarms} summary={run} />
      </div>
      <ThresholdSliders />
      <div className="follows-settings">
        <ReportNotices notices={notices.filter(({ offer }) => !offer)} />
      </div>
      <Deferred height={600}>
        {summary.data && (
          <Details summary={summary.data} operating={operating.argument === monitor ? operating.data : undefined} />
        )}
      </Deferred>
    </>
  );
}
