import fc from "fast-check";
import { expect, test } from "vitest";
import { compareNames, countBelow, countUpTo, groupBy, inReadingOrder } from "./arrays";

test("the binary search counts what a scan counts", () => {
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constantFrom(Infinity, -Infinity));
  const property = (values, limit) => {
    const sorted = Float64Array.from(values).sort();
    expect(countBelow(sorted, limit)).toBe(values.filter((one) => one < limit).length);
    expect(countUpTo(sorted, limit)).toBe(values.filter((one) => one <= limit).length);
  };
  fc.assert(fc.property(fc.array(value), value, property), { seed: 1 });
});

test("names sort by the numbers in them", () => {
  const names = ["task 10", "task 2b", "10", "task 2", "9"];
  const expected = ["9", "10", "task 2", "task 2b", "task 10"];
  expect(names.toSorted(compareNames)).toEqual(expected);
  expect(inReadingOrder(names, String)).toEqual(expected);
});

test("groups and their items keep their order", () => {
  expect([...groupBy([3, 4, 1, 2], (n) => n % 2)]).toEqual([
    [1, [3, 1]],
    [0, [4, 2]],
  ]);
});
