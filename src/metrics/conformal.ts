import { decimalOf } from "./decimal";

/** Alpha as a fraction. It is under 1, so its exponent is negative. */
function fractionOf(alpha: number): [bigint, bigint] {
  const { digits, exponent } = decimalOf(alpha);
  return [digits, 10n ** BigInt(-exponent)];
}

/**
 * Split conformal: the k-th smallest of n peaks, k = ceil((n + 1)(1 - alpha)); NaN if k > n. In floating point, k can
 * come out one too high.
 */
export function conformalThreshold(sortedPeaks: Float64Array, alpha: number): number {
  const [numerator, denominator] = fractionOf(alpha);
  const n = sortedPeaks.length;
  const k = n + 1 - Number((BigInt(n + 1) * numerator) / denominator);
  return k > n ? Number.NaN : sortedPeaks[k - 1];
}

/** The fewest peaks that give a threshold. */
export function peaksNeeded(alpha: number): number {
  const [numerator, denominator] = fractionOf(alpha);
  return Number((denominator - 1n) / numerator);
}
