import { counted } from "../../formats/counts";
import type { Summary } from "../../report/report-types";
import { useRun } from "../../state/store";
import { THRESHOLD_SETTINGS, useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { SettingsBar } from "./SettingsBar";
import "./RunBar.css";

function Counts({ summary: { counts, streams } }: { summary: Summary }) {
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

function Status() {
  const status = useQuery("protocolStatus").data?.status;
  return (
    <span className="run-status">
      <Term name="protocol">Protocol</Term>
      {status && (
        <ViewLink view="protocol" className={`badge ${status}`} data-testid="protocol-status">
          {status}
        </ViewLink>
      )}
    </span>
  );
}

/** The run's line and its settings, which every view keeps in sight. */
export function RunBar() {
  const { name, origin, remapped } = useRun();
  const { data, stale } = useQuery("summary", undefined, { ignore: [...THRESHOLD_SETTINGS, "window", "weighting"] });
  return (
    <section className="run-bar" aria-label="Run and settings">
      <div className="page run-line">
        <strong title={name}>{name}</strong>
        <span className={`badge ${origin === "simulated" ? "warning" : ""}`}>{origin ?? "logged"}</span>
        {remapped && (
          <ViewLink view="data" className="badge warning">
            mapping changed
          </ViewLink>
        )}
        {data && !stale && <Counts summary={data} />}
        <Status />
      </div>
      <SettingsBar />
    </section>
  );
}
