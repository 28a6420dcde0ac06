import { type ReactNode, useState } from "react";
import { type Chart, type ChartTable, type LegendItem, tabulate } from "../../charts/chart";
import { layOut } from "../../charts/layout";
import { ChartView } from "../../plot/ChartView";
import { Swatch } from "../../plot/Swatch";
import { formatNumber } from "../../report/format";
import { usePart, useWorkspace } from "../../state/context";
import { lazy } from "../shared/lazy";
import { Table } from "../shared/Table";
import type { SavedAs } from "./save";
import { type Saves, useDescribe } from "./use-saves";
import { useInches, WidthField } from "./WidthField";
import "./Figure.css";

const Caption = lazy(async () => (await import("./Caption")).Caption);

type Cells = ChartTable["rows"][number];

const textOf = (cell: Cells[number]): string =>
  typeof cell === "string" ? cell : cell === undefined || Number.isNaN(cell) ? "" : formatNumber(cell);

function Numbers({ title, table: { columns, rows } }: { title: string; table: ChartTable }) {
  const cells = columns.map((header, at) => ({
    header,
    cell: (row: Cells) => textOf(row[at]),
    // Only a first column holds names.
    numeric: at > 0 || typeof rows[0]?.[0] !== "string",
  }));
  return <Table label={title} rows={rows} rowKey={(_, index) => index} columns={cells} />;
}

function Legend({ items }: { items: LegendItem[] }) {
  if (items.length === 0) return null;
  return (
    <ul className="legend" aria-label="Legend">
      {items.map(({ label, ...style }) => (
        <li key={`${label} ${style.color} ${style.shape}`} className="swatched">
          <Swatch {...style} />
          <bdi>{label}</bdi>
        </li>
      ))}
    </ul>
  );
}

interface FrameProps {
  title: string;
  /** Its key in the address, where the title changes with what is shown. */
  name?: string;
  caption?: string;
  legend: LegendItem[];
  /** Called only while the table is shown. */
  table(): ChartTable;
  saves: Saves;
  /** Where the drawing is one chart. */
  chart?: Chart;
  children: ReactNode;
}

/** A drawing's title, legend and caption, its numbers as a table, and its files for a paper. */
export function FigureFrame({ title, name = title, caption, legend, table, saves, chart, children }: FrameProps) {
  const { attempt } = useWorkspace();
  const describe = useDescribe(saves, chart);
  const [tabled, setTabled] = usePart("open", name, 0);
  const [isSaving, setSaving] = useState(false);
  const [remark, setRemark] = useState<string | null>(null);
  const save = (ending: SavedAs, className?: string): ReactNode => {
    const label = ending.toUpperCase();
    const write = async (): Promise<void> => {
      // A figure does not hold its caption, so that is shown with it.
      setSaving(true);
      const [{ saveFigure }, sheets] = await Promise.all([import("./save"), describe()]);
      setRemark(await saveFigure(sheets, ending, useInches.getState().inches));
    };
    return (
      <button type="button" className={className} title={`Download as ${label}`} onClick={() => attempt(write)}>
        {label}
      </button>
    );
  };
  return (
    <figure className="figure card" aria-label={title}>
      <div className="figure-head">
        <strong>{title}</strong>
        <span className="figure-tools">
          <button type="button" className="quiet" aria-pressed={tabled > 0} onClick={() => setTabled(Number(!tabled))}>
            Table
          </button>
          {save("pdf", "quiet")}
          {save("svg", "quiet")}
          <button type="button" className="quiet" aria-expanded={isSaving} onClick={() => setSaving(!isSaving)}>
            More
          </button>
        </span>
      </div>
      <Legend items={legend} />
      <div className="figure-body">{children}</div>
      {tabled > 0 && <Numbers title={name} table={table()} />}
      {isSaving && (
        <div className="figure-saving stack screen-only">
          <div className="row">
            {save("png")}
            {save("csv")}
            <WidthField />
          </div>
          {remark && <p role="status">{remark}</p>}
          <Caption describe={describe} of={JSON.stringify(saves)} />
        </div>
      )}
      {caption && <figcaption className="muted">{caption}</figcaption>}
    </figure>
  );
}

export interface FigureProps {
  chart: Chart;
  saves: Saves;
  name?: string;
  onDrag?(x: number): void;
  overlay?: ReactNode;
}

/** A chart in its frame. */
export function Figure({ chart, saves, name, onDrag, overlay }: FigureProps) {
  const layout = layOut(chart);
  const { title, caption } = chart;
  return (
    <FigureFrame {...{ title, name, caption, saves, chart }} legend={layout.legend} table={() => tabulate(chart)}>
      <ChartView chart={chart} layout={layout} onDrag={onDrag} overlay={overlay} />
    </FigureFrame>
  );
}
