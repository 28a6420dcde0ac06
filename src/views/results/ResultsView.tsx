import type { Settings } from "../../metrics/settings";
import { useStore } from "../../state/store";
import { THRESHOLD_SETTINGS, useQuery } from "../../state/use-query";
import { ReportNotices } from "../shared/ReportNotices";
import { ThresholdSliders } from "../shared/ThresholdSliders";
import { useAfterPaint } from "../shared/use-after-paint";
import { Details } from "./details";
import { FalseAlarmCard } from "./FalseAlarmCard";
import { LeadCard } from "./LeadCard";
import { PrimaryVerdict } from "./PrimaryVerdict";
import { RankingCard } from "./RankingCard";
import "./ResultsView.css";

const SLIDER_SETTINGS: (keyof Settings)[] = ["alpha", "thresholds"];

const differOnlyBySliders = (a: Settings, b: Settings): boolean =>
  (Object.keys(a) as (keyof Settings)[]).every((key) => a[key] === b[key] || SLIDER_SETTINGS.includes(key));

export function ResultsView() {
  const monitor = useStore((state) => state.monitor);
  const ranking = useQuery("ranking", monitor, { ignore: THRESHOLD_SETTINGS });
  const operating = useQuery("operating", monitor);
  const summary = useQuery("summary", undefined, { ignore: SLIDER_SETTINGS });
  const painted = useAfterPaint(Boolean(ranking.data && operating.data));

  // A card may trail a slider by a frame, since it names its own threshold. Any other change empties it at once.
  const follows = useStore((state) => differOnlyBySliders(operating.settings, state.settings));
  const alarms = follows && operating.argument === monitor ? operating.data : undefined;
  const ranked = ranking.stale ? undefined : ranking.data;
  const run = summary.stale ? undefined : summary.data;
  const notices = [...(ranking.data?.notices ?? []), ...(summary.data?.notices ?? [])].filter(
    (notice) => notice.monitor === undefined || notice.monitor === ranking.argument,
  );
  const warnings = notices.filter(({ level }) => level === "warning").length;
  return (
    <>
      <div className="measures">
        <RankingCard monitor={monitor} result={ranked} summary={run} warnings={warnings} />
        <FalseAlarmCard monitor={monitor} result={alarms} settings={operating.settings} />
        <LeadCard monitor={monitor} result={alarms} summary={run} />
      </div>
      <ThresholdSliders />
      {painted && summary.data && summary.data.protocol.status !== "unregistered" && <PrimaryVerdict />}
      <div id="notices" className="follows-settings">
        <ReportNotices notices={notices} />
      </div>
      {painted && summary.data && (
        <Details summary={summary.data} operating={operating.argument === monitor ? operating.data : undefined} />
      )}
    </>
  );
}
