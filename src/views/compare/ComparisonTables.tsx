import type { ReactNode } from "react";
import { groupBy } from "../../basics/arrays";
import { useStore } from "../../state/context";
import type { Selection } from "../../state/place";
import type { MethodComparison } from "../../study/comparison-types";
import type { Grid, GridCell } from "../../study/table-types";
import { ViewLink } from "../shared/ViewLink";
import { PaperTable } from "./PaperTable";

/** Of the grids, the one that counts the episodes on which the two differ. */
const COUNTS = 2;

/** The episodes behind its first columns. Whoever alone raises a false alarm is the one who is wrong. */
const COUNTED: Selection[] = [
  { show: "failures", right: "first" },
  { show: "failures", right: "second" },
  { show: "successes", right: "second" },
  { show: "successes", right: "first" },
];

/** With one benchmark, each pair of columns becomes a row, and a column that stands alone joins the row before it. */
function turned(grids: Grid[], { first, second }: MethodComparison): Omit<Grid, "caption"> {
  const rows: Grid["rows"] = [];
  for (const { columns, rows: own } of grids) {
    for (const [name, places] of groupBy(columns.keys(), (at) => columns[at].group)) {
      const cells = places.map((at) => own[0].cells[at]);
      if (cells.length > 1) rows.push({ name, cells });
      else rows[rows.length - 1].cells.push(rows.length > 1 ? { ...cells[0], interval: name.toLowerCase() } : cells[0]);
    }
  }
  const blank: GridCell = { text: "" };
  const [, against, ...tests] = grids[0].columns;
  const named =
    against.heading === second ? rows : rows.with(0, { ...rows[0], name: `${rows[0].name} (against chance)` });
  return {
    corner: "Figure",
    columns: [first, second, ...tests.map(({ group }) => group)].map((group) => ({ group, heading: "" })),
    rows: named.map(({ name, cells }) => ({ name, cells: [...cells, blank, blank] })),
  };
}

/** The rankings, the alarms, and the counts of episodes on which the two differ, which lead to those episodes. */
export function ComparisonTables({ comparison, grids }: { comparison: MethodComparison; grids: Grid[] }) {
  const { first, second, benchmarks } = comparison;
  const selection = useStore((state) => state.selection);
  const counted = (figures: ReactNode, row: number, column: number): ReactNode => {
    const { benchmark, pairs } = benchmarks[row];
    if (pairs.length === 0 || !COUNTED[column]) return null;
    return (
      <ViewLink
        view="compare"
        selection={{
          ...selection,
          ...COUNTED[column],
          benchmark: benchmarks.length > 1 ? benchmark : undefined,
          episode: undefined,
        }}
        className="count"
        title={`List them${pairs.length > 1 ? ", a repeat at a time" : ""}`}
        onClickCapture={({ currentTarget }) =>
          currentTarget.closest(".view")?.querySelector(".disagreement-list")?.scrollIntoView()
        }
      >
        {figures}
      </ViewLink>
    );
  };
  if (benchmarks.length === 1) {
    const grid = turned(grids, comparison);
    const from = grid.rows.findIndex(({ name }) => name === grids[COUNTS]?.columns[0].group);
    const wrap = (figures: ReactNode, row: number, side: number): ReactNode =>
      from >= 0 && side < 2 ? counted(figures, 0, 2 * (row - from) + side) : null;
    return <PaperTable label={`${first} against ${second}`} grid={grid} wrap={wrap} />;
  }
  return grids.map((grid, at) => (
    <div key={grid.caption} className="paper-part">
      <p className="follows-settings">{grid.caption}</p>
      <PaperTable label={grid.caption} grid={grid} wrap={at === COUNTS ? counted : undefined} ruled={at === 0} />
    </div>
  ));
}
