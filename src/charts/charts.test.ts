import fc from "fast-check";
import { expect, it } from "vitest";
import { domainOf, ticksOf } from "./axis";
import { bin } from "./bins";
import { thin } from "./thin";

const SEEDED = { seed: 5, numRuns: 200 };

it("thinning keeps the ends, a lone spike, a lone dip and a gap, in order", () => {
  const places = fc.uniqueArray(fc.nat(19_999), { minLength: 3, maxLength: 3 });
  const property = ([spike, dip, gap]) => {
    const values = Float64Array.from({ length: 20_000 }, (_, i) => Math.sin(i));
    Object.assign(values, { [spike]: 9, [dip]: -9, [gap]: Number.NaN });
    const kept = thin(values, 100);
    expect(kept).toEqual(expect.arrayContaining([0, spike, dip, gap, 19_999]));
    expect(kept.length).toBeLessThanOrEqual(500);
    expect(kept.every((position, i) => i === 0 || position > kept[i - 1])).toBe(true);
  };
  fc.assert(fc.property(places, property), SEEDED);
});

it("a bin holds its lower edge, and the outer bins what lies beyond", () => {
  const { edges, counts } = bin([[0, 0.99, 1, 10, Infinity, -Infinity, null, Number.NaN]], [0, 10]);
  expect(edges).toEqual(Array.from({ length: 11 }, (_, i) => i));
  expect([counts[0][0], counts[0][1], counts[0][9]]).toEqual([3, 1, 2]);
});

it("any values get an axis that encloses them, and bins that lose none", () => {
  const values = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.integer()), { maxLength: 20 });
  const property = (column) => {
    const domain = domainOf({ label: "" }, [column]);
    expect(domain[0]).toBeLessThan(domain[1]);
    expect(column.filter((value) => Number.isFinite(value) && (value < domain[0] || value > domain[1]))).toEqual([]);
    expect(bin([column], domain).counts[0].reduce((sum, count) => sum + count)).toBe(column.length);
  };
  fc.assert(fc.property(values, property), SEEDED);
});

it("ticks are round, equally precise and distinct", () => {
  expect([...ticksOf([0, 1], 360, 72).values()]).toEqual(["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
  expect([...ticksOf([0, 4e-9], 144, 72).values()]).toEqual(["0", "2e-9", "4e-9"]);
});
