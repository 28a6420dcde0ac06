import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { wordAt } from "./column";
import { FileReading, headerOf } from "./read-file";
import { StoredTable } from "./table";
import { unzip } from "./zip";

const USES = { task: "id", episode: "episode", t: "time", time: "stamp", success: "outcome" };
const PLAN = { named: new Map(), guessed: new Map(Object.entries(USES)), otherwise: "number" };

const fileOf = (path, content) => ({ path, blob: new Blob([content]) });
const fixture = (name) => fileOf(name, readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const read = async (file) => new StoredTable([await new FileReading({}).read(file, PLAN)]).under(PLAN);

function cellsOf({ columns, rows }, name) {
  const { numbers, text } = columns.get(name);
  return Array.from({ length: rows }, (_, row) => numbers?.[row] ?? (text && wordAt(text, row)));
}

describe("typed columns", () => {
  const start = Date.UTC(2026, 2, 4, 10) / 1000;

  test.each(["pandas.feather", "pandas.parquet", "polars.arrow", "polars.parquet", "pyarrow.arrows"])(
    "%s",
    async (name) => {
      const table = await read(fixture(name));
      const expected = {
        task: ["desk", "desk", "sink"],
        episode: ["1152921504606846977", "1152921504606846977", "7"],
        stamp: [start, start + 0.25, start + 2],
        nanos: [0, 1.5, Number.NaN],
        millis: [0, 1.5, 3],
        score: [0.5, 0.25, Number.NaN],
        "info/success": ["false", "true", "false"],
        "info/waited": [0, 1, 2],
      };
      expect(Object.fromEntries(Object.keys(expected).map((column) => [column, cellsOf(table, column)]))).toEqual(
        expected,
      );
      const [stamp, action, image] = ["stamp", "action", "info/image"].map((column) => table.columns.get(column));
      expect([stamp.tally.dates, action.tally.vectors, image.givenUp, image.faults]).toEqual([3, 3, true, []]);
      expect(table.locate(2)).toEqual({ file: name, place: "row 3" });
    },
  );

  test("any damaged byte of an Arrow file gives a table or a refusal", async () => {
    const bytes = new Uint8Array(await fixture("twice.feather").blob.arrayBuffer());
    for (let at = 0; at < bytes.length; at++) {
      const outcome = await read(fileOf("a.arrow", bytes.with(at, 0x7f))).catch((error) => error);
      expect(outcome.columns ?? outcome.problems[0].remedy).toBeTruthy();
    }
  });
});

test.each([fileOf("a.csv", "x,y,x\n1,2,3\n"), fixture("twice.feather"), fixture("twice.parquet")])(
  "repeated names in $path are kept apart, and marked",
  async (file) => {
    const { columns } = await read(file);
    expect([...columns].map(([name, { numbers, repeated }]) => [name, numbers[0], repeated])).toEqual([
      ["x", 1, true],
      ["y", 2, undefined],
      ["x.1", 3, true],
    ]);
  },
);

describe("a wrapped value", () => {
  test.each([
    ["[0.3]", "[True]", "[7]"],
    ["[[0.3]]", "[[True]]", "['7']"],
    ["tensor([0.3])", "tensor(True)", "tensor(7)"],
    ["tensor(0.3, device='cuda:0')", "tensor([True], device='cuda:0')", "tensor([7], dtype=torch.int32)"],
    ["tensor([0.3000], grad_fn=<SigmoidBackward0>)", "np.True_", "np.int64(7)"],
    ["array([0.3], dtype=float32)", "array([ True])", "np.str_('7')"],
    ["[np.float32(0.3)]", "[np.True_]", "array(7)"],
  ])("%s, %s, %s", async (...cells) => {
    for (const time of ["t", "time"]) {
      const row = `"${cells.join('","')}"`;
      const table = await read(fileOf("a.csv", `${time},score,success,episode\n0,${row}\n1,${row}\n`));
      expect(["score", "success", "episode"].map((name) => cellsOf(table, name)[1])).toEqual([0.3, "True", "7"]);
    }
  });

  test("in JSON", async () => {
    const lines = [0, 1].map((t) => JSON.stringify({ t, score: [0.3], success: [[true]], episode: [7] }));
    const table = await read(fileOf("a.jsonl", lines.join("\n")));
    expect(["score", "success", "episode"].map((name) => cellsOf(table, name)[1])).toEqual([0.3, "true", "7"]);
  });

  test("is a vector among longer lists, a sample with no time, and a name in words", async () => {
    const { columns } = await read(fileOf("a.csv", 't,touched,task\n0,[1],[draft]\n1,[1],x\n2,"[1, 2]",x\n'));
    expect([columns.get("touched").numbers, columns.get("task").text.words]).toEqual([null, ["[draft]", "x"]]);
    const listed = await read(
      fileOf("a.csv", `episode,score\n1,[1]\n2,"[tensor([2.], device='cuda:0'), tensor([3.])]"\n`),
    );
    expect([...listed.columns.get("score").lists.items.numbers]).toEqual([1, 2, 3]);
  });
});

describe("a file of an unknown ending", () => {
  test.each([
    ["episode\tt\n1\t0\n", ["episode", "t"]],
    ["A title\nepisode,t\n1,0\n1,1\n", ["episode", "t"]],
    [gzipSync('{"episode": 1, "a": {"b": 2}}\n{"episode": 2}\n'), ["episode", "a/b"]],
    ["These logs were made in May, on the left arm.\nAsk us for more, or for less.\n", null],
    ["2026-03-04 10:00:00,123 INFO started\n2026-03-04 10:00:01,456 INFO step 1\n", null],
    [Uint8Array.of(0, 0, 0, 24, 102, 116, 121, 112, 44, 10), null],
    ["", null],
  ])("has its header found: %#", async (content, header) => {
    const file = fileOf("a.log", content);
    expect(await headerOf(file, PLAN)).toEqual(header);
    if (header) expect([...(await read(file)).columns.keys()]).toEqual(header);
    else await expect(read(file)).rejects.toThrow(/^a.log: (Neither its ending|It is empty)/);
  });

  test.each(["pandas.feather", "pandas.parquet"])("is read as the %s that it is", async (name) => {
    expect((await read({ ...fixture(name), path: "a.dat" })).rows).toBe(3);
  });
});

test.each([
  ['{\n "a": "False",\n "b": False,\n "c": 1\n}\n', /line 3: .*"False" is how Python prints/],
  ['[\n {"a": NaN},\n {"a": None},\n {}\n]\n', /line 3: .*"None" is how Python/],
  ["[\n {'a': 1},\n {}\n]\n", /line 2: .*a single quote/],
  ['[\n {"a": [1,\n ]},\n {}\n]\n', /line 3: .*"]" cannot stand here/],
  ['[\n {"a": 1}\n {"a": 2}\n]\n', /line 3: .*"{" cannot stand here/],
  ['[\n {"a": 1},\n {"a": "b', /line 3: .*ends too soon/],
])("a fault in JSON has its place and its cause: %#", (text, wording) =>
  expect(read(fileOf("a.json", text))).rejects.toThrow(wording),
);

test("a line of a newer Log is refused", () =>
  expect(read(fileOf("a.jsonl", '{"timertrap_log":1,"t":[0]}\n{"timertrap_log":2,"t":[0]}\n'))).rejects.toThrow(
    /a.jsonl, line 2: It is in format 2.*newer timertrap/,
  ));

const LOG = "episode,t\n1,0\n";
const zipOf = (entries) =>
  zipSync(
    Object.fromEntries(
      Object.entries(entries).map(([name, content]) => [
        name,
        typeof content === "string" ? strToU8(content) : content,
      ]),
    ),
  );

/** With one 16-bit field of its only entry changed, at its offset in the local header. */
function patched(zip, offset, value) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt16LE(value, offset);
  bytes.writeUInt16LE(value, bytes.lastIndexOf("PK\x01\x02") + offset + 2);
  return bytes;
}

