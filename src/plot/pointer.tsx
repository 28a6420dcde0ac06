import { type MouseEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import type { Series } from "../charts/chart";
import { fitText } from "../charts/fit-text";
import { drawnPoints } from "../charts/geometry";
import { formatNumber } from "../report/format";
import { useScales } from "./drawing";
import { textWidth } from "./measure";
import { Mark } from "./Swatch";

/** Pixels that a finger moves sideways before it counts as dragging. */
const SLOP = 10;

/** Reports the x under a pressed pointer. A slider beside the chart does the same by keyboard. */
export function DragArea({ onDrag }: { onDrag(x: number): void }) {
  const scales = useScales();
  // Where a finger or pen landed, while it may still be scrolling the page. A tap or a sideways move settles that.
  const undecided = useRef<{ x: number; y: number } | null>(null);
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

/** A line that follows a playhead. */
export function Cursor({ at }: { at: number | null }) {
  const scales = useScales();
  if (at === null) return null;
  const outline = `M${scales.x(at)} ${scales.bottom}V${scales.top}m-3 -4h6l-3 4z`;
  return <path className="cursor" d={outline} fill="var(--accent)" stroke="var(--accent)" pointerEvents="none" />;
}

/** Pixels within which a point is named. */
const REACH = 24;
const HALO = { stroke: "var(--surface)", strokeWidth: 3, paintOrder: "stroke", fontSize: 11 };

/** Names the drawn point that is nearest to a hovering pointer. */
export function Readout({ series }: { series: Series[] }) {
  const anchor = useRef<SVGGElement>(null);
  const [pointer, setPointer] = useState<[number, number] | null>(null);
  const scales = useScales();
  useEffect(() => {
    const svg = anchor.current?.ownerSVGElement;
    const listening = new AbortController();
    const { signal } = listening;
    const follow = ({ clientX, clientY, buttons }: globalThis.PointerEvent): void => {
      const { left = 0, top = 0 } = svg?.getBoundingClientRect() ?? {};
      setPointer(buttons ? null : [clientX - left, clientY - top]);
    };
    svg?.addEventListener("pointermove", follow, { signal });
    svg?.addEventListener("pointerleave", () => setPointer(null), { signal });
    return () => listening.abort();
  }, []);
  if (!pointer) return <g ref={anchor} />;

  let nearest: { name: string; color: string; x: number; y: number } | undefined;
  let least = REACH;
  for (const { name, color, ...values } of series) {
    for (const i of drawnPoints(values)) {
      const [x, y] = [values.x[i] ?? Number.NaN, values.y[i] ?? Number.NaN];
      const distance = Math.hypot(scales.x(x) - pointer[0], scales.y(y) - pointer[1]);
      if (distance < least) [nearest, least] = [{ name, color, x, y }, distance];
    }
  }
  if (!nearest) return <g ref={anchor} />;
  const [x, y] = [scales.x(nearest.x), scales.y(nearest.y)];
  const flipped = x > (scales.left + scales.right) / 2;
  return (
    <g ref={anchor} pointerEvents="none">
      <Mark x={x} y={y} color={nearest.color} />
      <text {...HALO} x={x + (flipped ? -8 : 8)} y={y - 8} fill="var(--ink)" textAnchor={flipped ? "end" : "start"}>
        {fitText(nearest.name, 120, textWidth)}: {formatNumber(nearest.y)} at {formatNumber(nearest.x)}
      </text>
    </g>
  );
}
