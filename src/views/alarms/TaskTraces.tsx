import { memo, useMemo } from "react";
import { hasTraces, tracesChart, withThresholdOver } from "../../charts/descriptions/traces";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { Pending } from "../shared/Pending";
import { useTaskShortener } from "../shared/TaskName";

/** Every trace of a task by outcome, under its cutoff and its threshold or band. */
export const TaskTraces = memo(function TaskTraces(chosen: { monitor: string; task: string }) {
  const { timeUnit } = useRun();
  const shorten = useTaskShortener();
  const { data: traces, argument } = useQuery("taskTraces", chosen);
  const threshold = useQuery("taskThreshold", chosen);
  const lines = useMemo(
    () => traces && argument && tracesChart(traces, shorten(argument.task), argument.monitor, timeUnit),
    [traces, argument, shorten, timeUnit],
  );
  if (traces === null) return null;
  if (!traces || !lines) return <Pending height={440} />;
  if (!hasTraces(traces)) {
    return <p className="muted">No episode of this task has a score, so there is no trace to draw.</p>;
  }
  // Either answer may come first, and another task's threshold must not show over these traces.
  const belongs = threshold.argument?.task === argument?.task && threshold.argument?.monitor === argument?.monitor;
  return (
    <Figure
      name="Traces"
      saves={{ kind: "traces", ...chosen }}
      chart={belongs && threshold.data ? withThresholdOver(lines, traces, threshold.data) : lines}
    />
  );
});
