// What is drawn between a chart's axes.

import { createContext, memo, useContext } from "react";
import { Curve, usePlotArea } from "recharts";
import { pointsToDraw } from "../basics/arrays";
import { isSet, type Marker, type Row, type Series, type Values } from "./chart";
import { DASHES, OUTLINES } from "./colors";
import { arrowFor, spreadLabels } from "./layout";
import { fitNames, fitText, type Shortener, textWidth } from "./measure";
import { Mark } from "./Swatch";
import { type Scale, scaleOf } from "./scales";

export const Scales = createContext<{ x: Scale; y: Scale } | null>(null);

/** From data to pixels. What lies beyond an axis lands on its edge. Null before Recharts has laid the axes out. */
export function useScales() {
  const area = usePlotArea();
  const axes = useContext(Scales);
  if (!area || !axes) return null;
  const [left, right, top, bottom] = [area.x, area.x + area.width, area.y, area.y + area.height];
  const x = scaleOf(axes.x, [left, right]).clamp(true);
  const y = scaleOf(axes.y, [bottom, top]).clamp(true);
  return { x, y, xDomain: axes.x.domain, yDomain: axes.y.domain, left, right, top, bottom };
}

type Plot = NonNullable<ReturnType<typeof useScales>>;

export const drawnPoints = ({ y, draw }: Pick<Series, "y" | "draw">): number[] =>
  draw === "dots" || draw === "traces" ? Array.from(y, (_, i) => i) : pointsToDraw(y);

export const SeriesPath = memo(function SeriesPath(series: Series) {
  const scales = useScales();
  if (!scales) return null;
  const { x, y, low, high, draw, color, dashed, shape = "dot", thin, pale } = series;
  const isBeside = (i: number): boolean => arrowFor("x", x[i], scales.xDomain) !== null;
  // A line ends where it leaves the chart sideways, rather than run on along the edge.
  const kept = drawnPoints(series).filter(
    (i, at, all) => draw === "dots" || ![all[at - 1] ?? i, i, all[at + 1] ?? i].every(isBeside),
  );
  // Curves break at NaN.
  const pointsOf = (values: Values) =>
    kept.map((i) => ({
      x: scales.x(x[i] ?? Number.NaN) ?? Number.NaN,
      y: scales.y(values[i] ?? Number.NaN) ?? Number.NaN,
    }));
  const points = pointsOf(y);
  const arrows = kept
    .map((i) => arrowFor("y", y[i], scales.yDomain) ?? arrowFor("x", x[i], scales.xDomain))
    .map((arrow, at, all) => (draw === "traces" && all[at - 1] ? null : arrow));
  const marks = (shapeAt: (position: number) => keyof typeof OUTLINES | null): string =>
    points
      .map((point, position) => {
        const own = isSet(point.x + point.y) && shapeAt(position);
        return own ? `M${point.x.toFixed(1)} ${point.y.toFixed(1)}${OUTLINES[own]}` : "";
      })
      .join("");
  const type = draw === "steps" || draw === "bars" ? "stepAfter" : "linear";
  return (
    <g fill={color} opacity={pale ? 0.4 : undefined}>
      {low && high && <Curve type={type} points={pointsOf(high)} baseLine={pointsOf(low)} fillOpacity={0.14} />}
      {draw === "bars" && <Curve type={type} points={points} baseLine={scales.bottom} fillOpacity={0.22} />}
      {draw === "dots" ? (
        <path
          d={marks((position) => (arrows[position] ? null : shape))}
          fillOpacity={0.65}
          stroke={shape === "cross" ? color : undefined}
          strokeWidth={1.5}
        />
      ) : (
        <Curve
          type={type}
          points={points}
          fill="none"
          stroke={color}
          strokeWidth={thin ? 1 : dashed ? 1.5 : 2}
          strokeDasharray={dashed ? DASHES : undefined}
          // With round caps, a value between two gaps shows as a dot.
          strokeLinecap={dashed ? "butt" : "round"}
          strokeLinejoin="round"
        />
      )}
      {arrows.some(Boolean) && <path className="off-chart" d={marks((position) => arrows[position])} />}
    </g>
  );
});

const LABEL_GAP = 8;

