import { expect, test } from "vitest";
import { base64Between } from "./html-document";

test.each([0, 1, 2, 3, 12_287, 12_288, 12_289, 40_000])("%i bytes are encoded as Node encodes them", (length) => {
  const bytes = Buffer.from(Array.from({ length }, (_, i) => (i * 131) % 256));
  expect(Buffer.from(base64Between("π<", bytes, ">")).toString()).toBe(`π<${bytes.toString("base64")}>`);
});
