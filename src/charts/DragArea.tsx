import { type MouseEvent, type PointerEvent, useRef } from "react";
import { useScales } from "./use-scales";

/** Pixels that a finger moves sideways before it counts as dragging. */
const SLOP = 10;

/** Reports the x under a pressed pointer. A slider beside the chart does the same by keyboard. */
export function DragArea({ onDrag }: { onDrag(x: number): void }) {
  const scales = useScales();
  // Where a finger or pen landed, while it may still be scrolling the page. A tap or a sideways move settles that.
  const undecided = useRef<{ x: number; y: number } | null>(null);
  if (!scales) return null;
  const { x, left, right, top, bottom } = scales;
  const report = ({ currentTarget, clientX }: MouseEvent): void =>
    onDrag(x.invert(left + clientX - currentTarget.getBoundingClientRect().left));
  const press = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    undecided.current = event.pointerType === "mouse" ? null : { x: event.clientX, y: event.clientY };
    if (!undecided.current) report(event);
  };
  const move = (event: PointerEvent): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const from = undecided.current;
    if (from && Math.abs(event.clientX - from.x) <= Math.max(SLOP, Math.abs(event.clientY - from.y))) return;
    undecided.current = null;
    report(event);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the slider is the accessible control
    <rect
      className="drag-area"
      x={left}
      y={top}
      width={right - left}
      height={bottom - top}
      fill="none"
      pointerEvents="all"
      onPointerDown={press}
      onPointerMove={move}
      onClick={(event) => undecided.current && report(event)}
    />
  );
}
