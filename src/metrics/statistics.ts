/** The normal quantile at 0.975. */
export const Z = 1.959963984540054;

/** With fewer clusters than this that hold a failure, or a success, a comparison has no interval and no p. */
export const FEWEST_TO_COMPARE = 5;

/** Wilson's 95% interval for a share of `size` trials, which need not be a whole number. */
export function wilson(share: number, size: number): [number, number] {
  const pull = (Z * Z) / size;
  const centre = (share + pull / 2) / (1 + pull);
  const half = (Z * Math.sqrt((share * (1 - share) + pull / 4) / size)) / (1 + pull);
  return [share === 0 ? 0 : Math.max(0, centre - half), share === 1 ? 1 : Math.min(1, centre + half)];
}

/** Holm's step-down adjustment. A null is no test: it stays null and does not count. */
export function holm(ps: (number | null)[]): (number | null)[] {
  const tests = ps.flatMap((p, index) => (p === null ? [] : [{ p, index }])).sort((a, b) => a.p - b.p);
  const adjusted = [...ps];
  let largest = 0;
  tests.forEach(({ p, index }, rank) => {
    largest = Math.max(largest, Math.min(1, (tests.length - rank) * p));
    adjusted[index] = largest;
  });
  return adjusted;
}

/**
 * The largest k for which the k-th smallest and k-th largest of n values hold their median with probability 95% or
 * more; 0 under six values. The binomial terms are kept as logarithms, since 2^-n underflows.
 */
export function medianIntervalRank(n: number): number {
  let logTerm = -n * Math.LN2;
  let tail = Math.exp(logTerm);
  let k = 0;
  while (tail <= 0.025) {
    k++;
    logTerm += Math.log((n - k + 1) / k);
    tail += Math.exp(logTerm);
  }
  return k;
}
