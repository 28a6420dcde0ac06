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
