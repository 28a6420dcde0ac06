import { scaleLinear } from "d3-scale";
import { usePlotArea, useXAxisDomain, useYAxisDomain } from "recharts";
import type { Domain } from "./axis";

/** From data to pixels, inside a `Plot`. What lies outside the axes lands on their edge. Null before layout. */
export function useScales() {
  const area = usePlotArea();
  const [xDomain, yDomain] = [useXAxisDomain(), useYAxisDomain()];
  if (!area || !xDomain || !yDomain) return null;
  const [left, right, top, bottom] = [area.x, area.x + area.width, area.y, area.y + area.height];
  const x = scaleLinear(xDomain as Domain, [left, right]).clamp(true);
  const y = scaleLinear(yDomain as Domain, [bottom, top]).clamp(true);
  return { x, y, left, right, top, bottom };
}
