import { type ReactNode, useRef } from "react";
import type { LegendItem } from "../../charts/colors";
import { Legend } from "../../charts/Legend";
import { formatNumber } from "../../report/format";
import { usePart, useWorkspace } from "../../state/context";
import { Table } from "../shared/Table";
import { saveFigure } from "./save-figure";
import "./Figure.css";

export type Cell = string | number | null | undefined;

export interface FigureTable {
  columns: string[];
  rows: Cell[][];
}

export interface FigureProps {
  title: string;
  /** Its key in the address, where the title changes with what is shown. */
  name?: string;
  caption?: ReactNode;
  legend?: LegendItem[];
  /** Called only while the table is shown. */
  table(): FigureTable;
  /** Holds one `<svg>`, which the downloads are made from. */
  children: ReactNode;
}

const textOf = (cell: Cell): string =>
  typeof cell === "string" ? cell : cell === undefined || Number.isNaN(cell) ? "" : formatNumber(cell);

function Numbers({ title, table: { columns, rows } }: { title: string; table: FigureTable }) {
  const cells = columns.map((header, at) => ({
    header,
    cell: (row: Cell[]) => textOf(row[at]),
    numeric: !/\p{L}{4}/u.test(`${rows[0]?.[at] ?? ""}`) && (at > 0 || typeof rows[0]?.[at] !== "string"),
  }));
  return <Table label={title} rows={rows} rowKey={(_, index) => index} columns={cells} />;
}

/** The frame of every chart: its title, legend and caption, its numbers as a table, and its downloads. */
export function Figure({ title, name = title, caption, legend = [], table, children }: FigureProps) {
  const { ask, attempt } = useWorkspace();
  const body = useRef<HTMLDivElement>(null);
  const [tabled, setTabled] = usePart("open", name, 0);
  const save = (format: "svg" | "png") => () =>
    attempt(() => saveFigure(body.current, format, title, legend, ask("provenance")));
  return (
    <figure className="figure card" aria-label={title}>
      <div className="figure-head">
        <strong>{title}</strong>
        <span className="figure-tools">
          <button type="button" className="quiet" aria-pressed={tabled > 0} onClick={() => setTabled(Number(!tabled))}>
            Table
          </button>
          <button type="button" className="quiet" title="Download as SVG" onClick={save("svg")}>
            SVG
          </button>
          <button type="button" className="quiet" title="Download as PNG" onClick={save("png")}>
            PNG
          </button>
        </span>
      </div>
      <Legend items={legend} />
      <div className="figure-body" ref={body}>
        {children}
      </div>
      {tabled > 0 && <Numbers title={name} table={table()} />}
      {caption && <figcaption className="muted">{caption}</figcaption>}
    </figure>
  );
}
