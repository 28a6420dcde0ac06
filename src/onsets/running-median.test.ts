import fc from "fast-check";
import { expect, test } from "vitest";
import { runningMedian } from "./running-median";

test("the running median equals sorting each centred window afresh", () => {
  const values = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(values, fc.nat(), fc.nat(25), (list, start, half) => {
      const first = start % list.length;
      const next = runningMedian(Float64Array.from(list), first, half);
      for (let i = first; i < list.length; i++) {
        const reach = Math.min(half, i, list.length - 1 - i);
        expect(next()).toBe(list.slice(i - reach, i + reach + 1).sort()[reach]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
