import type { Summary } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { AllMonitors } from "./AllMonitors";
import { Tasks } from "./Tasks";

export function ResultDetails({ summary, operating }: { summary: Summary; operating: Operating | undefined }) {
  return (
    <>
      <AllMonitors unregistered={summary.protocol.unregisteredMonitors} />
      <Tasks summary={summary} operating={operating} />
    </>
  );
}
