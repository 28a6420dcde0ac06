import type { ReactNode } from "react";
import { counted } from "../../formats/counts";
import { asGrid, cellAt } from "../../study/grid";
import type { StudyGrid, StudyTable } from "../../study/table-types";
import { MonitorName } from "../shared/MonitorName";
import { ViewLink } from "../shared/ViewLink";
import { PaperTable } from "./PaperTable";

/** Methods by benchmarks. A cell is a link to its first repeat, in the view that shows its figure. */
export function MainTable({ table, grid }: { table: StudyTable; grid: StudyGrid }) {
  const name = (row: number): ReactNode => {
    const { method } = grid.rows[row];
    const isUnregistered = table.protocol.unregisteredMonitors.includes(method);
    return (
      <>
        <MonitorName name={method} /> {isUnregistered && <span className="badge warning">not registered</span>}
      </>
    );
  };
  const link = (figures: ReactNode, row: number, at: number): ReactNode => {
    const column = grid.columns[at];
    const { method } = grid.rows[row];
    const cell = cellAt(table, column, method);
    if (column.benchmark === null && table.mean[method].figures[column.figure] !== null) return null;
    if (!cell?.repeats) return <span className="missing">{figures}</span>;
    const [{ run, monitor }] = cell.sources;
    const about = [
      cell.repeats > 1 ? `Open the first of ${counted(cell.repeats, "repeat")}.` : "Open its run.",
      column.slice !== null && "The run shows all of its test episodes, not this slice alone.",
      cell.missing.length > 0 && `Missing: ${cell.missing.join(", ")}.`,
      cell.reason,
    ];
    return (
      <ViewLink
        view={column.figure === "pooled" ? "trap" : "results"}
        member={run}
        monitor={monitor}
        title={about.filter(Boolean).join(" ")}
      >
        {figures}
      </ViewLink>
    );
  };
  return <PaperTable label="Methods by benchmarks" grid={asGrid(grid, table)} name={name} wrap={link} ruled />;
}
