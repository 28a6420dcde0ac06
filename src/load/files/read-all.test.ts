import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asText } from "../../formats/column";
import { arrow, parquet, table } from "../../run/testing/layouts";
import { filesOf, jsonLines } from "../../run/testing/load-files";
import { readAll } from "./read-all";

const read = (logs, manifest, earlier?) =>
  readAll({ manifest: { format: 1, ...manifest }, logs, sensors: [], edits: undefined }, { chunkBytes: 300 }, earlier);

/** Files that count how often they are read. */
function watched(contents) {
  const seen = { reads: 0 };
  const files = filesOf(contents);
  for (const { blob } of files) {
    for (const method of ["slice", "arrayBuffer"]) {
      const original = blob[method].bind(blob);
      blob[method] = (...range) => {
        seen.reads++;
        return original(...range);
      };
    }
  }
  return { files, seen };
}

/** All that the loader can see of a column. */
const meaningOf = (column, rows) => ({
  numbers: column.numbers && [...column.numbers],
  text: column.text,
  lists: column.lists && {
    lengths: column.lists.lengths,
    items: meaningOf(
      column.lists.items,
      column.lists.lengths.reduce((a, b) => a + b, 0),
    ),
  },
  tally: { ...column.tally, unwrapped: 0 },
  faults: column.faults,
  marks: column.marks,
  givenUp: column.givenUp,
  repeated: Boolean(column.repeated),
  rows,
});

const meaningOfAll = ({ logs }) =>
  logs.map(({ table, header, files }) => ({
    header,
    files,
    columns: [...table.columns].map(([name, column]) => [name, meaningOf(column, table.rows)]),
  }));

const TEXTS = [
  ["1", "2", "30", "-4", ""],
  ["1.0", "0.0", "0.25"],
  ["7", "007", "7.0", "-0", "0.50", ".5", "1e3", "0.0000001"],
  ["True", "False", ""],
  ["true", "FALSE", "1"],
  ["nan", "1", "NA"],
  ["pick up", "open", " open", "3"],
  ["2026-03-04 10:00:00", "2026-03-04 10:00:01"],
  ["[1]", "[0]", "tensor([1])", "np.True_", "tensor(2)", "[]"],
  ["[1, 2]", "[3]", "4 5"],
  ["1,5", "2", "1.234"],
  ["success", "time", "task"],
];
const TYPED = [
  [1, 2, 30],
  [0.5, 1.5, Number.NaN],
  [true, false],
  ["a", "007", "1"],
];
const NESTED = [
  [[1], [2]],
  [
    [1, 2],
    [3, 4, 5],
  ],
  [{ x: 1 }, { x: 2 }],
  [
    [
      { k: 0, y: 1 },
      { k: 1, y: 2 },
    ],
  ],
  [1, null, "1"],
];
const NAMES = ["a", "b", "c", "step", "timestamp", "task", "done", "episode"];
const ROLES = ["time", "duration", "task", "episode", "stream", "success", "done", "onset"];

const rowsFrom = (pools) =>
  fc
    .tuple(
      fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 5 }),
      fc.array(fc.nat(1000), { minLength: 97, maxLength: 97 }),
      fc.integer({ min: 2, max: 30 }),
    )
    .map(([names, dice, length]) => {
      let next = 0;
      const pick = (items) => items[dice[next++ % dice.length] % items.length];
      const columns = names.map((name) => [name, pick(pools)]);
      return Array.from({ length }, () => Object.fromEntries(columns.map(([name, pool]) => [name, pick(pool)])));
    });

const contents = fc.oneof(
  rowsFrom(TEXTS).map((rows) => ({ "log.csv": table(rows) })),
  rowsFrom(TEXTS).map((rows) => ({ "log.csv": `A title;of words\n${table(rows, { delimiter: ";" })}` })),
  rowsFrom(TEXTS).map((rows) => ({ "a.csv": table(rows.slice(0, 1)), "b.csv": table(rows.slice(1)) })),
  rowsFrom([...TYPED, ...NESTED, ...TEXTS]).map((rows) => ({ "log.jsonl": jsonLines(rows) })),
  fc.tuple(rowsFrom(TYPED), rowsFrom(TYPED)).map(([a, b]) => ({ "a.jsonl": jsonLines(a), "b.jsonl": jsonLines(b) })),
  rowsFrom(TYPED).map((rows) => ({ "log.parquet": parquet(rows.map((row) => ({ ...row, step: 1 }))) })),
  rowsFrom([...TYPED, ...NESTED.slice(0, 4)]).map((rows) => ({ "log.arrow": arrow(rows) })),
);

