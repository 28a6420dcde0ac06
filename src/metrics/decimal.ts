/** A finite number as it is written: 0.18 is 18 × 10^-2, which its double is not. */
export function decimalOf(value: number): { digits: bigint; exponent: number } {
  const [mantissa, exponent] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** 0.29 × 100 is 29. In floating point it falls just short, and a cutoff there would lose step 29. */
export function decimalProduct(a: number, b: number): number {
  const [x, y] = [decimalOf(a), decimalOf(b)];
  return Number(`${x.digits * y.digits}e${x.exponent + y.exponent}`);
}

/** As everywhere else, a number is printed to at least so many digits. */
const USUAL_DIGITS = 5;
/** A double tells apart all decimals of so many digits. */
const SURE_DIGITS = 15;

/** The shortest decimal next to `value` that is at least `low` and under `high`, as `value` itself must be. */
export function shortestWithin(value: number, low: number, high: number): number {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 1e12)) return value;
  const whole = Math.abs(value) < 1e12 ? Math.ceil(Math.log10(Math.abs(value))) : 0;
  for (let digits = Math.max(USUAL_DIGITS, whole); digits <= SURE_DIGITS; digits++) {
    const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
    const nearest = Number(mantissa.replace(".", ""));
    for (const step of [0, 1, -1]) {
      const candidate = Number(`${nearest + step}e${Number(exponent) - digits + 1}`);
      if (candidate >= low && candidate < high) return candidate;
    }
  }
  return value;
}
