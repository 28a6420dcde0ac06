import { outlineOf, type Shape, type Style } from "../charts/colors";
import "./Swatch.css";

/** A point, in pixels. */
export function Mark({ x, y, color, shape = "circle" }: { x: number; y: number; color: string; shape?: Shape }) {
  const open = shape === "cross";
  return (
    <path
      d={`M${x} ${y}${outlineOf(shape)}`}
      fill={open ? "none" : color}
      stroke={open ? color : "var(--surface)"}
      strokeWidth={open ? 2 : 1}
    />
  );
}

export function Swatch({ color, dashed, thin, shape }: Style) {
  return (
    <svg className="swatch" width={shape ? 12 : 16} height={12} aria-hidden="true">
      {shape ? (
        <Mark x={6} y={6} color={color} shape={shape} />
      ) : (
        <path
          d="M0 6h16"
          stroke={color}
          strokeWidth={thin ? 1.25 : dashed ? 2 : 3}
          strokeDasharray={dashed ? "4 2" : undefined}
        />
      )}
    </svg>
  );
}