const name = fc.constantFrom(...NAMES, "k");
const manifests = fc.record(
  {
    columns: fc.dictionary(fc.constantFrom(...ROLES), fc.option(name), { maxKeys: 2 }),
    monitors: fc.array(fc.record({ name }), { maxLength: 1 }),
    derive: fc.array(fc.record({ from: name, pattern: fc.constant("{x}") }), { maxLength: 1 }),
  },
  { requiredKeys: [] },
);

test("reused tables are those of a fresh reading", async () => {
  let reused = 0;
  await fc.assert(
    fc.asyncProperty(
      contents,
      fc.array(manifests, { minLength: 2, maxLength: 3 }),
      async (content, [first, ...later]) => {
        const { files, seen } = watched(content);
        let tables = await read(files, first).catch(() => undefined);
        for (const manifest of later) {
          const fresh = await read(filesOf(content), manifest).then(meaningOfAll, (error) => error.message);
          const before = seen.reads;
          const again = read(files, manifest, tables);
          expect(await again.then(meaningOfAll, (error) => error.message)).toEqual(fresh);
          tables = await again.catch(() => undefined);
          if (seen.reads === before) reused++;
        }
      },
    ),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
  );
  expect(reused).toBeGreaterThan(200);
}, 600_000);

const ROWS = Array.from({ length: 40 }, (_, i) => ({
  suite: i < 20 ? "kitchen" : "desk",
  attempt: Math.floor(i / 5),
  step: i % 5,
  tick: 2 * (i % 5),
  won: i % 10 < 5,
  done: i % 5 === 4,
  score: i / 64 + 0.001,
}));

describe.each([
  ["log.csv", table(ROWS).replaceAll("true", "True").replaceAll("false", "False")],
  ["log.jsonl", jsonLines(ROWS)],
  ["log.parquet", parquet(ROWS)],
  ["log.arrow", arrow(ROWS)],
])("%s", (path, content) => {
  test.each([
    { columns: { time: "tick" } },
    { columns: { duration: "tick" } },
    { columns: { task: "suite", episode: "attempt", success: "won" } },
    { columns: { stream: "attempt", done: "won" } },
    { columns: { done: null, time: null } },
    { monitors: [{ name: "score" }] },
    { derive: [{ from: "suite", pattern: "{task}" }] },
  ])("is not read again for %j", async (manifest) => {
    const { files, seen } = watched({ [path]: content });
    const earlier = await read(files, {});
    const before = seen.reads;
    const tables = await read(files, manifest, earlier);
    expect(seen.reads).toBe(before);
    expect(tables.logs[0].table.columns.get("score")).toBe(earlier.logs[0].table.columns.get("score"));
    expect((await read(files, manifest, tables)).logs[0]).toBe(tables.logs[0]);
  });
});

test("an id such as 007 is read anew, and only from its own files", async () => {
  const ids = watched({ "a.csv": "no,t\n007,0\n7,0\n" });
  const others = watched({ "b.csv": "x,t\n1,0\n" });
  const files = [...ids.files, ...others.files];
  const earlier = await read(files, {});
  const before = others.seen.reads;
  const { logs } = await read(files, { columns: { episode: "no" } }, earlier);
  expect(logs[0].table.columns.get("no").text.words).toEqual(["007", "7"]);
  expect([logs[1], others.seen.reads]).toEqual([earlier.logs[1], before]);
});

test.each([
  ["log.csv", table],
  ["log.parquet", parquet],
])("%s keeps what is fixed within episodes beside listed monitors, and drops what is not", async (path, write) => {
  const rows = Array.from({ length: 30_000 }, (_, i) => {
    const episode = Math.floor(i / 6);
    return { step: i % 6, scene: `scene ${episode}`, mass: episode + 0.5, noise: Math.sin(i), note: `line ${i}` };
  });
  const inventory = { manifest: { format: 1, monitors: [] }, logs: filesOf({ [path]: write(rows) }), sensors: [] };
  const { columns } = (await readAll(inventory, {})).logs[0].table;
  const levels = (column) => asText(columns.get(column), rows.length, rows.length)?.words.length;
  expect(["scene", "mass", "noise", "note"].map(levels)).toEqual([5000, 5000, undefined, undefined]);
});
