import { expect, test } from "vitest";
import { readAhead, takeAhead } from "./read-ahead";

const texts = Array.from({ length: 20 }, (_, i) => `t,score\n${"0,1\n".repeat(i)}`);
const filesOf = () => texts.map((text, i) => ({ path: `${i}.csv`, blob: new Blob([text]) }));
const taken = (files) => Promise.all(files.map(({ blob }) => takeAhead(blob)));

test("small files that are read together each get their own bytes, once", async () => {
  const files = filesOf();
  readAhead(files);
  expect((await taken(files)).map((bytes) => new TextDecoder().decode(bytes))).toEqual(texts);
  expect(takeAhead(files[0].blob)).toBeUndefined();
});

test("none is trusted if one has grown since it was chosen", async () => {
  const files = filesOf();
  Object.defineProperty(files[3].blob, "size", { value: texts[3].length - 4 });
  readAhead(files);
  expect(await taken(files)).toEqual(texts.map(() => null));
});
