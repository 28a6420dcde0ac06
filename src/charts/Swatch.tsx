import type { Style } from "./colors";
import { Mark } from "./Mark";
import "./Swatch.css";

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
