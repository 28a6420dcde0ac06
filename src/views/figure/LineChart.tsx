import { type ReactNode, useMemo } from "react";
import { Area, DefaultZIndexes, Line } from "recharts";
import { type Axis, clamp, type Domain, domainOf, overflows } from "../../charts/axis";
import { DASHES, type LegendItem, type Style } from "../../charts/colors";
import { Plot } from "../../charts/Plot";
import { Readout, type ReadoutPoint } from "../../charts/Readout";
import { thin, type Values } from "../../charts/thin";
import { useStable } from "../../charts/use-stable";
import { Figure, type FigureTable } from "./Figure";

export interface LineSeries extends Style {
  name: string;
  /** Each value holds until the next x. */
  step?: boolean;
  /** Thin, for context. */
  faint?: boolean;
  x: Values;
  /** NaN or null is a gap; an infinity is drawn at the edge. */
  y: Values;
  /** A band around the line. */
  low?: Values;
  high?: Values;
}

export interface ChartProps {
  name?: string;
  title: string;
  caption?: ReactNode;
  x: Axis;
  height?: number;
  /** Items besides those of the data, such as the markers'. */
  legend?: LegendItem[];
  onDrag?(x: number): void;
  children?: ReactNode;
}

const STILL = { isAnimationActive: false, dot: false, activeDot: false } as const;

function drawable(value: number | null | undefined, domain: Domain): number | null {
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  return Number.isFinite(value) ? value : clamp(value, domain);
}

interface Vertex {
  x: number | null;
  y: number | null;
  band: (number | null)[] | null;
}

function verticesOf({ x, y, low, high }: LineSeries, xs: Domain, ys: Domain): Vertex[] {
  return thin(y).map((i) => {
    const band = [drawable(low?.[i], ys), drawable(high?.[i], ys)];
    return { x: drawable(x[i], xs), y: drawable(y[i], ys), band: band.includes(null) ? null : band };
  });
}

/** With their true values, which a vertex at the edge may lack. */
export function readoutsOf({ name, color, x, y }: LineSeries): ReadoutPoint[] {
  return thin(y)
    .map((i) => ({ name, color, x: x[i] ?? Number.NaN, y: y[i] ?? Number.NaN }))
    .filter((point) => !Number.isNaN(point.x) && !Number.isNaN(point.y));
}

function draw({ low, color, dashed, step, faint }: LineSeries, data: Vertex[], key: number) {
  const shared = { ...STILL, data, type: step ? "stepAfter" : "linear" } as const;
  const isAlone = (i: number): boolean => data[i].y !== null && (data[i - 1]?.y ?? data[i + 1]?.y ?? null) === null;
  // A value between two gaps has no line to show it.
  const dot = data.some((_, i) => isAlone(i)) && { r: 1.5, fill: color, strokeWidth: 0 };
  const stroke = {
    stroke: color,
    strokeWidth: faint ? 1 : dashed ? 1.5 : 2,
    strokeDasharray: dashed ? DASHES : undefined,
  };
  return [
    low && <Area key={`band ${key}`} {...shared} dataKey="band" stroke="none" fill={color} fillOpacity={0.14} />,
    <Line
      key={key}
      {...shared}
      {...stroke}
      dataKey="y"
      dot={dot}
      strokeLinejoin="round"
      zIndex={DefaultZIndexes.axis + 1}
    />,
  ];
}

export function tabulate(series: LineSeries[], xLabel: string, yLabel: string): FigureTable {
  const banded = series.some(({ low }) => low);
  return {
    columns: ["Series", xLabel, yLabel, ...(banded ? ["Low", "High"] : [])],
    rows: series.flatMap(({ name, x, y, low, high }) =>
      Array.from(x, (at, i) => [name, at, y[i], low?.[i], high?.[i]]),
    ),
  };
}

export function LineChart(props: ChartProps & { series: LineSeries[]; y: Axis; square?: boolean }) {
  const { title, name, caption, x, y, legend = [], series: given, children, ...plot } = props;
  const series = useStable(given);
  const fixed = JSON.stringify([x.domain, y.domain]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `fixed` stands for the axes
  const { xs, ys, readouts, ...drawn } = useMemo(() => {
    const [across, up] = [series.map((one) => one.x), series.flatMap((one) => [one.y, one.low, one.high])];
    const [xs, ys] = [domainOf(x, across), domainOf(y, up)];
    const clipped = overflows(across, xs) || overflows(up, ys);
    return {
      xs,
      ys,
      clipped,
      drawing: series.flatMap((one, key) => draw(one, verticesOf(one, xs, ys), key)),
      readouts: series.flatMap(readoutsOf),
    };
  }, [series, fixed]);
  const items = series.map(({ name, color, dashed }) => ({ label: name, color, dashed }));
  return (
    <Figure
      name={name}
      title={title}
      caption={caption}
      legend={[...items, ...legend]}
      table={() => tabulate(series, x.label, y.label)}
    >
      <Plot {...plot} title={title} x={{ ...x, domain: xs }} y={{ ...y, domain: ys }} {...drawn}>
        {children}
        <Readout points={readouts} />
      </Plot>
    </Figure>
  );
}
