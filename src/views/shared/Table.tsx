import type { Key, ReactNode } from "react";
import { compareNames } from "../../basics/arrays";
import { usePart } from "../../state/context";
import { Pager, usePage } from "./Pager";
import "./Table.css";

export interface Column<Row> {
  header: ReactNode;
  cell(row: Row): ReactNode;
  numeric?: boolean;
  /** Makes the column sortable. Null sorts last in both directions. */
  sortBy?(row: Row): number | string | null;
}

interface Props<Row> {
  /** Also its key in the address. */
  label: string;
  rows: readonly Row[];
  rowKey(row: Row, index: number): Key;
  columns: Column<Row>[];
  pageSize?: number;
}

function sorted<Row>(rows: readonly Row[], by: Column<Row>["sortBy"], sign: number): readonly Row[] {
  if (!by) return rows;
  return rows.toSorted((left, right) => {
    const [a, b] = [by(left), by(right)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? compareNames(a, `${b}`) : Number(a > +b) - Number(a < +b));
  });
}

export function Table<Row>({ label, rows, rowKey, columns, pageSize = 50 }: Props<Row>) {
  // The column counts from 1, and is negative for a falling order.
  const [sort, setSort] = usePart("sort", label, 0);
  const page = usePage(label, rows.length, pageSize);
  const shown = sorted(rows, columns[Math.abs(sort) - 1]?.sortBy, Math.sign(sort)).slice(page.from, page.to);
  const placed = columns.map((column, position) => ({ ...column, position }));
  return (
    <div className="table">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div className="table-scroll scrolls" tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {placed.map(({ header, numeric, sortBy, position }) => {
                const sign = Math.abs(sort) === position + 1 ? Math.sign(sort) : 0;
                const order = sign === 0 ? undefined : sign > 0 ? "ascending" : "descending";
                const toggle = (): void => setSort((-sign || 1) * (position + 1));
                return (
                  <th key={position} scope="col" className={numeric ? "numeric" : undefined} aria-sort={order}>
                    {sortBy && typeof header === "string" ? (
                      <button type="button" className="plain sort" onClick={toggle}>
                        {header}
                      </button>
                    ) : (
                      <>
                        {header}
                        {sortBy && <button type="button" className="plain sort" aria-label="Sort" onClick={toggle} />}
                      </>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={rowKey(row, page.from + index)}>
                {placed.map(({ cell, numeric, position }) => (
                  <td key={position} className={numeric ? "numeric" : undefined}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager page={page} noun="Rows" />
    </div>
  );
}
