import { createContext, memo, type ReactNode, useContext, useMemo } from "react";
import { CartesianGrid, ComposedChart, DefaultZIndexes, XAxis, YAxis, ZIndexLayer } from "recharts";
import { type Domain, ticksOf } from "./axis";
import { DragArea } from "./DragArea";
import { fitText, textWidth } from "./fit-text";
import { useWidth } from "./use-width";

export interface PlotProps {
  title: string;
  x: { label: string; domain: Domain };
  y: { label: string; domain: Domain };
  height?: number;
  square?: boolean;
  /** Pixels left of the plot. With it the y axis has no numbers, and the markers label its rows. */
  rowLabels?: number;
  /** Recharts' lines and areas. The chart is drawn anew only when this or an axis changes. */
  drawing?: ReactNode;
  /** For a drawing that reaches past the axes. Otherwise a line along the edge keeps its full width. */
  clipped?: boolean;
  onDrag?(x: number): void;
  /** Markers, which may change with every frame. */
  children?: ReactNode;
}

const MARGIN = { top: 20, right: 16, bottom: 0, left: 0 };
const X_AXIS = 42;
const Y_AXIS = 62;
const TICK_SPACING = 66;
const LARGEST_SQUARE = 420;
export const PLOT_FRAME_HEIGHT = MARGIN.top + X_AXIS;

const LINES = { stroke: "var(--edge)", tick: { fill: "var(--muted)" }, tickSize: 4, interval: 0 };

const Markers = createContext<ReactNode>(null);
const MarkerLayer = () => <ZIndexLayer zIndex={DefaultZIndexes.label}>{useContext(Markers)}</ZIndexLayer>;

type FrameProps = Pick<PlotProps, "x" | "y" | "square" | "rowLabels" | "drawing" | "clipped"> & {
  width: number;
  height: number;
};

const Frame = memo(function Frame({ x, y, width, height, square, rowLabels, drawing, clipped }: FrameProps) {
  const left = rowLabels ?? Y_AXIS;
  const xTicks = ticksOf(x.domain, width - left - MARGIN.right, TICK_SPACING);
  const yTicks = rowLabels ? new Map() : ticksOf(y.domain, height - PLOT_FRAME_HEIGHT, square ? TICK_SPACING : 40);
  const [xValues, yValues] = [[...xTicks.keys()], [...yTicks.keys()]];
  const xLabel = fitText(x.label, width);
  const middle = { x: (left + width - MARGIN.right) / 2, y: (MARGIN.top + height - X_AXIS) / 2 };
  const numbers = { ...LINES, type: "number", allowDataOverflow: clipped } as const;
  // Recharts draws no axis for a chart without data.
  const anchor = [{ x: x.domain[0], y: y.domain[0] }];
  return (
    <ComposedChart width={width} height={height} margin={MARGIN} data={anchor} accessibilityLayer={false}>
      <CartesianGrid stroke="var(--grid)" horizontal={!rowLabels} syncWithTicks />
      <XAxis
        {...numbers}
        dataKey="x"
        domain={x.domain}
        height={X_AXIS}
        ticks={xValues}
        tickFormatter={(t) => xTicks.get(t) ?? ""}
      />
      <YAxis
        {...numbers}
        {...(rowLabels ? { tick: false, axisLine: false } : { ticks: yValues })}
        dataKey="y"
        domain={y.domain}
        width={left}
        tickFormatter={(tick) => yTicks.get(tick) ?? ""}
      />
      <g fill="var(--ink)" textAnchor="middle">
        <text x={Math.min(middle.x, width - textWidth(xLabel) / 2)} y={height - 5}>
          {xLabel}
        </text>
        <text transform={`translate(11 ${middle.y}) rotate(-90)`}>{fitText(y.label, height)}</text>
      </g>
      {drawing}
      <MarkerLayer />
    </ComposedChart>
  );
});

/** Two axes, what is drawn between them, and markers that move without the rest being drawn again. */
export function Plot({ title, x, y, height = 260, onDrag, children, ...frame }: PlotProps) {
  const [ref, room] = useWidth();
  const axesText = JSON.stringify({ x, y });
  const axes: Pick<PlotProps, "x" | "y"> = useMemo(() => JSON.parse(axesText), [axesText]);
  const side = Math.min((room || Infinity) - Y_AXIS - MARGIN.right, LARGEST_SQUARE - PLOT_FRAME_HEIGHT);
  const size = frame.square
    ? { width: side + Y_AXIS + MARGIN.right, height: side + PLOT_FRAME_HEIGHT }
    : { width: room, height };
  const markers = (
    <>
      {children}
      {onDrag && <DragArea onDrag={onDrag} />}
    </>
  );
  return (
    <div ref={ref} role="img" aria-label={title} className="plot" style={{ height: size.height }}>
      <Markers value={markers}>{room > 0 && <Frame {...frame} {...axes} {...size} />}</Markers>
    </div>
  );
}
