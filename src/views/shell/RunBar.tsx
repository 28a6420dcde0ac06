import { counted } from "../../formats/counts";
import type { Overview } from "../../report/report-types";
import { useRun, useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { RunLine } from "./RunLine";
import { SettingsBar } from "./SettingsBar";
import { PlaceInStudy } from "./views";

function Counts({ overview: { counts, streams } }: { overview: Overview }) {
  return (
    <>
      <span>{counted(counts.tasks, "task")}</span>
      <span title={streams.slice(0, 20).join(", ")}>{counted(streams.length, "stream")}</span>
      <span>
        <Count show="all">{counted(counts.episodes, "test episode")}</Count>:{" "}
        <Count show="successes">{counted(counts.successes, "success")}</Count>,{" "}
        <Count show="failures">{counted(counts.failures, "failure")}</Count>
      </span>
      {counts.calibration > 0 && <Count show="calibration">{counted(counts.calibration, "calibration episode")}</Count>}
      {counts.train > 0 && <Count show="train">{counted(counts.train, "training episode")}</Count>}
    </>
  );
}

/** The run's line and its settings, which every view keeps in sight. */
export function RunBar() {
  const { name, origin, mapping, member } = useRun();
  const { data, settings } = useQuery("overview");
  // Only the filters move these counts, so other changes need not hide them.
  const isCurrent = useStore(
    (now) => now.settings.tasks === settings.tasks && now.settings.streams === settings.streams,
  );
  const hasDraft = useStore((state) => state.draft !== null);
  const protocol = useQuery("protocolStatus").data;
  const marks = [mapping !== undefined && "mapping changed", hasDraft && "mapping not applied"];
  return (
    <section className="run-bar" aria-label="Run and settings">
      {member !== undefined && <PlaceInStudy member={member} />}
      <RunLine name={name} origin={origin ?? "logged"} marks={marks} protocol={protocol}>
        {data && isCurrent && <Counts overview={data} />}
      </RunLine>
      <SettingsBar />
    </section>
  );
}
