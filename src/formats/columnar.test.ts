import { readFileSync } from "node:fs";
import { tableFromArrays, tableToIPC, utf8 } from "@uwdata/flechette";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterEach, describe, expect, test, vi } from "vitest";
import { wordAt } from "./column";
import { FileReading } from "./read-file";
import { StoredTable } from "./table";

const USES = { task: "id", episode: "episode", t: "time", success: "outcome" };
const PLAN = { named: new Map(), guessed: new Map(Object.entries(USES)), otherwise: "number" };

const bytesOf = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

/** With a small `chunkBytes`, the file is not held from the start. */
const read = async (path, bytes = bytesOf(path), reading = new FileReading({ chunkBytes: 64 })) =>
  new StoredTable([await reading.read({ path, blob: new Blob([bytes]) }, PLAN)]).under(PLAN);

function cellsOf({ columns, rows }) {
  const cell = ({ numbers, text }, row) => (text ? wordAt(text, row) : numbers?.[row]) ?? Number.NaN;
  return Object.fromEntries(
    [...columns].map(([name, column]) => [name, Array.from({ length: rows }, (_, row) => cell(column, row))]),
  );
}

describe("what pyarrow and polars encode", () => {
  const each = (cell) => Array.from({ length: 600 }, (_, r) => cell(r, Math.floor(r / 20)) ?? Number.NaN);
  const tasks = ["a", "sink", "wipe the desk, then the sink", "wipe the desk, then the bath"];
  const expected = {
    task: each((r, e) => (r % 97 === 5 ? null : tasks[e % 4])),
    episode: each((r, e) => String(BigInt(e - 3) + (r >= 580 ? 2n ** 60n : 0n))),
    t: each((r) => r % 20),
    success: each((r, e) => (r === 41 ? null : String(e % 3 === 0))),
    score: each((r) => (r % 7 === 3 || (r >= 250 && r < 500) ? null : ((r * 37) % 601) / 8)),
    single: each((r) => ((r * r) % 13) / 4),
    wide: each((r) => (r % 5) * 2 ** 33 + (r % 3) * 2 ** 31),
  };
  const names = [
    "-snappy.parquet",
    "-v2.parquet",
    "-delta.parquet",
    "-polars.parquet",
    "-polars.arrow",
    "-lz4.arrow",
    ".arrows",
  ].map((ending) => `coded${ending}`);

  afterEach(() => vi.unstubAllGlobals());

  test.each(names)("in %s is read back", async (name) => {
    const table = await read(name);
    expect(cellsOf(table)).toEqual(expected);
    expect(table.columns.get("score").tally.numbers).toBe(expected.score.filter(Number.isFinite).length);
  });

  test("is read back where there is no WebAssembly", async () => {
    vi.stubGlobal("WebAssembly", undefined);
    vi.resetModules();
    const { FileReading: Plain } = await import("./read-file");
    for (const name of names) expect(cellsOf(await read(name, bytesOf(name), new Plain({})))).toEqual(expected);
  });

  test.each(names)("in %s gives a whole table or a refusal, if a byte is damaged", async (name) => {
    const bytes = bytesOf(name);
    for (let at = 0; at < bytes.length; at += 97) {
      const outcome = await read(name, bytes.with(at, bytes[at] ^ 0x55)).catch((error) => error);
      expect(outcome.rows === 600 || outcome.problems[0].remedy).toBeTruthy();
    }
  });
});

test("any stretches and gaps come back as two other writers were given them", () => {
  const word = fc.option(fc.stringMatching(/^[ab]{1,9}$/));
  const stretch = fc.record({
    task: word,
    score: fc.option(fc.integer({ min: -300, max: 300 })),
    rows: fc.integer({ min: 1, max: 20 }),
  });
  const property = fc.asyncProperty(
    fc.array(stretch, { minLength: 1, size: "large" }),
    fc.integer({ min: 20, max: 900 }),
    async (stretches, size) => {
      const [task, score] = ["task", "score"].map((key) =>
        stretches.flatMap((one) => new Array(one.rows).fill(one[key])),
      );
      const columnData = [
        { name: "task", data: task, type: "STRING" },
        { name: "score", data: score, type: "INT32" },
      ];
      const files = {
        "a.parquet": parquetWriteBuffer({ columnData, rowGroupSize: size, pageSize: size }),
        "a.arrow": tableToIPC(tableFromArrays({ task, score }, { types: { task: utf8() }, maxBatchRows: size }), {
          format: "file",
        }),
      };
      const blanked = (cells) => cells.map((cell) => cell ?? Number.NaN);
      for (const [path, bytes] of Object.entries(files))
        expect(cellsOf(await read(path, bytes))).toEqual({ task: blanked(task), score: blanked(score) });
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a code that is not in its dictionary is refused, not taken for a blank", async () => {
  const data = [1.5, 2.5, 3.5].flatMap((value) => new Array(50).fill(value));
  const bytes = Buffer.from(parquetWriteBuffer({ columnData: [{ name: "score", data }], codec: "UNCOMPRESSED" }));
  // The last run: twice its length, then its code.
  bytes[bytes.indexOf(Uint8Array.of(100, 1, 100, 2)) + 3] = 3;
  await expect(read("a.parquet", bytes)).rejects.toThrow(/a.parquet: .*not in its dictionary/);
});

test("a column whose name is damaged is refused, not renamed", async () => {
  const bytes = Buffer.from(bytesOf("coded-snappy.parquet"));
  bytes.write("S", bytes.indexOf("success"));
  await expect(read("a.parquet", bytes)).rejects.toThrow(/a.parquet: .*not as its schema says/);
});

test.each(["steps.parquet", "steps.arrow"])("two lists of steps in %s keep their fields apart", async (name) => {
  const { columns } = await read(name);
  expect(["score", "right/score"].map((column) => [...columns.get(column).lists.items.numbers])).toEqual([
    [1, 2],
    [3, 4],
  ]);
});
