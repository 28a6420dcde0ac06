import { memo } from "react";
import type { Grouping } from "../../report/alarm-curves/groups";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { SPANS } from "../../state/place";
import { SelectField } from "../shared/Fields";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { AchievedChart, type AchievedProps } from "./AchievedChart";
import { GroupTable } from "./GroupTable";
import { RunningChart } from "./RunningChart";

const SPAN_OPTIONS = [
  { value: "all" as const, label: "all so far" },
  ...SPANS.map((value) => ({ value, label: `the last ${value}` })),
];

/** Whether the target holds at other targets, in each task or stream, and over time. */
export const Steadiness = memo(function Steadiness({
  monitor,
  ...achieved
}: Omit<AchievedProps, "by" | "highlighted">) {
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
  const choices = (
    <>
      {run.streams.length > 1 && (
        <SelectField<Grouping> label="By" value={by} options={["task", "stream"]} onChange={(by) => select({ by })} />
      )}
      {names.length > 1 && (
        <SelectField
          label="Highlight"
          value={String(names.indexOf(highlighted as string))}
          options={[{ value: "-1", label: "none" }, ...names.map((label, at) => ({ value: String(at), label }))]}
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
      A threshold can meet its <Term name="target">target</Term> overall and still miss it in one task, or along one{" "}
      <Term name="stream" />.
    </>
  );
  return (
    <Section title="Does the target hold?" lead={lead} actions={choices}>
      <div className="columns">
        <AchievedChart monitor={monitor} by={by} highlighted={highlighted} {...achieved} />
        <div className="stack running-rate">
          <RunningChart monitor={monitor} span={span === "all" ? null : Number(span)} highlighted={stream} />
        </div>
      </div>
      <GroupTable monitor={monitor} by={by} />
    </Section>
  );
});
