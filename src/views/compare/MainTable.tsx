import type { ReactNode } from "react";
import { counted } from "../../formats/counts";
import type { Selection, View } from "../../state/place";
import { asGrid, cellAt } from "../../study/grid";
import { BY_SPLIT, CALIBRATION_SLICE } from "../../study/slices";
import type { GridColumn, StudyGrid, StudyTable } from "../../study/table-types";
import { MonitorName } from "../shared/MonitorName";
import { ViewLink } from "../shared/ViewLink";
import { PaperTable } from "./PaperTable";

/** The view that shows a column's figure. No view of a run has a slice's figures, so a slice leads to its episodes. */
function placeOf({ figure, slice }: GridColumn, by: string | null): { view: View; selection?: Selection } {
  if (slice !== null && by !== BY_SPLIT) return { view: "episodes", selection: { slice } };
  if (slice === CALIBRATION_SLICE) return { view: "episodes", selection: { show: "calibration" } };
  return { view: figure === "pooled" ? "trap" : "results" };
}

/** Methods by benchmarks. A cell is a link to its first repeat. */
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
      cell.missing.length > 0 && `Missing: ${cell.missing.join(", ")}.`,
      cell.reason,
    ];
    return (
      <ViewLink {...placeOf(column, table.by)} member={run} monitor={monitor} title={about.filter(Boolean).join(" ")}>
        {figures}
      </ViewLink>
    );
  };
  return <PaperTable label="Methods by benchmarks" grid={asGrid(grid, table)} name={name} wrap={link} ruled />;
}
