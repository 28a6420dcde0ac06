import { DASHES, type Style } from "./colors";
import { textWidth } from "./fit-text";
import { Mark } from "./Mark";
import { useScales } from "./use-scales";

type Maybe = number | null | undefined;
const isSet = (value: Maybe): value is number => typeof value === "number" && !Number.isNaN(value);

export const HALO = { stroke: "var(--surface)", strokeWidth: 3, paintOrder: "stroke", fontSize: 11 };

interface RuleProps extends Partial<Style> {
  x?: Maybe;
  y?: Maybe;
  label?: string;
  /** Moves an upright rule's label down by so many lines, clear of its neighbours'. */
  row?: number;
}

/** A line across the plot, at an x or a y. One beyond the axis stands at its edge, and its label points on. */
export function Rule({ x, y, label, color = "var(--ink)", dashed, row = 0 }: RuleProps) {
  const scales = useScales();
  const value = x ?? y;
  if (!scales || !isSet(value)) return null;
  const { left, right, top, bottom } = scales;
  const upright = isSet(x);
  const scale = upright ? scales.x : scales.y;
  const [low, high] = scale.domain();
  const arrow = value < low ? (upright ? " ←" : " ↓") : value > high ? (upright ? " →" : " ↑") : "";
  const at = scale(value);
  const flipped = !upright || at + 4 + textWidth(label ?? "") > right;
  const place = upright ? { x: at + (flipped ? -4 : 4), y: top - 5 + row * 15 } : { x: right - 2, y: at - 5 };
  return (
    <g>
      <path
        d={upright ? `M${at} ${label && row === 0 ? top - 14 : top}V${bottom}` : `M${left} ${at}H${right}`}
        stroke={color}
        strokeWidth={1.25}
        strokeDasharray={dashed ? DASHES : undefined}
        opacity={arrow ? 0.3 : 1}
      />
      {label && (
        <text {...place} {...HALO} fill={color} textAnchor={flipped ? "end" : "start"}>
          {label + arrow}
        </text>
      )}
    </g>
  );
}

export function Dot({ x, y, color, shape }: Style & { x: Maybe; y: Maybe }) {
  const scales = useScales();
  return scales && isSet(x) && isSet(y) ? <Mark x={scales.x(x)} y={scales.y(y)} color={color} shape={shape} /> : null;
}

/** Shades a stretch of x. */
export function Span({ from, to, color = "var(--timer)" }: { from: number; to: number; color?: string }) {
  const scales = useScales();
  if (!scales) return null;
  return (
    <path
      d={`M${scales.x(from)} ${scales.top}H${scales.x(to)}V${scales.bottom}H${scales.x(from)}z`}
      fill={color}
      opacity={0.12}
    />
  );
}

/** Where y equals x. */
export function Diagonal() {
  const scales = useScales();
  if (!scales) return null;
  const { x, y } = scales;
  const [from, to] = [Math.max(x.domain()[0], y.domain()[0]), Math.min(x.domain()[1], y.domain()[1])];
  return <path d={`M${x(from)} ${y(from)}L${x(to)} ${y(to)}`} stroke="var(--edge)" strokeDasharray="1 3" />;
}