describe("a zip", () => {
  const contents = async (zip, wanted) => {
    const files = await unzip(fileOf("a.zip", zip), () => wanted);
    return Promise.all(files.map(async ({ path, blob }) => [path, await blob.text()]));
  };

  test.each([true, false])("gives every entry, nested or Deflate64, where wanted is %s", async (wanted) => {
    // A short text that is deflated is valid Deflate64 too.
    const inner = patched(zipOf({ "b.csv": LOG }), 8, 9);
    expect(await contents(zipOf({ "log.txt": LOG, "inner.zip": inner }), wanted)).toEqual([
      ["a/log.txt", LOG],
      ["a/inner/b.csv", LOG],
    ]);
  });

  test("has entries that are unpacked as they are read, and stay the same blobs", async () => {
    const zip = fileOf("a.zip", zipOf({ "log.txt": LOG, "b.csv.gz": gzipSync(LOG) }));
    const files = await unzip(zip, () => false);
    for (const file of files)
      expect([await headerOf(file, PLAN), (await read(file)).rows]).toEqual([["episode", "t"], 1]);
    expect((await unzip(zip, () => true))[0].blob).toBe(files[0].blob);
  });

  test.each([
    [6, 1, /a.zip: It is encrypted/],
    [8, 14, /a.zip: It is packed with LZMA/],
    [22, 3, /cannot be read as a zip/],
  ])("names what is wrong with it: %#", (offset, value, wording) =>
    expect(contents(patched(zipOf({ "b.csv": LOG }), offset, value), true)).rejects.toThrow(wording),
  );

  test("has a changed byte found in an entry that is read as a stream", async () => {
    const [file] = await unzip(fileOf("a.zip", patched(zipOf({ "b.csv": LOG }), 14, 1)), () => false);
    await expect(read(file)).rejects.toThrow(/a\/b.csv: .*zip/);
  });
});

describe("packed input", () => {
  const TOO_MUCH = /unpacks to far more/;

  test("that is all brackets is refused before it is parsed", () =>
    expect(read(fileOf("a.json.gz", gzipSync(`[${"{},".repeat(8e6)}{}]`)))).rejects.toThrow(TOO_MUCH));

  test("is not paid for by noise that comes before it", async () => {
    const noise = Array.from({ length: 60_000 }, (_, i) => createHash("sha256").update(`${i}`).digest("base64"));
    const bytes = gzipSync(`["${noise.join("")}",${"{},".repeat(8e6)}{}]`);
    await expect(read(fileOf("a.json.gz", bytes))).rejects.toThrow(TOO_MUCH);
  });

  test("earns nothing by being packed twice", async () => {
    const zip = zipOf({ "a.csv.gz": Buffer.concat(new Array(20_000).fill(gzipSync("\n".repeat(1e5)))) });
    await expect(unzip(fileOf("a.zip", zip), () => true)).rejects.toThrow(TOO_MUCH);
  });

  test("cannot repeat a long text of its dictionary without end", async () => {
    const texts = ["a", "b"].map((letter) => letter.repeat(100_000));
    const data = Array.from({ length: 5000 }, (_, row) => texts[row % 2]);
    const bytes = parquetWriteBuffer({ columnData: [{ name: "task", data }], statistics: false });
    await expect(read(fileOf("a.parquet", bytes))).rejects.toThrow(TOO_MUCH);
  });
});
