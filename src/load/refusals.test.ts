import { gzipSync, strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parquet } from "../run/testing/layouts";
import { csv, jsonLines, load, refusal } from "../run/testing/load-files";
import { loadRun } from "./load";

const H = "task,episode,success,time,score";
const GOOD = csv(`${H} | a,1,1,0,1 | a,1,1,1,2 | a,2,0,0,3`);
const log = (rows) => ({ "log.csv": csv(rows) });

function damagedZip() {
  const zip = zipSync({ "log.csv": strToU8(GOOD) }, { level: 0 });
  zip[Buffer.from(zip).indexOf("0,3") + 2]++;
  return zip;
}

describe("a refusal names the file, the place and the fault", () => {
  test.each([
    [
      "text for a score",
      log(`${H} | a,1,1,0,1 | a,1,1,1,0x10 | a,1,1,2,2`),
      undefined,
      /^log.csv, line 3, column "score": "0x10"/,
    ],
    ["text for a time", log(`${H} | a,1,1,soon,1`), undefined, /^log.csv, line 2, column "time": "soon"/],
    ["a score with no time", log(`${H} | a,1,1,0,1 | a,1,1,,2`), undefined, /line 3, column "time".*no time/],
    ["an infinite time", log(`${H} | a,1,1,inf,1`), undefined, /line 2.*infinite/],
    [
      "a line after a cell of two lines",
      log(`${H} | "a\nb",1,1,0,1 | a,2,0`),
      undefined,
      /line 4: The row has 3 cells/,
    ],
    ["an unclosed quote", log(`${H} | a,1,1,0,1 | "a,2,0,0,1 | a,3,0,0,1`), undefined, /line 3: A quote/],
    ["a blank episode", log(`${H} | a,1,1,0,1 | a,,1,1,1`), undefined, /line 3, column "episode"/],
    ["an unknown split", log("episode,success,split,t | 1,1,dev,0"), undefined, /line 2, column "split": "dev"/],
    [
      "Latin-1",
      { "log.csv": Buffer.from(csv(`${H} | a,1,1,0,1 | é,2,0,0,1`), "latin1") },
      undefined,
      /line 3: .*UTF-8/,
    ],
    ["UTF-16", { "log.csv": Buffer.from(`\ufeff${GOOD}`, "utf16le") }, undefined, /log.csv.*UTF-8/],
    ["an empty file among others", { "a.csv": GOOD, "b.csv": "" }, undefined, /^b.csv: It is empty/],
    ["cut-off gzip", { "a.csv.gz": gzipSync(strToU8(GOOD)).slice(0, -6) }, undefined, /^a.csv.gz: The gzip/],
    [
      "cut-off gzip under a plain name",
      { "a.csv": gzipSync(strToU8(GOOD)).slice(0, -6) },
      undefined,
      /^a.csv: The gzip/,
    ],
    ["a changed digit in a zip", { "a.zip": damagedZip() }, undefined, /^a.zip: It cannot be read as a zip/],
    ["cut-off Parquet", { "a.parquet": parquet([{ episode: "1" }]).slice(0, -3) }, undefined, /^a.parquet: .*Parquet/],
    ["a cut-off line of JSON", { "a.jsonl": '{"episode":1}\n\n{"episode":' }, undefined, /^a.jsonl, line 3: .*JSON/],
    ["a fault in a JSON document", { "a.json": '[\n{"episode":1},\n{"episode" 2}\n]' }, undefined, /^a.json, line 3/],
    [
      "text in a list",
      {
        "a.json": [
          { success: 1, x: [1, 2] },
          { success: 0, x: [1, "a", 3] },
        ],
      },
      undefined,
      /record 2, item 2, column "x"/,
    ],
    [
      "lists of unequal length",
      {
        "a.json": [
          { success: 1, t: [0, 1], x: [1, 2, 3] },
          { success: 0, t: [0], x: [1] },
        ],
      },
      undefined,
      /record 1, column "x".* 3 items/,
    ],
    ["an HTML page", { "a.csv": "\n<!DOCTYPE html><html>" }, undefined, /^a.csv: It is an HTML page/],
    ["a Git LFS pointer", { "a.parquet": "version https://git-lfs.github.com/spec/v1\n" }, undefined, /Git LFS/],
    ["a pickle", { "a.pkl": "x" }, undefined, /^a.pkl: .*import json, pickle/s],
    [
      "two runs",
      { "a/run.json": { format: 1 }, "a/x.csv": GOOD, "b/run.json": { format: 1 } },
      undefined,
      /several runs/,
    ],
    [
      "a broken run.json",
      { "a.csv": GOOD, "run.json": '{"format": 1,}' },
      undefined,
      /^run.json: It is not valid JSON/,
    ],
    ["an absent column", { "a.csv": GOOD }, { columns: { task: "suite" } }, /run.json, at columns.task: .*"suite"/],
    ["an absent monitor", { "a.csv": GOOD }, { monitors: [{ name: "stac" }] }, /run.json.*"stac".*"score"/],
    ["a monitor named timer", { "a.csv": GOOD }, { monitors: [{ name: "timer", column: "score" }] }, /built-in/],
    ["an absent file", { "a.csv": GOOD }, { files: ["b.csv"] }, /lists "b.csv"/],
    ["a file outside the folder", { "a.csv": GOOD }, { files: ["x/../../a.csv"] }, /outside/],
    [
      "a pattern that fits some",
      { "t1.csv": GOOD, "u2.csv": GOOD },
      { derive: [{ from: "$file", pattern: "t{stream}" }] },
      /^u2.csv.*does not fit/,
    ],
    [
      "two onsets",
      log("episode,success,onset,t | 1,0,1,0 | 1,0,0,1"),
      undefined,
      /line 3, column "onset": It is both 1 and 0/,
    ],
    [
      "an onset beyond one more step",
      log("episode,success,onset,t | 1,0,4.5,0 | 1,0,4.5,2"),
      undefined,
      /onset .* is at 4.5/,
    ],
    [
      "a success with no samples",
      { "e.csv": csv("episode,success | 1,1 | 2,1"), "s.csv": csv("episode,t | 1,0 | 1,1") },
      undefined,
      /e.csv, line 3: .*"2" has no samples/,
    ],
    ["a negative length", log("episode,success,length | 1,1,5 | 2,0,-1"), undefined, /line 3.*-1/],
    [
      "a table with a time that joins nothing",
      { "a.csv": GOOD, "loss.csv": csv("step,loss | 0,3 | 1,2") },
      undefined,
      /^loss.csv, line 2: There is no outcome/,
    ],
    [
      "a join that is not unique",
      { "e.csv": csv("task,episode,success | a,1,1 | b,1,0"), "s.csv": csv("episode,t,x | 1,0,1 | 1,1,2") },
      undefined,
      /^s.csv, line 2: .*Add the task column to s.csv/,
    ],
    [
      "tables in steps and in seconds",
      { "a.csv": csv("episode,success,step,a | 1,1,0,1 | 1,1,40,2"), "b.csv": csv("episode,t,b | 1,0,1 | 1,2,2") },
      undefined,
      /^b.csv: .*another unit/,
    ],
  ])("%s", async (_, files, manifest, wording) => {
    const { text, problems } = await refusal(files, manifest);
    expect(text).toMatch(wording);
    expect(problems[0].remedy).not.toBe("");
  });

  test("the first 20 are listed and the rest counted", async () => {
    const rows = Array.from({ length: 100 }, (_, t) => `a,1,1,${t},${t < 33 ? `x${t}` : t}`);
    const { problems, unlisted } = await refusal(log([H, ...rows].join(" | ")));
    expect([problems.length, unlisted]).toEqual([20, 13]);
  });

  test("a file that changes while it is read", async () => {
    const blob = new Blob([GOOD]);
    blob.arrayBuffer = () => Promise.reject(new DOMException("", "NotReadableError"));
    await expect(loadRun([{ path: "a.csv", blob }])).rejects.toThrow(/^a.csv: It was changed/);
  });
});

