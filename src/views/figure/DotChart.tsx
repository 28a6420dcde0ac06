import { domainOf } from "../../charts/axis";
import type { Style } from "../../charts/colors";
import { fitText, textWidth } from "../../charts/fit-text";
import { Mark } from "../../charts/Mark";
import { PLOT_FRAME_HEIGHT, Plot } from "../../charts/Plot";
import { useScales } from "../../charts/use-scales";
import { useWidth } from "../../charts/use-width";
import { formatFigure, formatInterval } from "../../report/format";
import { Figure } from "./Figure";
import type { ChartProps } from "./LineChart";

export interface DotRow extends Style {
  label: string;
  value: number | null;
  interval?: [number, number] | null;
  /** Sets the row off, as the selected one. */
  strong?: boolean;
}

interface Props extends ChartProps {
  rows: DotRow[];
  /** Three decimals by default. */
  format?(value: number | null): string;
}

const ROW_HEIGHT = 26;
const VALUE_WIDTH = 56;

function Rows({
  rows,
  labelWidth,
  format,
}: {
  rows: DotRow[];
  labelWidth: number;
  format(value: number | null): string;
}) {
  const scales = useScales();
  if (!scales) return null;
  const { x, left, right } = scales;
  const placed = rows.map((row, i) => ({ ...row, y: scales.y(rows.length - i - 0.5) }));
  return placed.map(({ label, value, interval, color, dashed, shape, strong, y }) => (
    <g key={y} fill="var(--ink)" fontWeight={strong ? 600 : undefined} textAnchor="end">
      <path d={`M${left} ${y}H${right}`} stroke="var(--grid)" />
      <text x={left - VALUE_WIDTH} y={y + 4}>
        <title>{label}</title>
        {fitText(label, labelWidth)}
      </text>
      <text x={left - 10} y={y + 4}>
        {format(value)}
      </text>
      {interval && (
        <path
          d={`M${x(interval[0])} ${y}H${x(interval[1])}`}
          stroke={color}
          strokeWidth={2}
          strokeDasharray={dashed ? "4 2" : undefined}
        />
      )}
      {value !== null && <Mark x={x(value)} y={y} color={color} shape={shape} />}
    </g>
  ));
}

/** A row for each estimate: its name, its value, and a dot with its interval. */
export function DotChart({ title, caption, x, legend, rows, format = formatFigure, children, ...plot }: Props) {
  const [ref, width] = useWidth();
  const widest = rows.reduce((most, { label }) => Math.max(most, textWidth(label)), 0);
  const labelWidth = Math.ceil(Math.min(widest, Math.max(0, width * 0.55 - VALUE_WIDTH)));
  const domain = domainOf(x, [rows.flatMap(({ value, interval }) => [value, ...(interval ?? [])])]);
  const table = () => ({
    columns: ["Name", x.label, "95% interval"],
    rows: rows.map(({ label, value, interval }) => [label, format(value), formatInterval(interval ?? null, format)]),
  });
  return (
    <Figure title={title} caption={caption} legend={legend} table={table}>
      <div ref={ref}>
        <Plot
          height={PLOT_FRAME_HEIGHT + ROW_HEIGHT * Math.max(1, rows.length)}
          {...plot}
          title={title}
          x={{ ...x, domain }}
          y={{ label: "", domain: [0, Math.max(1, rows.length)] }}
          rowLabels={labelWidth + VALUE_WIDTH + 2}
        >
          {children}
          <Rows rows={rows} labelWidth={labelWidth} format={format} />
        </Plot>
      </div>
    </Figure>
  );
}
