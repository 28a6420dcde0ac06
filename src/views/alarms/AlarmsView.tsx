import { memo } from "react";
import { targetOf } from "../../report/format";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Deferred } from "../shared/Deferred";
import { Pending } from "../shared/Pending";
import { ReportNotices } from "../shared/ReportNotices";
import { ThresholdSliders } from "../shared/ThresholdSliders";
import { LeadSection } from "./LeadSection";
import { Outcome } from "./Outcome";
import { RatesChart } from "./RatesChart";
import { Steadiness } from "./Steadiness";
import { TargetTable } from "./TargetTable";
import { TimingSection } from "./TimingSection";
import { TracesSection } from "./TracesSection";
import "./AlarmsView.css";

function Figures() {
  const { setThreshold } = useWorkspace();
  const { withOwnThreshold, savedThresholds, hasCalibration } = useRun();
  const selected = useStore((state) => state.monitor);
  const { data: operating, argument: monitor, settings } = useQuery("operating", selected);
  if (!operating || monitor === undefined) return <Pending height={600} />;

  const { alarms } = operating;
  // Neither changes when a drag sets the threshold by hand, so the texts that rest on them stand still.
  const isSaved = savedThresholds.some((saved) => saved.monitor.name === monitor);
  const given = isSaved ? "saved" : withOwnThreshold.includes(monitor) ? "logged" : null;
  const fixed = settings.rule === "auto" ? given : null;
  const inSample = !hasCalibration && !settings.holdOut;
  const isFiltered = settings.tasks.length + settings.streams.length > 0;
  const caveats = [
    fixed && `Lines are for a constant threshold set on this run, since the ${fixed} one does not follow the target.`,
    inSample && !isFiltered && "In sample, the overall rate keeps near the diagonal by construction.",
  ];
  const threshold = alarms.constant === null ? null : Number(alarms.constant);
  return (
    <>
      <Outcome monitor={monitor} operating={operating} settings={settings} />
      <Warnings monitor={monitor} />
      <RatesChart
        monitor={monitor}
        title="Alarm rates against the threshold"
        caption={`Over whole episodes. ${threshold === null ? "No single constant is in force: drag to try one." : "Drag to move the threshold."}`}
        threshold={threshold}
        caught={alarms.caughtRate}
        falseAlarm={alarms.falseAlarmRate}
        onDrag={(value) => setThreshold(monitor, value)}
      />
      <Deferred height={500}>
        <TracesSection monitor={monitor} />
      </Deferred>
      <Deferred height={280}>
        <TargetTable monitor={monitor} fixed={fixed} />
      </Deferred>
      <Deferred height={500}>
        <TimingSection monitor={monitor} />
      </Deferred>
      <Deferred height={operating.lead ? 600 : 60}>
        <LeadSection monitor={monitor} />
      </Deferred>
      <Deferred height={600}>
        <Steadiness
          monitor={monitor}
          fixed={fixed}
          fixedRate={alarms.rule === fixed ? alarms.falseAlarmRate : null}
          savedTarget={alarms.rule === "saved" ? targetOf(alarms, settings.alpha) : null}
          unset={alarms.unset}
          caveat={caveats.filter(Boolean).join(" ")}
        />
      </Deferred>
    </>
  );
}

/** Warnings about the window concern the ranking alone, and are left out. */
const Warnings = memo(function Warnings({ monitor }: { monitor: string }) {
  const general = useQuery("overview").data?.notices ?? [];
  const own = useQuery("ranking", monitor).data?.notices ?? [];
  const notices = [...own, ...general].filter(
    ({ level, code, offerWindow }) => level === "warning" && !offerWindow && code !== "unscored-episodes",
  );
  return <ReportNotices notices={notices} />;
});

export default function AlarmsView() {
  return (
    <div className="stack">
      <ThresholdSliders />
      <Figures />
    </div>
  );
}