describe("a doubt comes with answers that lift it", () => {
  const twin = (score) => csv(`episode,success,t,score | 1,1,0,${score} | 2,0,0,1 | 2,0,1,${score}`);
  const episode = (success) => ({ episode: 1, success, length: 3 });
  test.each([
    [
      "ids that restart with a seed",
      log("seed,episode,success,t,x | 1,1,1,0,1 | 1,1,1,1,2 | 2,1,0,0,1 | 2,1,0,1,3"),
      /"seed" changes/,
    ],
    [
      "the same, with lengths only",
      log("seed,episode,success,length | 1,1,1,10 | 2,1,1,14 | 1,2,0,30"),
      /"seed" changes/,
    ],
    ["files that are tasks or monitors", { "a.csv": twin(3), "b.csv": twin(4) }, /a task or a monitor/],
    ["an outcome that turns back", log("episode,success,t | 1,0,0 | 1,1,1 | 1,0,2"), /outcomeFrom/],
    ["an unknown outcome", log("episode,success,t | 1,DONE,0 | 2,0,0"), /"DONE"/],
    ["padding", log("episode,success,length,t | 1,1,1,0 | 1,1,1,1 | 1,1,1,2 | 2,0,3,0 | 2,0,3,1 | 2,0,3,2"), /padded/],
    ["a failure with no length", log("episode,success,length | 1,1,5 | 2,0,"), /timeLimit/],
    ["a score per episode", log("episode,success,length,score | 1,1,5,1 | 2,0,9,2"), /once per episode/],
    ["a rising column", log("episode,success,tick,x | 1,1,0,2 | 1,1,5,1 | 2,0,0,1 | 2,0,7,1"), /"tick" rises/],
    [
      "a suite beside a task",
      log("task,task_id,episode,success,t | s,1,1,1,0 | s,2,2,0,0"),
      /group the episodes differently/,
    ],
    ["unnamed groups", { "a.json": { lift: [episode(true)], push: [episode(false)] } }, /groups such as "lift"/],
  ])("%s", async (_, files, wording) => {
    const { text, question, reading } = await refusal(files);
    expect(text).toMatch(wording);
    expect(reading.tables[0].columns.length).toBeGreaterThan(1);
    expect((await load(files, question.answers[0].manifest)).episodes.count).toBeGreaterThan(0);
  });

  test("unknown names are asked for one by one, the likeliest first", async () => {
    const rows = [0, 1, 2, 3, 4, 5].flatMap((e) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((i) => ({ risk: Math.sin(e + i * 2), k: i * 3, won: e % 2, attempt: e })),
    );
    const files = { "a.jsonl": jsonLines(rows) };
    const columns = {};
    for (const [role, column] of Object.entries({ episode: "attempt", success: "won", time: "k" })) {
      const { question } = await refusal(files, { columns });
      expect([question.role, question.answers[0].manifest.columns[role]]).toEqual([role, column]);
      columns[role] = column;
    }
    expect([...(await load(files, { columns })).episodes.end]).toEqual([21, 21, 21, 21, 21, 21]);
  });

  test("several times are asked about if they disagree, or beside a guessed onset", async () => {
    expect((await refusal(log("episode,success,time,step | 1,1,.3,0 | 1,1,.1,1"))).question.answers[0].label).toBe(
      '"step"',
    );
    expect((await refusal(log("episode,success,onset,time,step | 1,0,1,.1,0 | 1,0,1,.2,1"))).text).toMatch(
      /onset's unit/,
    );
  });
});

