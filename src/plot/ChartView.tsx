import { createContext, memo, type ReactNode, useContext, useMemo } from "react";
import {
  CartesianGrid,
  ComposedChart,
  XAxis,
  type XAxisTickContentProps,
  YAxis,
  type YAxisTickContentProps,
} from "recharts";
import type { Chart, Domain, Row } from "../charts/chart";
import { fitText } from "../charts/fit-text";
import { plotOf } from "../charts/geometry";
import type { Layout } from "../charts/layout";
import { type Scale, scaleOf, ticksApart, ticksOf } from "../charts/scales";
import { Markers, Rows, Scales, SeriesPath } from "./drawing";
import { textWidth, useWidth } from "./measure";
import { DragArea, Readout } from "./pointer";
import { heightOf, Stills } from "./Stills";
import "./ChartView.css";

/** The top margin holds the labels of upright rules. */
const MARGIN = { top: 24, right: 20, bottom: 0, left: 0 };
const X_AXIS = 42;
const Y_AXIS = 62;
const TICK_SPACING = 66;
const USUAL_HEIGHT = 200;
const LARGEST_SQUARE = 358;
const ROW_FIGURE_WIDTH = 58;

/** Any other index makes Recharts move the part into a layer, and render the chart once more for that. */
const IN_ORDER = 0;

const AXIS = {
  type: "number",
  stroke: "var(--edge)",
  tickSize: 4,
  interval: 0,
  niceTicks: "none",
  zIndex: IN_ORDER,
} as const;

/** The drawing reaches Recharts by context, so that it can change at every frame with no new layout of the axes. */
const Drawing = createContext<ReactNode>(null);
const DrawingLayer = () => useContext(Drawing);

interface Frame {
  x: Scale & { label: string };
  /** With no label, the axis is left out. */
  y: Scale & { label: string | null };
  left: number;
  top: number;
  width: number;
  height: number;
  ySpacing: number;
}

/** Recharts gets each axis from 0 to 1, so that only one scale decides where a value lies. */
const UNIT: Domain = [0, 1];

function placed(scale: Scale, ticks: Map<number, string>): Map<number, string> {
  const place = scaleOf(scale, UNIT).clamp(true);
  return new Map([...ticks].map(([tick, label]) => [place(tick), label]));
}

/** Recharts' own label measures its words in the document, which lays the page out again for each one. */
const tickOf =
  (labels: Map<number, string>, dy: string) =>
  ({ x, y, textAnchor, payload }: XAxisTickContentProps | YAxisTickContentProps) => (
    <text {...{ x, y, dy, textAnchor }} fill="var(--muted)">
      {labels.get(payload.value)}
    </text>
  );

const Axes = memo(function Axes({ x, y, left, top, width, height, ySpacing }: Frame) {
  const xTicks = placed(
    x,
    ticksApart(x, width - left - MARGIN.right, TICK_SPACING, (label) => textWidth(label) + 8),
  );
  const yTicks = placed(y, ticksOf(y, height - top - X_AXIS, ySpacing));
  const xLabel = fitText(x.label, width, textWidth);
  const middle = { x: (left + width - MARGIN.right) / 2, y: (top + height - X_AXIS) / 2 };
  // Recharts draws no axis for a chart without data.
  const anchor = [{ x: 0, y: 0 }];
  return (
    <ComposedChart width={width} height={height} margin={{ ...MARGIN, top }} data={anchor} accessibilityLayer={false}>
      <CartesianGrid stroke="var(--grid)" horizontal={y.label !== null} syncWithTicks zIndex={IN_ORDER} />
      <XAxis
        {...AXIS}
        dataKey="x"
        domain={UNIT}
        height={X_AXIS}
        ticks={[...xTicks.keys()]}
        tick={tickOf(xTicks, "0.71em")}
      />
      <YAxis
        {...AXIS}
        {...(y.label === null
          ? { tick: false, axisLine: false }
          : { ticks: [...yTicks.keys()], tick: tickOf(yTicks, "0.355em") })}
        dataKey="y"
        domain={UNIT}
        width={left}
      />
      <g fill="var(--ink)" textAnchor="middle">
        <text x={Math.min(middle.x, width - textWidth(xLabel) / 2)} y={height - 5}>
          {xLabel}
        </text>
        <text transform={`translate(11 ${middle.y}) rotate(-90)`}>{fitText(y.label ?? "", height, textWidth)}</text>
      </g>
      <DrawingLayer />
    </ComposedChart>
  );
});

