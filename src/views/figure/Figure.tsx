import { type ReactNode, useRef } from "react";
import { ChartView } from "../../charts/ChartView";
import { type Chart, type ChartTable, type LegendItem, tabulate } from "../../charts/chart";
import { layOut } from "../../charts/layout";
import { Swatch } from "../../charts/Swatch";
import { formatNumber } from "../../report/format";
import { usePart, useStore, useWorkspace } from "../../state/context";
import { download } from "../shared/download";
import { Table } from "../shared/Table";
import { nameShortener } from "../shared/text";
import "./Figure.css";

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
  /** Holds one `<svg>`, which the downloads are made from. */
  children: ReactNode;
}

/** A drawing's title, legend and caption, its numbers as a table, and its downloads. */
export function FigureFrame({ title, name = title, caption, legend, table, children }: FrameProps) {
  const { ask, attempt } = useWorkspace();
  const credits = useStore(({ run }) => (run ? "provenance" : "studyProvenance"));
  const body = useRef<HTMLDivElement>(null);
  const [tabled, setTabled] = usePart("open", name, 0);
  const save = (format: "svg" | "png") => () =>
    attempt(async () => {
      const [{ figureFile }, provenance] = await Promise.all([import("../../charts/figure-file"), ask(credits)]);
      const file = body.current && (await figureFile(body.current, format, { title, legend, provenance }));
      if (file) download(file.name, file);
    });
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

interface Props {
  chart: Chart;
  name?: string;
  onDrag?(x: number): void;
  overlay?: ReactNode;
}

/** A chart in its frame. */
export function Figure({ chart, name, onDrag, overlay }: Props) {
  const layout = layOut(chart);
  return (
    <FigureFrame
      title={chart.title}
      name={name}
      caption={chart.caption}
      legend={layout.legend}
      table={() => tabulate(chart)}
    >
      <ChartView chart={chart} layout={layout} shortener={nameShortener} onDrag={onDrag} overlay={overlay} />
    </FigureFrame>
  );
}
