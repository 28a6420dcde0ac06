import { OUTLINES, type Shape } from "./colors";

/** A point, in pixels. */
export function Mark({ x, y, color, shape = "circle" }: { x: number; y: number; color: string; shape?: Shape }) {
  const open = shape === "cross";
  return (
    <path
      d={`M${x} ${y}${OUTLINES[shape]}`}
      fill={open ? "none" : color}
      stroke={open ? color : "var(--surface)"}
      strokeWidth={open ? 2 : 1}
    />
  );
}