/** The names get what they need, up to about half of the chart. */
function labelWidthOf(rows: Row[], room: number): number {
  const widest = rows.reduce((most, { label }) => Math.max(most, textWidth(label)), 0);
  return Math.ceil(Math.min(widest, Math.max(0, room * 0.55 - ROW_FIGURE_WIDTH)));
}

function frameOf({ x, y, strip, height = USUAL_HEIGHT }: Chart, layout: Layout, room: number): Frame {
  const left = !Array.isArray(y) ? Y_AXIS : y.length > 0 ? labelWidthOf(y, room) + ROW_FIGURE_WIDTH : MARGIN.right;
  const side = Math.min((room || Infinity) - left - MARGIN.right, LARGEST_SQUARE);
  const top = MARGIN.top + (strip ? heightOf(strip, room - left - MARGIN.right) : 0);
  return {
    x: { label: x.label, domain: layout.x, whole: x.whole, knee: x.knee },
    y: Array.isArray(y)
      ? { label: null, domain: layout.y }
      : { label: y.label, domain: layout.y, whole: y.whole, knee: y.knee },
    left,
    top,
    width: height === "square" ? left + side + MARGIN.right : room,
    height: top + (height === "square" ? side : height) + X_AXIS,
    ySpacing: height === "square" ? TICK_SPACING : 40,
  };
}

interface Props {
  chart: Chart;
  layout: Layout;
  /** Takes the x under a pressed pointer. */
  onDrag?(x: number): void;
  /** Drawn over the data, with the chart's scales. */
  overlay?: ReactNode;
}

/** Draws any chart. A series is drawn anew only when its arrays are new, so markers can follow a slider. */
export function ChartView({ chart, layout, onDrag, overlay }: Props) {
  const [ref, room] = useWidth();
  const frameText = JSON.stringify(frameOf(chart, layout, room));
  const frame: Frame = useMemo(() => JSON.parse(frameText), [frameText]);
  const scales = useMemo(() => {
    const { left, top, width, height } = frame;
    return plotOf(frame, { left, top, right: width - MARGIN.right, bottom: height - X_AXIS });
  }, [frame]);
  const { series, markers = [], y } = chart;
  const paths = series.map((one, position) => ({ one, position })).reverse();
  const drawn = (traces: boolean): ReactNode =>
    paths.map(({ one, position }) => (one.draw === "traces") === traces && <SeriesPath key={position} {...one} />);
  const drawing = (
    <>
      {Array.isArray(y) && <Rows rows={y} labelWidth={frame.left - ROW_FIGURE_WIDTH} />}
      {series.some(({ draw }) => draw === "traces") && <g className="traces">{drawn(true)}</g>}
      <Markers markers={markers.filter(({ kind }) => kind !== "dot")} />
      {drawn(false)}
      <Markers markers={markers.filter(({ kind }) => kind === "dot")} />
      {!Array.isArray(y) && <Readout series={series} />}
      {chart.strip && <Stills strip={chart.strip} />}
      {overlay}
      {onDrag && <DragArea onDrag={onDrag} />}
    </>
  );
  return (
    <div ref={ref} role="img" aria-label={chart.title} className="plot" style={{ height: frame.height }}>
      <Scales value={scales}>
        <Drawing value={drawing}>{room > 0 && <Axes {...frame} />}</Drawing>
      </Scales>
    </div>
  );
}