/** The label's text and centre for each upright rule that has one. */
function placeLabels(markers: Marker[], { x, xDomain, right }: Plot): Map<Marker, { text: string; centre: number }> {
  const labels = markers.flatMap((marker) => {
    if (marker.kind !== "upright" || !marker.label || !isSet(marker.at)) return [];
    const arrow = arrowFor("x", marker.at, xDomain);
    const text = arrow === "left" ? `← ${marker.label}` : arrow ? `${marker.label} →` : marker.label;
    return [{ marker, text, at: x(marker.at), width: textWidth(text) + LABEL_GAP }];
  });
  const centres = spreadLabels(labels, [0, right + 2 * LABEL_GAP]);
  return new Map(labels.map(({ marker, text }, i) => [marker, { text, centre: centres[i] }]));
}

interface MarkerProps {
  marker: Marker;
  scales: Plot;
  label: { text: string; centre: number } | undefined;
}

function MarkerPath({ marker, scales, label }: MarkerProps) {
  const { x, y, xDomain, yDomain, left, right, top, bottom } = scales;
  const { color = "var(--ink)", dashed, shape } = marker;
  if (marker.kind === "dot") {
    if (!isSet(marker.x) || !isSet(marker.y)) return null;
    const arrow = arrowFor("x", marker.x, xDomain) ?? arrowFor("y", marker.y, yDomain);
    return <Mark x={x(marker.x)} y={y(marker.y)} color={color} shape={arrow ?? shape} />;
  }
  if (marker.kind === "span") {
    const outline = `M${x(marker.from)} ${top}H${x(marker.to)}V${bottom}H${x(marker.from)}z`;
    return <path d={outline} fill={marker.color ?? "var(--timer)"} opacity={0.12} />;
  }
  if (marker.kind === "diagonal") {
    const [from, to] = [Math.max(xDomain[0], yDomain[0]), Math.min(xDomain[1], yDomain[1])];
    return <path d={`M${x(from)} ${y(from)}L${x(to)} ${y(to)}`} stroke="var(--edge)" strokeDasharray="1 3" />;
  }
  const { kind, at } = marker;
  if (!isSet(at)) return null;
  const isOff = kind === "upright" ? arrowFor("x", at, xDomain) : arrowFor("y", at, yDomain);
  return (
    <g className="rule" stroke={color} strokeWidth={1.25} fill="none">
      <path
        d={kind === "upright" ? `M${x(at)} ${top}V${bottom}` : `M${left} ${y(at)}H${right}`}
        strokeDasharray={dashed ? DASHES : undefined}
        opacity={isOff ? 0.3 : 1}
      />
      {label && (
        <>
          <line x1={x(at)} y1={top} x2={label.centre} y2={top - 9} strokeWidth={0.75} />
          <text x={label.centre} y={top - 12} fill={color} stroke="none" fontSize={11} textAnchor="middle">
            {label.text}
          </text>
        </>
      )}
    </g>
  );
}

export function Markers({ markers }: { markers: Marker[] }) {
  const scales = useScales();
  if (!scales) return null;
  const labels = placeLabels(markers, scales);
  const placed = markers.map((marker, position) => ({ marker, position }));
  return placed.map(({ marker, position }) => (
    <MarkerPath key={position} marker={marker} scales={scales} label={labels.get(marker)} />
  ));
}

export function Rows({ rows, labelWidth, shortener }: { rows: Row[]; labelWidth: number; shortener: Shortener }) {
  const scales = useScales();
  if (!scales) return null;
  const names = fitNames(
    rows.map(({ label }) => label),
    shortener,
    (text) => textWidth(text) <= labelWidth,
  );
  const placed = rows.map((row, i) => ({ ...row, name: names[i], y: scales.y(-i) }));
  return placed.map(({ label, name, figure, strong, y }) => (
    <g key={y} fill="var(--ink)" fontWeight={strong ? 600 : undefined} textAnchor="end">
      <path d={`M${scales.left} ${y}H${scales.right}`} stroke="var(--grid)" />
      <text x={labelWidth + 2} y={y + 4}>
        <title>{label}</title>
        {fitText(name, labelWidth)}
      </text>
      <text x={scales.left - 10} y={y + 4}>
        {figure}
      </text>
    </g>
  ));
}
