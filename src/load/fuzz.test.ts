import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../formats/refusal";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { buildReport } from "../report/report";
import { ROLE_NAMES, ROLES } from "../run/roles";
import { LAYOUTS, table } from "../run/testing/layouts";
import { load } from "../run/testing/load-files";

// FUZZ_RUNS and FUZZ_SEED make a long search of it.
const SEARCH = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

/** A report with no NaN, or a refusal with a remedy. */
async function expectReportOrRefusal(files, manifest?) {
  try {
    const run = await load(files, manifest);
    expect(run.episodes.end.every(Number.isFinite)).toBe(true);
    JSON.stringify(buildReport(run, DEFAULT_SETTINGS), (key, value) => {
      if (Number.isNaN(value)) expect.fail(`${key} is NaN`);
      return value;
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.problems[0].remedy).toBeTruthy();
    expect(error.message.replace(/cannot be read as.*/, "")).not.toMatch(/(?<!")\b(?:undefined|NaN|\[object)\b/);
  }
}

const check = (...parts) => fc.assert(fc.asyncProperty(...parts), SEARCH);

const EPISODES = [2, 3, 5, 5].map((length, e) => {
  const scores = {
    a: Array.from({ length }, (_, t) => Math.round(Math.sin(e + t) * 9) / 4),
    b: Array.from({ length }, (_, t) => t % 2),
  };
  return { task: `${e % 2}`, episode: `${e}`, success: e < 2, scores };
});
const SAMPLES = Object.values(LAYOUTS).map((write) => write(EPISODES));
const NAMES = [
  ...Object.values(ROLE_NAMES).flatMap((names) => names.slice(0, 3)),
  "timestamp",
  "score",
  "a",
  "a_threshold",
  "b",
  "__proto__",
  "",
];
const name = fc.oneof(fc.constantFrom("episode", "success", "step", "a"), fc.constantFrom(...NAMES));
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

test("mutated files", () =>
  check(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom("", ...TOKENS), name)), {
      minLength: 1,
      maxLength: 4,
    }),
    (sample, edits) => {
      const files = Object.entries(sample).map(([path, content]) => [path, Buffer.from(content)]);
      for (const [which, where, removed, token] of edits) {
        const file = files[which % files.length];
        const at = where % (file[1].length + 1);
        const cut = /\.(parquet|zip|gz)$/.test(file[0]) ? Buffer.byteLength(token) : removed % 2 ? removed : 0;
        file[1] = Buffer.concat([file[1].subarray(0, at), Buffer.from(token), file[1].subarray(at + cut)]);
      }
      return expectReportOrRefusal(Object.fromEntries(files));
    },
  ));

const pattern = fc.string({
  unit: fc.constantFrom("{task}", "{x}", "{time}", "{monitor}", "{", "}", "_", "-", "task", "o"),
  maxLength: 5,
});
const manifests = fc.record(
  {
    columns: fc.dictionary(
      fc.constantFrom(...ROLES),
      fc.oneof(name, name, fc.constant(null), fc.array(name, { maxLength: 2 })),
      { maxKeys: 2 },
    ),
    monitors: fc.array(
      fc.record(
        {
          name,
          column: name,
          threshold: name,
          direction: fc.constant("lower"),
          transform: fc.constantFrom("cumsum", { sum: 2 }),
        },
        { requiredKeys: ["name"] },
      ),
      { maxLength: 2 },
    ),
    derive: fc.array(fc.record({ from: fc.oneof(name, fc.constantFrom("$file", "$folder")), pattern }), {
      maxLength: 1,
    }),
    clock: fc.boolean(),
    timeLimit: fc.nat(9),
    outcomeFrom: fc.constantFrom("last", "any"),
  },
  { requiredKeys: [] },
);
const sometimes = fc.option(manifests, { freq: 2, nil: undefined });

test("any mapping of any layout", () => check(fc.constantFrom(...SAMPLES), manifests, expectReportOrRefusal));

test("any JSON for run.json or protocol.json", () =>
  check(
    fc.constantFrom("run.json", "protocol.json"),
    fc.constantFrom("files", "columns", "monitors", "values", "sensors", "format"),
    fc.jsonValue(),
    (file, key, value) => expectReportOrRefusal({ ...SAMPLES[0], [file]: { format: 1, [key]: value } }),
  ));

const scalar = fc.oneof(
  fc.nat(1),
  fc.nat(3),
  fc.constantFrom(null, true, false, -1, 0.5, 1e308, "inf", "test", "val", "x"),
);
const listCell = fc.string({
  unit: fc.constantFrom("[", "]", "1", "0", " ", ", ", "nan", "true", "'", ";"),
  maxLength: 8,
});
const tables = fc.uniqueArray(name, { minLength: 1, maxLength: 4 }).chain((names) => {
  const cells = [...new Set(["episode", "success", ...names])].map((key) => [
    key,
    key === "success" ? fc.nat(1) : fc.oneof({ arbitrary: scalar, weight: 6 }, listCell),
  ]);
  return fc
    .array(fc.tuple(...cells.map(([, cell]) => cell)), { maxLength: 6 })
    .map((data) => table({ fields: cells.map(([key]) => key), data }));
});

test("generated tables and list cells", () =>
  check(
    fc.dictionary(fc.constantFrom("a.csv", "b.csv", "val.csv", "test.csv", "joints.csv"), tables, {
      minKeys: 1,
      maxKeys: 2,
    }),
    sometimes,
    expectReportOrRefusal,
  ));

const { records } = fc.letrec((tie) => ({
  records: fc.array(tie("record"), { maxLength: 4 }),
  record: fc
    .tuple(
      fc.record({ episode: fc.nat(5), success: fc.boolean() }, { requiredKeys: [] }),
      fc.dictionary(name, tie("value"), { maxKeys: 3 }),
    )
    .map(([facts, rest]) => ({ ...rest, ...facts })),
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(scalar, { maxLength: 4 }), tie("record"), tie("records")),
}));

test("generated records", () =>
  check(records, sometimes, (json, manifest) => expectReportOrRefusal({ "a.json": json }, manifest)));
