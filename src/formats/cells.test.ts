import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { lastRowEnd } from "./csv";
import { parseDateTime } from "./dates";
import { parseNumber, shortDecimal } from "./numbers";

const digits = (maxLength) => fc.string({ unit: fc.constantFrom(..."0123456789"), minLength: 1, maxLength });

test("a short decimal is the very double that Number gives", () =>
  fc.assert(
    fc.property(fc.constantFrom("", "-"), digits(7), digits(8), (sign, whole, fraction) => {
      expect(shortDecimal(`${sign}${whole}.${fraction}`, false)).toBe(Number(`${sign}${whole}.${fraction}`));
      expect(shortDecimal(`${sign}${whole},${fraction}`, true)).toBe(Number(`${sign}${whole}.${fraction}`));
    }),
    { seed: 1, numRuns: 20_000 },
  ));

test.each(["", "-", ".", "0x10", "0b1", "1e", "1.2.3", "1,5", "1_000", "--1"])("%j is no number", (text) => {
  expect([shortDecimal(text, false), parseNumber(text, false)]).toEqual([Number.NaN, Number.NaN]);
});

test("a date is the moment that Date wrote", () =>
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 4e12 }), (millis) => {
      expect(parseDateTime(new Date(millis).toISOString())).toBeCloseTo(millis / 1000, 5);
    }),
    { seed: 1, numRuns: 1000 },
  ));

test.each(["2026-02-30 10:00", "2026-03-04 25:00", "03/04/2026 10:00"])("%s is no date", (text) => {
  expect(parseDateTime(text)).toBeNaN();
});

test("text is cut only where PapaParse ends a row", () => {
  const cell = fc.string({ unit: fc.constantFrom("a", '"', ",", "\n"), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, fc.constantFrom("x", '5"'), cell), { minLength: 1 }), fc.nat(), (rows, at) => {
      const lines = rows.map(([a, bare, b]) => `${Papa.unparse([[a]])},${bare},${Papa.unparse([[b]])}\n`);
      const text = lines.join("");
      const length = at % (text.length + 1);
      const ends = lines.map((_, i) => lines.slice(0, i + 1).join("").length);
      const head = new TextEncoder().encode(text.slice(0, length));
      expect(lastRowEnd(head, { delimiter: ",", newline: "\n" })).toBe(ends.findLast((end) => end <= length) ?? 0);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
