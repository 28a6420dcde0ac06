import type { Summary } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useStore } from "../../state/store";
import { THRESHOLD_SETTINGS, useQuery } from "../../state/use-query";
import { AllMonitors } from "./AllMonitors";
import { Tasks } from "./Tasks";
import { useAfterPaint } from "./use-after-paint";

export function ResultDetails({ summary, operating }: { summary: Summary; operating: Operating | undefined }) {
  const selected = useStore((state) => state.monitor);
  const { data, argument: monitor = selected } = useQuery("taskCurves", selected, { ignore: THRESHOLD_SETTINGS });
  // The other monitors come last: there may be hundreds of them.
  const tasksPainted = useAfterPaint(data !== undefined);
  return (
    <>
      <AllMonitors unregistered={summary.protocol.unregisteredMonitors} wait={!tasksPainted} />
      <Tasks
        summary={summary}
        monitor={monitor}
        curves={data}
        operating={monitor === selected ? operating : undefined}
      />
    </>
  );
}
