import { scaleLinear } from "d3-scale";
import type { Values } from "./thin";

export type Domain = [number, number];

export interface Axis {
  label: string;
  /** By default, round numbers that enclose the data. */
  domain?: Domain;
}

export const clamp = (value: number, [low, high]: Domain): number => Math.min(high, Math.max(low, value));

/** Of the finite values; from Infinity to -Infinity if there is none. */
function boundsOf(columns: (Values | undefined)[]): Domain {
  let [low, high] = [Infinity, -Infinity];
  for (const values of columns) {
    for (let i = 0; values && i < values.length; i++) {
      const value = values[i];
      if (value === null || !Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

/** Of the finite values; [0, 1] if there is none. Never of zero width. */
export function extentOf(columns: (Values | undefined)[]): Domain {
  const [low, high] = boundsOf(columns);
  return low > high ? [0, 1] : widened([low, high]);
}

export function overflows(columns: (Values | undefined)[], domain: Domain): boolean {
  const [low, high] = boundsOf(columns);
  return low < domain[0] || high > domain[1];
}

function widened([low, high]: Domain): Domain {
  const margin = low < high ? 0 : Math.abs(low) / 2 || 1;
  return [low - margin, high + margin];
}

export function domainOf({ domain }: Axis, columns: (Values | undefined)[]): Domain {
  return domain ? widened(domain) : (scaleLinear(extentOf(columns), [0, 1]).nice().domain() as Domain);
}

/** Round values, about `spacing` pixels apart, with labels of equal precision that fit an axis's margin. */
export function ticksOf(domain: Domain, pixels: number, spacing: number): Map<number, string> {
  const scale = scaleLinear(domain, [0, 1]);
  const count = Math.max(2, Math.floor(pixels / spacing));
  const size = Math.max(Math.abs(domain[0]), Math.abs(domain[1]));
  const format = scale.tickFormat(count, size >= 1e6 || size < 1e-3 ? "~e" : ",f");
  return new Map(scale.ticks(count).map((tick) => [tick, tick === 0 ? "0" : format(tick)]));
}
