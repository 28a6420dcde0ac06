import { scaleLinear } from "d3-scale";
import { clamp, type Domain } from "./axis";
import type { Values } from "./thin";

const BIN_COUNTS: Domain = [10, 40];

export interface Bins {
  /** One more than there are bins. A bin holds its lower edge, and the last one its upper edge too. */
  edges: number[];
  /** For each group. Values beyond the edges count in the nearest bin; missing ones in none. */
  counts: number[][];
}

export function bin(groups: Values[], domain: Domain): Bins {
  const total = groups.reduce((sum, values) => sum + values.length, 0);
  const wanted = clamp(2.5 * Math.sqrt(total), BIN_COUNTS);
  const ticks = scaleLinear(domain, [0, 1]).nice(wanted).ticks(wanted);
  const edges = ticks.length > 1 ? ticks : domain;
  const last = edges.length - 2;
  const counts = groups.map((values) => {
    const tally = new Array<number>(last + 1).fill(0);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value === null || Number.isNaN(value)) continue;
      let at = 0;
      while (at < last && value >= edges[at + 1]) at++;
      tally[at]++;
    }
    return tally;
  });
  return { edges, counts };
}
