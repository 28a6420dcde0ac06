import type { ReactNode } from "react";
import type { Grid, GridCell } from "../../study/table-types";
import "./PaperTable.css";

interface Props {
  label: string;
  grid: Omit<Grid, "caption">;
  /** By default, the row's name as it is. */
  name?(row: number): ReactNode;
  /** Wraps a cell's figures, as in a link. */
  wrap?(figures: ReactNode, row: number, column: number): ReactNode;
  /** Sets the last row off by a rule. */
  ruled?: boolean;
}

function Figures({ cell: { text, bold, interval } }: { cell: GridCell }) {
  return (
    <>
      {bold ? <b>{text}</b> : <span>{text}</span>} {interval && <small>({interval})</small>}
    </>
  );
}

/** A grid of worded cells, ruled as in print. */
export function PaperTable({ label, grid: { corner, columns, rows }, name, wrap, ruled }: Props) {
  const placed = columns.map((column, at) => ({
    ...column,
    at,
    starts: !column.heading || column.group !== columns[at - 1]?.group,
  }));
  const starts = placed.filter((column) => column.starts);
  const depth = columns.some(({ heading }) => heading) ? 2 : 1;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="paper-table scrolls follows-settings" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col" rowSpan={depth}>
              {corner}
            </th>
            {starts.map(({ group, heading, at }, i) => (
              <th
                key={at}
                scope="col"
                className={heading ? "group" : undefined}
                colSpan={(starts[i + 1]?.at ?? columns.length) - at}
                rowSpan={heading ? 1 : depth}
              >
                <bdi>{group}</bdi>
              </th>
            ))}
          </tr>
          {depth > 1 && (
            <tr className="headings">
              {placed
                .filter(({ heading }) => heading)
                .map(({ heading, at }) => (
                  <th key={at} scope="col">
                    <bdi>{heading}</bdi>
                  </th>
                ))}
            </tr>
          )}
        </thead>
        <tbody>
          {rows
            .map((row, r) => ({ ...row, r }))
            .map(({ name: text, cells, r }) => (
              <tr key={r} className={ruled && r === rows.length - 1 ? "ruled" : undefined}>
                <th scope="row">{name?.(r) ?? <bdi>{text}</bdi>}</th>
                {placed.map(({ at }) => {
                  const figures = <Figures cell={cells[at]} />;
                  return <td key={at}>{wrap?.(figures, r, at) ?? <span>{figures}</span>}</td>;
                })}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
