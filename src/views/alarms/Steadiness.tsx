import { memo, useMemo } from "react";
import { nameShortener } from "../../basics/short-names";
import { achievedChart, runningChart, type Targeting, withTarget } from "../../charts/descriptions/alarms";
import type { Grouping } from "../../report/alarm-curves/groups";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { SPANS } from "../../state/place";
import { useQuery } from "../../state/use-query";
import { Figure } from "../figure/Figure";
import { SelectField } from "../shared/Fields";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { GroupTable } from "./GroupTable";

const SPAN_OPTIONS = [
  { value: "all" as const, label: "all so far" },
  ...SPANS.map((value) => ({ value, label: `the last ${value}` })),
];

interface Props extends Targeting {
  monitor: string;
  unset: boolean;
}

const TITLE = "Does the target hold?";

function AchievedChart({ monitor, by, highlighted, ...targeting }: Props & { by: Grouping; highlighted?: string }) {
  const { color } = useMonitorStyle()(monitor);
  const alpha = useStore((state) => state.settings.alpha);
  const { data, argument } = useQuery("achievedRates", { monitor, by });
  const lines = useMemo(
    () => data && argument && achievedChart(data, { ...argument, highlighted }, color),
    [data, argument, highlighted, color],
  );
  if (!data) return <Pending height={380} />;
  if (!lines) return <p className="muted">There is no test success to measure a false-alarm rate on.</p>;
  const saves = { kind: "achieved", monitor, by, [by]: highlighted } as const;
  return <Figure name={lines.title} chart={withTarget(lines, targeting, alpha, color)} saves={saves} />;
}

function RunningChart({
  monitor,
  span,
  highlighted,
  savedTarget,
}: Pick<Props, "monitor" | "savedTarget"> & { span: number | null; highlighted?: string }) {
  const { color } = useMonitorStyle()(monitor);
  const { data, settings, argument } = useQuery("runningRates", { monitor, span });
  if (!data || !argument) return <Pending height={380} />;
  const chart = runningChart(data, { ...argument, highlighted, alpha: savedTarget ?? settings.alpha }, color);
  return (
    chart && <Figure name="Running rate" chart={chart} saves={{ kind: "running", ...argument, stream: highlighted }} />
  );
}

/** Whether the target holds at other targets, in each task or stream, and over time. */
export const Steadiness = memo(function Steadiness({ monitor, ...achieved }: Props) {
  const { select } = useWorkspace();
  const run = useRun();
  const {
    task,
    stream,
    span = "all",
    by = stream === undefined ? "task" : "stream",
  } = useStore((state) => state.selection);
  const filters = {
    task: useStore((state) => state.settings.tasks),
    stream: useStore((state) => state.settings.streams),
  };
  const names = filters[by].length > 0 ? filters[by] : by === "task" ? run.tasks : run.streams;
  const highlighted = by === "task" ? task : stream;
  const shorten = useMemo(() => nameShortener(names, 36), [names]);
  if (achieved.unset) return <Section title={TITLE} lead="Without a threshold, there is no rate to hold against it." />;
  const choices = (
    <>
      {run.streams.length > 1 && (
        <SelectField<Grouping> label="By" value={by} options={["task", "stream"]} onChange={(by) => select({ by })} />
      )}
      {names.length > 1 && (
        <SelectField
          label="Highlight"
          value={String(names.indexOf(highlighted as string))}
          options={[
            { value: "-1", label: "none" },
            ...names.map((name, at) => ({ value: String(at), label: shorten(name) })),
          ]}
          onChange={(at) => select({ by, [by]: names[Number(at)] })}
        />
      )}
      <SelectField
        label="Running over"
        value={span}
        options={SPAN_OPTIONS}
        onChange={(over) => select({ span: over === "all" ? undefined : over })}
      />
    </>
  );
  const lead = (
    <>
      A threshold can meet its <Term name="target">target</Term> overall and miss it in one task or{" "}
      <Term name="stream" />.
    </>
  );
  return (
    <Section title={TITLE} lead={lead} actions={choices}>
      <div className="columns">
        <AchievedChart monitor={monitor} by={by} highlighted={highlighted} {...achieved} />
        <div className="running-rate">
          <RunningChart
            monitor={monitor}
            span={span === "all" ? null : Number(span)}
            highlighted={stream}
            savedTarget={achieved.savedTarget}
          />
        </div>
      </div>
      <GroupTable monitor={monitor} by={by} />
    </Section>
  );
});
