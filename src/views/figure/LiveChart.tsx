import { memo, useMemo } from "react";
import type { Domain } from "../../charts/axis";
import { DASHES, type Style } from "../../charts/colors";
import { Plot } from "../../charts/Plot";
import { Readout } from "../../charts/Readout";
import type { Values } from "../../charts/thin";
import { useScales } from "../../charts/use-scales";
import { Figure, type FigureTable } from "./Figure";
import { type ChartProps, readoutsOf, tabulate } from "./LineChart";

export interface Trace extends Style {
  name: string;
  /** At most a few thousand points, in drawing order. A y of NaN or null is a gap. */
  x: ArrayLike<number>;
  y: Values;
  /** Each value holds until the next x. */
  step?: boolean;
  /** A dot for each point, in place of a line. */
  dots?: boolean;
  /** Thin and pale, for context, and left out of the legend. */
  faint?: boolean;
  /** A band around the line. */
  low?: ArrayLike<number>;
  high?: ArrayLike<number>;
}

type Scales = NonNullable<ReturnType<typeof useScales>>;

function outline(scales: Scales, { x, y, step, dots }: Pick<Trace, "x" | "y" | "step" | "dots">): string {
  let [path, joined] = ["", false];
  for (let i = 0; i < x.length; i++) {
    const value = y[i] ?? Number.NaN;
    if (!Number.isNaN(value)) {
      const [left, top] = [scales.x(x[i]).toFixed(1), scales.y(value).toFixed(1)];
      // With round caps, a stroke of no length is a dot.
      path += dots || !joined ? `M${left} ${top}h0` : step ? `H${left}V${top}` : `L${left} ${top}`;
    }
    joined = !Number.isNaN(value);
  }
  return path;
}

function bandOutline(scales: Scales, x: ArrayLike<number>, low: ArrayLike<number>, high: ArrayLike<number>): string {
  const there = (values: ArrayLike<number>): number[] => Array.from(values);
  return outline(scales, { x: [...there(x), ...there(x).reverse()], y: [...there(low), ...there(high).reverse()] });
}

const Path = memo(function Path({ trace }: { trace: Trace }) {
  const scales = useScales();
  if (!scales) return null;
  const { x, low, high, color, dashed, dots, faint } = trace;
  return (
    <>
      {low && high && <path d={bandOutline(scales, x, low, high)} fill={color} fillOpacity={0.14} />}
      <path
        d={outline(scales, trace)}
        fill="none"
        stroke={color}
        strokeWidth={dots ? 6 : faint ? 1 : dashed ? 1.5 : 2}
        strokeOpacity={faint ? 0.4 : dots ? 0.65 : 1}
        strokeDasharray={dashed ? DASHES : undefined}
        strokeLinecap={dashed ? "butt" : "round"}
        strokeLinejoin="round"
      />
    </>
  );
});

interface Props extends ChartProps {
  traces: Trace[];
  x: { label: string; domain: Domain };
  y: { label: string; domain: Domain };
  square?: boolean;
  /** In place of the traces' points. */
  table?(): FigureTable;
}

/** Lines that follow a slider. Between fixed axes they are plain paths, which cost a fraction of a chart's layout. */
export function LiveChart({ title, name, caption, legend = [], traces, table, children, ...plot }: Props) {
  const items = traces
    .filter(({ faint }) => !faint)
    .map(({ name, color, dashed, shape }) => ({
      label: name,
      color,
      dashed,
      shape,
    }));
  const points = (): FigureTable => tabulate(traces, plot.x.label, plot.y.label);
  const readouts = useMemo(() => traces.flatMap(readoutsOf), [traces]);
  const layers = traces.map((trace, position) => ({ trace, position }));
  return (
    <Figure name={name} title={title} caption={caption} legend={[...items, ...legend]} table={table ?? points}>
      <Plot {...plot} title={title}>
        {layers.reverse().map(({ trace, position }) => (
          <Path key={position} trace={trace} />
        ))}
        {children}
        <Readout points={readouts} />
      </Plot>
    </Figure>
  );
}
