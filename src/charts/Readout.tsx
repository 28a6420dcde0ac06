import { useEffect, useRef, useState } from "react";
import { formatNumber } from "../report/format";
import { fitText } from "./fit-text";
import { Mark } from "./Mark";
import { HALO } from "./markers";
import { useScales } from "./use-scales";

export interface ReadoutPoint {
  name: string;
  color: string;
  x: number;
  y: number;
}

const REACH = 24;

/** Names the drawn point that is nearest to a hovering pointer. */
export function Readout({ points }: { points: ReadoutPoint[] }) {
  const anchor = useRef<SVGGElement>(null);
  const [pointer, setPointer] = useState<[number, number] | null>(null);
  const scales = useScales();
  useEffect(() => {
    const svg = anchor.current?.ownerSVGElement;
    const listening = new AbortController();
    const { signal } = listening;
    const follow = ({ clientX, clientY, buttons }: PointerEvent): void => {
      const { left = 0, top = 0 } = svg?.getBoundingClientRect() ?? {};
      setPointer(buttons ? null : [clientX - left, clientY - top]);
    };
    svg?.addEventListener("pointermove", follow, { signal });
    svg?.addEventListener("pointerleave", () => setPointer(null), { signal });
    return () => listening.abort();
  }, []);
  if (!scales || !pointer) return <g ref={anchor} />;

  let [nearest, least]: [ReadoutPoint | null, number] = [null, REACH];
  for (const point of points) {
    const distance = Math.hypot(scales.x(point.x) - pointer[0], scales.y(point.y) - pointer[1]);
    if (distance < least) [nearest, least] = [point, distance];
  }
  if (!nearest) return <g ref={anchor} />;
  const [x, y] = [scales.x(nearest.x), scales.y(nearest.y)];
  const flipped = x > (scales.left + scales.right) / 2;
  return (
    <g ref={anchor} pointerEvents="none">
      <Mark x={x} y={y} color={nearest.color} />
      <text {...HALO} x={x + (flipped ? -8 : 8)} y={y - 8} fill="var(--ink)" textAnchor={flipped ? "end" : "start"}>
        {fitText(nearest.name, 120)}: {formatNumber(nearest.y)} at {formatNumber(nearest.x)}
      </text>
    </g>
  );
}
