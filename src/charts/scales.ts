// From values to places on an axis, and the round values that label it.

import { scaleLinear, scaleSymlog } from "d3-scale";
import { median } from "../basics/arrays";
import type { Axis, Domain, Values } from "./chart";
import type { Ruler } from "./fit-text";

/** An axis whose domain is settled. */
export type Scale = Pick<Axis, "whole" | "knee"> & { domain: Domain };

export const scaleOf = ({ domain, knee }: Scale, range: Domain) =>
  knee ? scaleSymlog(domain, range).constant(knee) : scaleLinear(domain, range);

/** An axis that reaches so many times further than the usual score would squeeze it against zero. */
const LONG_TAIL = 8;

/** An axis for scores, which turns logarithmic where a few run far beyond the `usual` ones. */
export function scoreAxis(label: string, domain: Domain, usual: Values): Axis & Scale {
  const sizes = Float64Array.from(usual, (value) => Math.abs(value ?? 0)).filter((size) => size > 0 && size < Infinity);
  const middle = median(sizes.sort());
  if (!(domain[1] - domain[0] > LONG_TAIL * middle)) return { label, domain };
  return { label: `${label}, log scale`, domain, knee: Number((middle / 2).toPrecision(1)) };
}

const labelled = (tick: number, format: (value: number) => string): [number, string] => [
  tick,
  tick === 0 ? "0" : format(tick),
];

const isExtreme = (size: number): boolean => size >= 1e6 || size < 1e-3;

/** Zero, then the powers of ten, then their multiples, each if there is still room for it. */
function logTicks(scale: Scale, knee: number, pixels: number, spacing: number): Map<number, string> {
  const [low, high] = scale.domain;
  const place = scaleOf(scale, [0, pixels]);
  const [first, last] = [knee / 2, Math.max(-low, high)].map((size) => Math.floor(Math.log10(size)));
  const powers = Array.from({ length: last - first + 1 }, (_, i) => last - i);
  const round = [1, 5, 2].flatMap((digit) =>
    powers.flatMap((power) => [digit, -digit].map((n) => Number(`${n}e${power}`))),
  );
  const ticks: number[] = [];
  for (const tick of [0, ...round]) {
    const hasRoom = ticks.every((other) => Math.abs(place(other) - place(tick)) >= 0.55 * spacing);
    if (tick >= low && tick <= high && hasRoom) ticks.push(tick);
  }
  const format = (tick: number): string =>
    (isExtreme(Math.abs(tick)) ? tick.toExponential() : tick.toLocaleString("en")).replace(/^-/, "−");
  return new Map(ticks.sort((a, b) => a - b).map((tick) => labelled(tick, format)));
}

/** Round values, about `spacing` pixels apart, with labels that fit an axis's margin. */
export function ticksOf(scale: Scale, pixels: number, spacing: number): Map<number, string> {
  const { domain, whole, knee } = scale;
  if (knee) return logTicks(scale, knee, pixels, spacing);
  const linear = scaleLinear(domain, [0, 1]);
  const wanted = Math.max(2, Math.floor(Math.min(pixels / spacing, whole ? domain[1] - domain[0] : Infinity)));
  // One tick gives no scale. Asking for four steps always gives two.
  const count = whole ? wanted : ([wanted, 3].find((steps) => linear.ticks(steps).length > 1) ?? 4);
  const format = linear.tickFormat(count, isExtreme(Math.max(...domain.map(Math.abs))) ? "~e" : ",f");
  return new Map(linear.ticks(count).map((tick) => labelled(tick, format)));
}

/** For a level axis, whose labels must stand apart. The `ruler` includes the gap between them. */
export function ticksApart(scale: Scale, pixels: number, spacing: number, ruler: Ruler): Map<number, string> {
  const widest = Math.max(...Array.from(ticksOf(scale, pixels, spacing).values(), ruler));
  // Round ticks can come out at two thirds of the spacing asked for.
  return ticksOf(scale, pixels, Math.max(spacing, 1.6 * widest));
}
