// What is drawn between a chart's axes.

import { createContext, memo, useContext } from "react";
import { Curve } from "recharts";
import type { Marker, Row, Series } from "../charts/chart";
import { DASHES, outlineOf } from "../charts/colors";
import { fitNames, fitText } from "../charts/fit-text";
import {
  type PlacedLabel,
  type Mark as PlacedMark,
  type Plot,
  placeLabels,
  placeMarker,
  placeSeries,
} from "../charts/geometry";
import { textWidth } from "./measure";
import { Mark } from "./Swatch";

/** From a chart's data to its pixels. */
export const Scales = createContext<Plot | null>(null);

export const useScales = (): Plot => useContext(Scales) as Plot;

const pathOf = (marks: PlacedMark[]): string =>
  marks.map(({ x, y, shape }) => `M${x.toFixed(1)} ${y.toFixed(1)}${outlineOf(shape)}`).join("");

export const SeriesPath = memo(function SeriesPath(series: Series) {
  const scales = useScales();
  const { draw, color, dashed, shape, thin, pale } = series;
  const { points, band, dots, arrows } = placeSeries(series, scales);
  const type = draw === "steps" || draw === "bars" ? "stepAfter" : "linear";
  return (
    <g fill={color} opacity={pale ? 0.4 : undefined}>
      {band && <Curve type={type} points={band.high} baseLine={band.low} fillOpacity={0.14} />}
      {draw === "bars" && <Curve type={type} points={points} baseLine={scales.bottom} fillOpacity={0.22} />}
      {draw === "dots" ? (
        <path d={pathOf(dots)} fillOpacity={0.65} stroke={shape === "cross" ? color : undefined} strokeWidth={1.5} />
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
      {arrows.length > 0 && <path className="off-chart" d={pathOf(arrows)} />}
    </g>
  );
});

function MarkerPath({ marker, scales, label }: { marker: Marker; scales: Plot; label: PlacedLabel | undefined }) {
  const { color = "var(--ink)", dashed } = marker;
  const placed = placeMarker(marker, scales);
  if (!placed) return null;
  if (placed.kind === "dot") return <Mark x={placed.x} y={placed.y} color={color} shape={placed.shape} />;
  const { from, to } = placed;
  const line = `M${from.x} ${from.y}L${to.x} ${to.y}`;
  if (placed.kind === "rule") {
    return (
      <g className="rule" stroke={color} strokeWidth={1.25} fill="none">
        <path d={line} strokeDasharray={dashed ? DASHES : undefined} opacity={placed.isOff ? 0.3 : 1} />
        {label && (
          <>
            <line x1={from.x} y1={from.y} x2={label.centre} y2={from.y - 9} strokeWidth={0.75} />
            <text x={label.centre} y={from.y - 12} fill={color} stroke="none" fontSize={11} textAnchor="middle">
              {label.text}
            </text>
          </>
        )}
      </g>
    );
  }
  if (placed.kind === "diagonal") return <path d={line} stroke="var(--edge)" strokeDasharray="1 3" />;
  const outline = `M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`;
  return <path d={outline} fill={marker.color ?? "var(--timer)"} opacity={0.12} />;
}

const LABEL_GAP = 8;

export function Markers({ markers }: { markers: Marker[] }) {
  const scales = useScales();
  const labels = placeLabels(markers, scales, (text) => textWidth(text) + LABEL_GAP, [0, scales.right + 2 * LABEL_GAP]);
  const placed = markers.map((marker, position) => ({ marker, position }));
  return placed.map(({ marker, position }) => (
    <MarkerPath key={position} marker={marker} scales={scales} label={labels.get(marker)} />
  ));
}

export function Rows({ rows, labelWidth }: { rows: Row[]; labelWidth: number }) {
  const scales = useScales();
  const names = fitNames(
    rows.map(({ label }) => label),
    (text) => textWidth(text) <= labelWidth,
  );
  const placed = rows.map((row, i) => ({ ...row, name: names[i], y: scales.y(-i) }));
  return placed.map(({ label, name, figure, strong, y }) => (
    <g key={y} fill="var(--ink)" fontWeight={strong ? 600 : undefined} textAnchor="end">
      <path d={`M${scales.left} ${y}H${scales.right}`} stroke="var(--grid)" />
      <text x={labelWidth + 2} y={y + 4}>
        <title>{label}</title>
        {fitText(name, labelWidth, textWidth)}
      </text>
      <text x={scales.left - 10} y={y + 4}>
        {figure}
      </text>
    </g>
  ));
}
