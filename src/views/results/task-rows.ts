import type { Overview, TaskReport } from "../../report/report-types";
import type { TaskCurve } from "../../report/results-types";

/** A task with all that no threshold moves. It has a ranking if it has both outcomes. */
export interface TaskRow extends TaskReport {
  name: string;
  ranking: TaskCurve | undefined;
}

export function taskRows({ taskNames, tasks }: Overview, curves: TaskCurve[]): TaskRow[] {
  const byTask = new Map(curves.map((curve) => [curve.task, curve]));
  return taskNames.map((name) => ({ ...tasks[name], name, ranking: byTask.get(name) }));
}

export const taskLabel = ({ name, title }: TaskRow): string => (title ? `${name}: ${title}` : name);
