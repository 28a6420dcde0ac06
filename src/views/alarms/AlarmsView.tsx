import { memo } from "react";
import { inForceOf, targetingOf } from "../../charts/descriptions/alarms";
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
  const { withOwnThreshold, hasCalibration } = useRun();
  const selected = useStore((state) => state.monitor);
  const { data: operating, argument: monitor, settings } = useQuery("operating", selected);
  if (!operating || monitor === undefined) return <Pending height={600} />;

  const { alarms } = operating;
  const targeting = targetingOf(alarms, settings, { isLogged: withOwnThreshold.includes(monitor), hasCalibration });
  const inForce = inForceOf(alarms);
  return (
    <>
      <Outcome monitor={monitor} operating={operating} settings={settings} />
      <Warnings monitor={monitor} />
      <RatesChart
        monitor={monitor}
        saves={{ kind: "rates", monitor }}
        caption={`Over whole episodes. ${inForce.threshold === null ? "No single constant is in force: drag to try one." : "Drag to move the threshold."}`}
        {...inForce}
        onDrag={(value) => setThreshold(monitor, value)}
      />
      <Deferred height={500}>
        <TracesSection monitor={monitor} />
      </Deferred>
      <Deferred height={280}>
        <TargetTable monitor={monitor} fixed={targeting.fixed} />
      </Deferred>
      <Deferred height={500}>
        <TimingSection monitor={monitor} />
      </Deferred>
      <Deferred height={operating.lead ? 600 : 60}>
        <LeadSection monitor={monitor} />
      </Deferred>
      <Deferred height={600}>
        <Steadiness monitor={monitor} unset={alarms.unset} {...targeting} />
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
