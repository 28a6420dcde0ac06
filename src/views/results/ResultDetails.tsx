import type { Summary } from "../../report/report-types";
import type { Operating } from "../../report/results-types";
import { useStore } from "../../state/store";
import { THRESHOLD_SETTINGS, useQuery } from "../../state/use-query";
import { useAfterPaint } from "../shared/use-after-paint";
import { AllMonitors } from "./AllMonitors";
import { Tasks } from "./Tasks";

const AFTER_HEADLINE = { ignore: THRESHOLD_SETTINGS, last: true };

export function ResultDetails({ summary, operating }: { summary: Summary; operating: Operating | undefined }) {
  const selected = useStore((state) => state.monitor);
  const { data, argument: monitor = selected } = useQuery("taskCurves", selected, AFTER_HEADLINE);
  // The other monitors come last: there may be hundreds of them.
  const tasksPainted = useAfterPaint(data !== undefined);
  const rankings = useQuery("rankings", undefined, { ...AFTER_HEADLINE, skip: !tasksPainted }).data;
  return (
    <>
      <AllMonitors unregistered={summary.protocol.unregisteredMonitors} data={rankings} />
      <Tasks
        summary={summary}
        monitor={monitor}
        curves={data}
        operating={monitor === selected ? operating : undefined}
      />
    </>
  );
}
