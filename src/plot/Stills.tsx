import type { Strip } from "../charts/chart";
import { fitText } from "../charts/fit-text";
import { useScales } from "./drawing";
import { textWidth } from "./measure";

const GAP = 3;
const TOP = 6;
const CAPTIONS = 30;

function sizeOf({ stills, aspects }: Strip, room: number): { width: number; heights: number[] } {
  const width = (room - GAP * (stills.length - 1)) / stills.length;
  return { width, heights: aspects.map((aspect) => width / aspect) };
}

/** What a strip needs above a plot of that width. */
export const heightOf = (strip: Strip, room: number): number =>
  Math.ceil(sizeOf(strip, Math.max(0, room)).heights.reduce((total, height) => total + height + GAP, TOP + CAPTIONS));

/** Frames over the plot, a row for each camera. A mark on the plot's upper edge shows each one's time. */
export function Stills({ strip }: { strip: Strip }) {
  const scales = useScales();
  const { width, heights } = sizeOf(strip, scales.right - scales.left);
  const topOf = (row: number): number => TOP + heights.slice(0, row).reduce((total, height) => total + height + GAP, 0);
  const bottom = topOf(heights.length) - GAP;
  return strip.stills.map(({ at, time, event, color, images }, column) => {
    const x = scales.left + column * (width + GAP);
    const rows = images.map((href, row) => ({ href, y: topOf(row), height: heights[row] }));
    return (
      <g key={at} fill={color ?? "var(--muted)"} fontSize={11} textAnchor="middle">
        {rows.map(
          ({ href, y, height }) => href && <image key={y} href={href} x={x} y={y} width={width} height={height} />,
        )}
        {color && <rect x={x} y={TOP} width={width} height={bottom - TOP} fill="none" stroke={color} strokeWidth={2} />}
        <text x={x + width / 2} y={bottom + 13}>
          {fitText(time, width, textWidth)}
        </text>
        {event && (
          <text x={x + width / 2} y={bottom + 25}>
            {fitText(event, width + 24, textWidth)}
          </text>
        )}
        <path d={`M${scales.x(at)} ${scales.top + 5}l-3 -5h6z`} />
      </g>
    );
  });
}
