import ranjs from "ranjs/dist/ranjs.min.js";
import { clamp } from "../basics/clamp";
import { mix } from "../metrics/threshold-set";

const standard = new ranjs.dist.Normal(0, 1);

/** Finite also at 0 and 1, where it stops at one in ten thousand. */
export const probit = (share: number): number => standard.q(clamp(share, [1e-4, 1 - 1e-4]));
export const normalShare = (z: number): number => standard.cdf(z);

const BITS = 12;
const MASK = 2 ** BITS - 1;
const STEP = 0x9e3779b9 | 0;
let quantiles: Float64Array | undefined;

/** Seeded random numbers. A normal one is looked up among evenly spaced quantiles, since a plan takes millions. */
export class Draws {
  private readonly normals: Float64Array;
  private count: number;

  /** Draws of one seed and opposite `sign` mirror each other, which cancels much of a simulation's own noise. */
  constructor(
    seed: number,
    private readonly sign: 1 | -1,
  ) {
    quantiles ??= Float64Array.from({ length: 2 ** BITS }, (_, i) => probit((i + 0.5) / 2 ** BITS));
    this.normals = quantiles;
    this.count = mix(seed + 1) | 0;
  }

  private next(): number {
    this.count = (this.count + STEP) | 0;
    return mix(this.count);
  }

  normal(): number {
    return this.sign * this.normals[this.next() & MASK];
  }

  /** Fills the array with normal numbers. One step of the generator gives two. */
  fillNormal(into: Float64Array): void {
    const { normals, sign } = this;
    let { count } = this;
    for (let i = 0; i < into.length; i += 2) {
      count = (count + STEP) | 0;
      const bits = mix(count) | 0;
      into[i] = sign * normals[bits & MASK];
      if (i + 1 < into.length) into[i + 1] = sign * normals[(bits >> BITS) & MASK];
    }
    this.count = count;
  }

  /** How many of so many trials succeed. It leaps from each of the rarer results to the next. */
  binomial(trials: number, chance: number): number {
    if (chance > 0.5) return trials - this.binomial(trials, 1 - chance);
    const logMiss = Math.log1p(-chance);
    const leap = (): number => Math.ceil(Math.log((this.next() + 0.5) / 2 ** 32) / logMiss);
    let hits = 0;
    if (chance > 0) for (let trial = leap(); trial <= trials; trial += leap()) hits++;
    return hits;
  }
}
