import { unique } from "../basics/arrays";
import { successesForBand } from "../metrics/band";
import { successesNeededFor } from "../metrics/calibration";
import { conformalThreshold } from "../metrics/conformal";
import type { Settings } from "../metrics/settings";
import { MOST_PLANNED } from "./assumptions";

/** What so many calibration successes, for one threshold, would give. */
export interface CalibrationSize {
  successes: number;
  /** To be run for them, on average. */
  episodes: number;
  /** The threshold's true false-alarm rate: its mean over calibration sets, and the range that holds it in 95% of them. */
  rate: number;
  range: [number, number];
}

export interface CalibrationPlan {
  alpha: number;
  /** Each task has its own threshold, so all counts are of each task. */
  perTask: boolean;
  /** With fewer successes there is no threshold. */
  needed: number;
  sizes: CalibrationSize[];
}

/** The chance that fewer than k of n trials hit. Terms are kept as logarithms, since they underflow. */
function fewerThan(k: number, n: number, chance: number): number {
  let [logTerm, total] = [n * Math.log1p(-chance), 0];
  for (let i = 0; i < k; i++) {
    total += Math.exp(logTerm);
    logTerm += Math.log(((n - i) * chance) / ((i + 1) * (1 - chance)));
  }
  return total;
}

/** The rate of a threshold at the k-th highest of n peaks is the k-th lowest of n uniform numbers. This is its quantile. */
function rateQuantile(k: number, n: number, share: number): number {
  let [low, high] = [0, 1];
  for (let halving = 0; halving < 24; halving++) {
    const middle = (low + high) / 2;
    if (1 - fewerThan(k, n, middle) < share) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The fewest successes, some multiples that narrow the range, and `planned`, if that is enough. */
export function planCalibration(
  settings: Pick<Settings, "alpha" | "rule" | "scope">,
  failureRate: number,
  planned?: number,
): CalibrationPlan {
  const { alpha, rule, scope } = settings;
  const needed = successesNeededFor(settings);
  const fewestPeaks = successesNeededFor({ alpha, rule: "constant" });
  // One peak short of a multiple, the mean rate is the target itself.
  const offered = [1, 2, 5, 10, 20, 50]
    .map((times) => times * (fewestPeaks + 1) - 1)
    .map((peaks) => (rule === "band" ? successesForBand(peaks) : peaks));
  const counts = unique([...offered, planned ?? 0]).filter((count) => count >= needed && count <= MOST_PLANNED);
  const sizeOf = (successes: number): CalibrationSize => {
    // A third of a band's successes give its shape.
    const n = rule === "band" ? successes - Math.ceil(successes / 3) : successes;
    const ranksFromTop = Float64Array.from({ length: n }, (_, i) => n - i);
    const k = conformalThreshold(ranksFromTop, alpha);
    return {
      successes,
      episodes: Math.ceil(successes / (1 - failureRate) - 1e-9),
      rate: k / (n + 1),
      range: [rateQuantile(k, n, 0.025), rateQuantile(k, n, 0.975)],
    };
  };
  return { alpha, perTask: scope === "task", needed, sizes: counts.sort((a, b) => a - b).map(sizeOf) };
}
