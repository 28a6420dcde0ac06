import fc from "fast-check";
import { expect, test } from "vitest";
import { matchTemplate, parseTemplate } from "./template";

test("a template matches as greedy groups of a regular expression do", () => {
  const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b", "_"), minLength, maxLength });
  fc.assert(
    fc.property(
      text(0, 2),
      fc.array(text(1, 2), { maxLength: 3 }),
      text(0, 2),
      text(0, 14),
      (first, middle, last, name) => {
        const literals = [first, ...middle, last];
        const pattern = literals.reduce((so, literal, i) => `${so}{n${i}}${literal}`);
        expect(matchTemplate(parseTemplate(pattern), name)).toEqual(
          new RegExp(`^${literals.join("(.+)")}$`).exec(name)?.slice(1) ?? null,
        );
      },
    ),
    { seed: 1, numRuns: 5000 },
  );
});

test("it is no regular expression", () => {
  expect(matchTemplate(parseTemplate("(.*){x}$"), "(.*)7$")).toEqual(["7"]);
  expect(matchTemplate(parseTemplate("a.{x}"), "ab7")).toBeNull();
});

test.each(["plain", "{a}{b}", "{a}_{a}", "{a", "{}_{a}"])("%s is refused", (pattern) => {
  expect(() => parseTemplate(pattern)).toThrow(/^run.json, at derive: The pattern/);
});
