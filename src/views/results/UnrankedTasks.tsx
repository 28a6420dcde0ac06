import { useMemo } from "react";
import { counted, formatCount } from "../../formats/counts";
import { useRun } from "../../state/context";
import { nameShortener } from "../shared/text";
import { ViewLink } from "../shared/ViewLink";
import { type TaskRow, taskLabel } from "./task-rows";
import "./UnrankedTasks.css";

const NAMED = 12;

export function UnrankedTasks({ rows }: { rows: TaskRow[] }) {
  const { allTasks } = useRun();
  const shorten = useMemo(() => nameShortener(allTasks, 28), [allTasks]);
  return (
    <div className="card unranked">
      <strong>No ranking for {counted(rows.length, "task")} with only one outcome</strong>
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
