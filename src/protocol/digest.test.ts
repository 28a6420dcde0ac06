import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canonicalJson, digestOf, filesDigest } from "./digest";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

describe("RFC 8785's own examples", () => {
  const sample = String.raw`{
    "numbers": [333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001],
    "string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/",
    "literals": [null, true, false]
  }`;

  test("section 3.2.4: the digest is that of the listed UTF-8 bytes", () => {
    const bytes = `7b 22 6c 69 74 65 72 61 6c 73 22 3a 5b 6e 75 6c 6c 2c 74 72 75 65 2c 66 61 6c 73 65 5d 2c 22 6e 75
      6d 62 65 72 73 22 3a 5b 33 33 33 33 33 33 33 33 33 2e 33 33 33 33 33 33 33 2c 31 65 2b 33 30 2c 34 2e 35 2c 30
      2e 30 30 32 2c 31 65 2d 32 37 5d 2c 22 73 74 72 69 6e 67 22 3a 22 e2 82 ac 24 5c 75 30 30 30 66 5c 6e 41 27 42
      5c 22 5c 5c 5c 5c 5c 22 2f 22 7d`;
    expect(digestOf(JSON.parse(sample))).toBe(`sha256:${sha256(Buffer.from(bytes.replace(/\s/g, ""), "hex"))}`);
  });

  test("section 3.2.3: keys are sorted by UTF-16 code units", () => {
    const keys = ["\u20ac", "\r", "\ufb33", "1", "\ud83d\ude00", "\u0080", "\u00f6"];
    const places = [5, 1, 7, 2, 6, 3, 4];
    const text = canonicalJson(Object.fromEntries(keys.map((key, i) => [key, places[i]])));
    expect(text.match(/(?<=:)\d/g).join("")).toBe("1234567");
  });

  test.each([
    ["8000000000000000", "0"],
    ["0000000000000001", "5e-324"],
    ["7fefffffffffffff", "1.7976931348623157e+308"],
    ["4340000000000000", "9007199254740992"],
    ["4430000000000000", "295147905179352830000"],
    ["44b52d02c7e14af5", "9.999999999999997e+22"],
    ["44b52d02c7e14af6", "1e+23"],
    ["444b1ae4d6e2ef4f", "999999999999999900000"],
    ["444b1ae4d6e2ef50", "1e+21"],
    ["3eb0c6f7a0b5ed8c", "9.999999999999997e-7"],
    ["3eb0c6f7a0b5ed8d", "0.000001"],
    ["41b3de4355555554", "333333333.33333325"],
  ])("appendix B: %s is %s", (hex, text) => {
    expect(canonicalJson(Buffer.from(hex, "hex").readDoubleBE())).toBe(text);
  });

  test("what has no canonical form is refused", () => {
    expect(() => digestOf(JSON.parse('{"alpha": 1e999}'))).toThrow(/protocol.json: It has no canonical form/);
    expect(() => digestOf({ name: "\ud800" })).toThrow(/valid Unicode/);
  });
});

test("the order of keys never changes a digest", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), (json) => {
      expect(digestOf(Object.fromEntries(Object.entries(json).reverse()))).toBe(digestOf(json));
    }),
    { seed: 1 },
  );
});

test("a run's digest follows its files' names and bytes, in any order", async () => {
  const large = Buffer.alloc(9 * 2 ** 20, "timer");
  const files = [
    { path: "steps.csv", blob: new Blob([large]) },
    { path: "run.json", blob: new Blob(["{}"]) },
  ];
  const listing = [`${sha256(large)}  steps.csv\n`, `${sha256("{}")}  run.json\n`].sort().join("");
  expect(await filesDigest(files)).toBe(`sha256:${sha256(listing)}`);
  expect(await filesDigest(files.toReversed())).toBe(`sha256:${sha256(listing)}`);
});
