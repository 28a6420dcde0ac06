import ranjs from "ranjs/dist/ranjs.min.js";
import { createCache } from "./cache";
import { Z } from "./statistics";

// This is a file of its own so that the views, which import the other statistics, do not load the library.

export const twoSidedP = (t: number, df: number): number => 2 * new ranjs.dist.StudentT(df).cdf(-Math.abs(t));

const quantiles = createCache<number>(1024);

/** Student's t quantile at 0.975. Against log t, log p is nearly straight, so the secant method needs few steps. */
export function studentQuantile(df: number): number {
  return quantiles(ranjs, String(df), () => {
    const at = (logT: number) => ({ logT, excess: Math.log(twoSidedP(Math.exp(logT), df) / 0.05) });
    let [before, latest] = [at(Math.log(Z)), at(1)];
    while (Math.abs(latest.logT - before.logT) > 1e-9 && latest.excess !== before.excess) {
      const step = (latest.excess * (latest.logT - before.logT)) / (latest.excess - before.excess);
      [before, latest] = [latest, at(latest.logT - step)];
    }
    return Math.exp(latest.logT);
  });
}
