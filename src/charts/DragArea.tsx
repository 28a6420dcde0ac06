import type { PointerEvent } from "react";
import { useScales } from "./use-scales";

/** Reports the x under a pressed pointer. A slider beside the chart does the same by keyboard. */
export function DragArea({ onDrag }: { onDrag(x: number): void }) {
  const scales = useScales();
  if (!scales) return null;
  const { x, left, right, top, bottom } = scales;
  const follow = ({ currentTarget, clientX, pointerId }: PointerEvent<SVGRectElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    onDrag(x.invert(left + clientX - currentTarget.getBoundingClientRect().left));
  };
  return (
    <rect
      className="drag-area"
      x={left}
      y={top}
      width={right - left}
      height={bottom - top}
      fill="none"
      pointerEvents="all"
      onPointerMove={follow}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
    />
  );
}
