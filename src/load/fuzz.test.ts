import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { buildReport } from "../report/report";
import { ROLE_NAMES, ROLES } from "../run/roles";
import { byteDamage, checker, resultOrRefusal } from "../run/testing/fuzz";
import { LAYOUTS, table } from "../run/testing/layouts";
import { load } from "../run/testing/load-files";

const check = checker(300);

async function expectReportOrRefusal(files, manifest?) {
  await resultOrRefusal(async () => {
    const run = await load(files, manifest);
    expect(run.episodes.end.every(Number.isFinite)).toBe(true);
    return buildReport(run, DEFAULT_SETTINGS);
  });
}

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

test("mutated files", () =>
  check(fc.constantFrom(...SAMPLES), byteDamage(name), (sample, damage) => expectReportOrRefusal(damage(sample))));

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
