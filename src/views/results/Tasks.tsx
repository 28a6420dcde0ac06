import { useMemo } from "react";
import { type TaskRow, taskRows } from "../../charts/descriptions/results";
import { taskLabel } from "../../charts/fit-text";
import { counted, formatCount } from "../../formats/counts";
import type { Overview } from "../../report/report-types";
import type { Operating, TaskCurve } from "../../report/results-types";
import { useStore, useWorkspace } from "../../state/context";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { useTaskShortener } from "../shared/TaskName";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import { TaskDetail } from "./TaskDetail";
import { TaskGrid } from "./TaskGrid";
import { TaskTable } from "./TaskTable";
import "./Tasks.css";

const NAMED = 12;

function UnrankedTasks({ rows }: { rows: TaskRow[] }) {
  const shorten = useTaskShortener();
  return (
    <div className="unranked">
      <strong>No ranking for {counted(rows.length, "task")} with only one outcome:</strong>
      <ul>
        {rows.slice(0, NAMED).map((row) => (
          <li key={row.name}>
            <ViewLink view="results" selection={{ task: row.name }} title={taskLabel(row)}>
              {shorten(row.name)}
            </ViewLink>
            <span className="muted">
              {row.failures > 0 ? counted(row.failures, "failure") : counted(row.successes, "success")}
            </span>
          </li>
        ))}
      </ul>
      {rows.length > NAMED && (
        <ViewLink view="results" selection={{ layout: "table" }}>
          And {formatCount(rows.length - NAMED)} more, in the table
        </ViewLink>
      )}
    </div>
  );
}

interface Props {
  summary: Overview;
  monitor: string;
  curves: TaskCurve[] | undefined;
  operating: Operating | undefined;
}

export function Tasks({ summary, monitor, curves, operating }: Props) {
  const { select } = useWorkspace();
  const { task, layout } = useStore((state) => state.selection);
  const rows = useMemo(() => curves && taskRows(summary, curves), [summary, curves]);
  const ranked = useMemo(() => rows?.filter(({ ranking }) => ranking) ?? [], [rows]);
  const points = new Map(operating?.tasks.map((one) => [one.task, one]));

  const open = rows?.find(({ name }) => name === task);
  const unranked = rows?.filter(({ ranking }) => !ranking) ?? [];
  const lead = (
    <>
      Choose a task for its full-size <Term name="roc" />, its <Term name="peak">peaks</Term> and its traces.
    </>
  );
  const actions = ([undefined, "table"] as const).map((choice) => (
    <button key={`${choice}`} type="button" aria-pressed={layout === choice} onClick={() => select({ layout: choice })}>
      {choice ? "As a table" : "As charts"}
    </button>
  ));
  return (
    <Section title="Task by task" lead={lead} actions={actions}>
      {!rows && <Pending height={300} />}
      {open && <TaskDetail key={open.name} row={open} monitor={monitor} operating={points.get(open.name)} />}
      {rows && layout === "table" && <TaskTable rows={rows} monitor={monitor} points={points} />}
      {rows && !layout && ranked.length > 0 && <TaskGrid rows={ranked} monitor={monitor} points={points} />}
      {rows && !layout && unranked.length > 0 && <UnrankedTasks rows={unranked} />}
    </Section>
  );
}
