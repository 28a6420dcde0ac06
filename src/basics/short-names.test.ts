import fc from "fast-check";
import { expect, it } from "vitest";
import { nameShortener } from "./short-names";

const shortened = (names, width) => names.map(nameShortener(names, width));

it("leaves out what all names say, and keeps what differs with the word that names it", () => {
  const ids = ["000", "001"].flatMap((episode) =>
    ["fast", "slow"].map((mode) => `libero_spatial__suite__episode_${episode}__horizon_05__${mode}`),
  );
  expect(shortened(ids, 20)).toEqual([
    "…episode_000…fast",
    "…episode_000…slow",
    "…episode_001…fast",
    "…episode_001…slow",
  ]);
});

it("leaves a name that fits, and cuts a lone one at its end", () => {
  expect(shortened(["reach", "push"], 5)).toEqual(["reach", "push"]);
  expect(shortened(["put the bowl on the plate"], 14)).toEqual(["put the bowl…"]);
});

it("cuts the telling words themselves where nothing else is left", () => {
  expect(shortened(["0 / unguarded / 2", "0 / aligned / 2", "1 / aligned / 2"], 9)).toEqual([
    "0 / ung…",
    "0 / ali…",
    "1…",
  ]);
});

it("never makes two names the same", () => {
  const word = fc.constantFrom("pick", "up", "the", "bowl", "plate", "1", "10", "100", "碗");
  const name = fc.array(word, { minLength: 1, maxLength: 9 }).map((words) => words.join("_"));
  const property = (names, width) => void expect(new Set(shortened(names, width)).size).toBe(names.length);
  fc.assert(fc.property(fc.uniqueArray(name), fc.integer({ min: 4, max: 30 }), property), { seed: 6, numRuns: 2000 });
});
