import { memo } from "react";
import { useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { SelectField } from "../shared/Fields";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { useTaskShortener } from "../shared/TaskName";
import { TaskTraces } from "./TaskTraces";

/** The selected task's traces, or else those of the first task that has both outcomes. */
export const TracesSection = memo(function TracesSection({ monitor }: { monitor: string }) {
  const { select } = useWorkspace();
  const shorten = useTaskShortener();
  const selected = useStore((state) => state.selection.task);
  const overview = useQuery("overview").data;
  if (!overview) return <Pending height={500} />;

  const { taskNames, tasks } = overview;
  const task =
    taskNames.find((name) => name === selected) ??
    taskNames.find((name) => tasks[name].successes > 0 && tasks[name].failures > 0) ??
    taskNames[0];
  const choice = taskNames.length > 1 && (
    <SelectField
      label="Traces of task"
      value={task}
      options={taskNames.map((value) => ({ value, label: shorten(value) }))}
      onChange={(task) => select({ task })}
    />
  );
  return (
    <Section title="Where does it cut?" actions={choice}>
      <TaskTraces monitor={monitor} task={task} />
    </Section>
  );
});
