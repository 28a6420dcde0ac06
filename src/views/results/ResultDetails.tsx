import type { Overview } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Deferred } from "../shared/Deferred";
import { AllMonitors } from "./AllMonitors";
import { Tasks } from "./Tasks";

export function ResultDetails({ summary, operating }: { summary: Overview; operating: Operating | undefined }) {
  const selected = useStore((state) => state.monitor);
  const height = useStore(({ run }) => 200 + 26 * Math.min(run?.monitors.length ?? 0, 17));
  const { data, argument: monitor = selected } = useQuery("taskCurves", selected);
  return (
    <>
      {/* The other monitors come last: there may be hundreds of them. */}
      <Deferred height={height}>
        <AllMonitors hasFailures={summary.counts.failures > 0} />
      </Deferred>
      <Tasks
        summary={summary}
        monitor={monitor}
        curves={data}
        operating={monitor === selected ? operating : undefined}
      />
    </>
  );
}