describe("past a limit", () => {
  const names = (count) => Array.from({ length: count }, (_, i) => `c${i}`);
  const wide = (count) =>
    csv(`episode,success,t,${names(count)} | 1,1,0,${names(count).fill("0")} | 1,1,1,${names(count).fill("1")}`);
  test.each([
    ["4,096 columns", { "a.csv": wide(5000) }],
    ["4,096 columns", { "a.json": [Object.fromEntries(names(5000).map((name) => [name, 1]))] }],
    ["256 monitors", { "a.csv": wide(257) }],
    ["64 levels", { "a.json": `${'{"a":'.repeat(70)}1${"}".repeat(70)}` }],
    ["64 levels", { "a.json": `{"episode":1,"a":${"[".repeat(70)}1${"]".repeat(70)}}` }],
    ["20,000 files", Object.fromEntries(names(20_001).map((name) => [`${name}.csv`, ""]))],
  ])("of %s", async (limit, files) => expect((await refusal(files)).text).toContain(limit));

  test("a file that is far past it is refused from its start", async () => {
    const rows = new Blob(["1,1,0,0.5\n".repeat(2 ** 20)]);
    const blob = new Blob(["episode,success,t,score\n", ...new Array(100).fill(rows)]);
    let read = 0;
    const loading = loadRun([{ path: "a.csv", blob }], {
      onProgress: ({ done }) => {
        read = done;
      },
    });
    await expect(loading).rejects.toThrow(/^a.csv: The limit of 40,000,000 rows/);
    expect(read).toBeLessThan(blob.size / 10);
  });

  test("at it, the run opens", async () => expect((await load({ "a.csv": wide(256) })).monitors).toHaveLength(256));
});
