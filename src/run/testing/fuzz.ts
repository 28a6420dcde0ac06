import fc from "fast-check";
import Papa from "papaparse";
import { expect } from "vitest";
import { Refusal } from "../../formats/refusal";

// FUZZ_RUNS and FUZZ_SEED make a long search of it.
const { FUZZ_SEED = 1, FUZZ_RUNS } = process.env;

/** Checks a property of some arbitraries, `usual` times. */
export const checker =
  (usual) =>
  (...parts) =>
    fc.assert(fc.asyncProperty(...parts), { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS ?? usual) });

export function expectProblem({ message, remedy }) {
  expect(remedy).toBeTruthy();
  const words = `${message} ${remedy}`.replace(/(?:cannot be read as|not valid JSON).*|"(?:[^"\\]|\\.)*"/g, "");
  expect(words).not.toMatch(/\b(?:undefined|NaN)\b|\[object/);
}

/** What the work gives, which must hold no NaN, or else its refusal, which must have a remedy. */
export async function resultOrRefusal(work) {
  try {
    const result = await work();
    JSON.stringify(result, (key, value) => (Number.isNaN(value) ? expect.fail(`${key} is NaN`) : value));
    return result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    error.problems.forEach(expectProblem);
    return error;
  }
}

export const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

const TOKENS = [
  ...'",;\n[]{}:-.0123456789e ',
  "\r\n",
  "NaN",
  "null",
  "true",
  "inf",
  "[]",
  "1e999",
  "é",
  "\0",
  "[1, 2]",
  "...",
];

/** Functions that damage a few bytes of { path: content }, with signs or with these `words`. */
export function byteDamage(words) {
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom("", ...TOKENS), words));
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => (contents) => {
    const files = Object.entries(contents).map(([path, content]) => [path, Buffer.from(content)]);
    for (const [which, where, removed, token] of edits) {
      const file = files[which % files.length];
      const at = where % (file[1].length + 1);
      const cut = /\.(parquet|zip|gz)$/.test(file[0]) ? Buffer.byteLength(token) : removed % 2 ? removed : 0;
      file[1] = Buffer.concat([file[1].subarray(0, at), Buffer.from(token), file[1].subarray(at + cut)]);
    }
    return Object.fromEntries(files);
  });
}

const isNested = (value) => typeof value === "object" && value !== null;
const placesIn = (json) =>
  isNested(json) ? Object.keys(json).flatMap((key) => [[json, key], ...placesIn(json[key])]) : [];

/** The same for JSON files, which may also stay JSON: one value is replaced or removed. */
export function jsonDamage(words) {
  const value = fc.oneof(
    words,
    fc.constantFrom(undefined, null, -1, 0, 0.5, 1e308, "", "__proto__"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const ofValue = fc.tuple(fc.nat(), value).map(([where, other]) => (contents) => {
    const files = Object.entries(contents).map(([path, text]) => [path, JSON.parse(text)]);
    const places = files.flatMap(([, json]) => placesIn(json));
    const [parent, key] = places[where % places.length];
    parent[key] = other;
    return Object.fromEntries(files.map(([path, json]) => [path, JSON.stringify(json)]));
  });
  return fc.oneof(byteDamage(words), ofValue, ofValue);
}

const someOrder = fc.array(fc.nat(99), { minLength: 12, maxLength: 12 });
const reordered = (items, order) =>
  items
    .map((item, i) => [order[i % order.length], item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
const editor = { mark: fc.constantFrom("", "\ufeff"), newline: fc.constantFrom("\n", "\r\n"), order: someOrder };

/** Ways in which programs and editors write the same JSON. */
export const jsonSaving = fc.record({ ...editor, indent: fc.constantFrom(0, 2, 8, "\t") });

export function savedJson(json, { mark, newline, order, indent }) {
  const inOrder = (_, value) =>
    isNested(value) && !Array.isArray(value) ? Object.fromEntries(reordered(Object.entries(value), order)) : value;
  return mark + `${JSON.stringify(json, inOrder, indent)}\n`.replaceAll("\n", newline);
}

/** Ways in which spreadsheets and hands write the same table. */
export const tableSaving = fc.record({
  ...editor,
  delimiter: fc.constantFrom(",", ";", "\t"),
  quotes: fc.boolean(),
  capitals: fc.boolean(),
  padding: fc.constantFrom("", " "),
  title: fc.constantFrom("", "Lab notes", "Lab notes, second week"),
  blankRows: fc.constantFrom(undefined, "empty", "separators"),
  spareColumn: fc.boolean(),
  ending: fc.boolean(),
});

export function savedTable(records, how) {
  const { mark, newline, order, delimiter, quotes, capitals, padding, title, blankRows } = how;
  const fields = [...reordered(Object.keys(records[0]), order), ...(how.spareColumn ? [""] : [])];
  const line = (cells) => Papa.unparse([cells], { delimiter, quotes });
  const blanks = blankRows ? [blankRows === "empty" ? "" : delimiter.repeat(fields.length - 1)] : [];
  const lines = [
    ...(title
      ? [line(blankRows === "separators" ? fields.map((_, i) => (i > 0 ? "" : title)) : [title]), ...blanks]
      : []),
    line(fields.map((name) => (capitals ? name.toUpperCase() : name))),
    ...reordered(records, order).flatMap((record) => [
      line(fields.map((name) => `${padding}${record[name] ?? ""}`)),
      ...blanks,
    ]),
  ];
  return mark + lines.join(newline) + (how.ending ? newline : "");
}
