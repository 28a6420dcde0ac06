import { gzipSync, strToU8 } from "fflate";
import { describe, expect, test } from "vitest";
import { csv, endsOf, jsonLines, load, namesOf, plainEpisodes, refusal } from "../run/testing/load-files";

const CLEAN = csv(
  "task,episode,success,time,score | é,1,true,0,0.5 | é,1,true,1,-1.25 | é,2,false,0, | é,2,false,1,2 | é,2,false,2,inf",
);
const common = { task: "é", stream: "all", split: "test", onset: Number.NaN };
const EXPECTED = [
  {
    ...common,
    episode: "1",
    failed: false,
    end: 1,
    scores: {
      score: [
        [0, 0.5],
        [1, -1.25],
      ],
    },
  },
  {
    ...common,
    episode: "2",
    failed: true,
    end: 2,
    scores: {
      score: [
        [0, Number.NaN],
        [1, 2],
        [2, Number.POSITIVE_INFINITY],
      ],
    },
  },
];
const [HEADER, ...BODY] = CLEAN.trimEnd().split("\n");
const eachLine = (change) => [HEADER, ...BODY].map(change).join("\n");

describe("a table as people save it", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(",", ";"),
      "decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
      "tabs and decimal commas": CLEAN.replaceAll(",", "\t").replaceAll(".", ","),
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "mixed line ends": eachLine((line, i) => (i % 2 ? `${line}\r` : line)),
      "a byte-order mark": `\ufeff${CLEAN}`,
      "a mark before quotes": `\ufeff${eachLine((line) => `"${line.replaceAll(",", '","')}"\r`)}\n`,
      "spaces after separators": CLEAN.replaceAll(",", ", "),
      "padded cells": eachLine((line) => ` ${line.replaceAll(",", " ,\u00a0")} `),
      "a decomposed accent and an invisible space": CLEAN.replace("é", "e\u0301\u200b"),
      "wide digits": CLEAN.replace("0.5", "０．５"),
      "a title": `Scores, 3 March, lab B\n\n${CLEAN}`,
      "comments and sep=": `sep=,\n# exported; by; a; script; of; ours\n${CLEAN}`,
      "blank rows": `\n\n${CLEAN.replaceAll("\n", "\n,,,,\n \n")}`,
      "trailing separators": eachLine((line, i) => (i > 0 ? `${line},,` : line)),
      "empty columns": eachLine((line) => `,${line},`),
      "a repeated header": `${[HEADER, ...BODY.slice(0, 2), HEADER, ...BODY.slice(2)].join("\n")}`,
      "R's row names": eachLine((line, i) => (i > 0 ? `"${i}",${line}` : line)),
      "other spellings": CLEAN.replace(HEADER, "Task ID,EPISODE-INDEX,info/Is Success,Time Step,score"),
      "outcome words": CLEAN.replace("success", "outcome").replaceAll("true", "Passed").replaceAll("false", "TIMEOUT"),
      "outcomes as floats": CLEAN.replaceAll("true", "1.0").replaceAll("false", "0.0"),
      "a column of failures": CLEAN.replace("success", "failed").replaceAll("true", "no").replaceAll("false", "yes"),
      "other numbers": CLEAN.replace("0.5", "+5E-1")
        .replace("-1.25", "−1.25")
        .replace("0,\n", "0,N/A\n")
        .replace("inf", "Infinity"),
      "NumPy's own spelling": CLEAN.replace("0.5", "np.float32(0.5)").replace("-1.25", "tensor(-1.2500)"),
    }),
  )("%s", async (_, text) => expect(plainEpisodes(await load({ "LOG.CSV": text }))).toEqual(EXPECTED));

  test("as .txt, and gzipped under any name", async () => {
    expect(plainEpisodes(await load({ "log.txt": CLEAN, "README.txt": "Hello" }))).toEqual(EXPECTED);
    expect(plainEpisodes(await load({ "log.csv": gzipSync(strToU8(CLEAN)) }))).toEqual(EXPECTED);
    expect(plainEpisodes(await load({ "log.csv.gz": CLEAN }))).toEqual(EXPECTED);
  });

  test.each([
    ["2026-03-04T23:59:59.25Z", "2026-03-05T00:00:01.75Z"],
    ["2026-03-04 23:59:59.250000", "2026-03-05 01:00:01.750+01:00"],
    ["2026/3/4 11:59:59.25 PM", "2026/3/5 12:00:01.75 AM"],
    ["4 Mar 2026 23:59:59.25", '"March 5, 2026 00:00:01.75"'],
    ["04.03.2026 23:59:59.25", "05.03.2026 00:00:01.75"],
  ])("dates such as %s", async (from, to) => {
    const run = await load({ "a.csv": csv(`episode,success,timestamp | 1,1,${from} | 1,1,${to} | 2,0,${to}`) });
    expect(endsOf(run)).toEqual([2.5, 0]);
  });

  test.each([
    [
      "a date that names two days",
      "episode,success,time | 1,1,03/04/2026 10:00:00 | 2,1,03/04/2026 10:00:01",
      /line 2.*2026-03-04T/,
    ],
    [
      "thousands beside decimal commas",
      "episode;success;time;x | 1;1;999;0,5 | 1;1;1.000;0,7 | 2;0;0;1",
      /"time".*thousands/,
    ],
    [
      "quoted decimal commas",
      'episode,success,t,x | 1,1,0,"0,5" | 1,1,1,"0,7" | 2,0,0,"1,5"',
      /line 2, column "x": "0,5"/,
    ],
    ["negatives in brackets", "episode,success,t,x | 1,1,0,(0.5) | 1,1,1,(0.5) | 2,0,0,7", /"\(0.5\)" is not a number/],
    ["percentages", "episode,success,t,x | 1,1,0,5% | 1,1,1,5% | 2,0,0,7%", /"5%" is not a number/],
    ["a space in a number", "episode,success,t,x | 1,1,0,1 | 1,1,1,1 234 | 1,1,2,3 | 2,0,0,7", /line 3.*"1 234"/],
    ["a list that NumPy shortened", "episode,success,x | 1,1,[1 2 ... 8 9] | 2,0,[1 2]", /line 2, item 3.*"\.\.\."/],
  ])("%s is named as the cause", async (_, rows, cause) =>
    expect((await refusal({ "a.csv": csv(rows) })).text).toMatch(cause),
  );
});

describe("JSON as Python writes it", () => {
  const record = (episode, success, score) => ({ task: "é", episode, success, score });
  const text = (records) => records.replaceAll("null", "NaN").replace('"inf"', "Infinity");
  const records = [record(1, true, [0.5, -1.25]), record(2, false, [null, 2, "inf"])];
  const rows = records.flatMap(({ score, ...facts }) => score.map((value, t) => ({ ...facts, t, score: value })));
  const names = Object.keys(rows[0]);

  test.each(
    Object.entries({
      indented: JSON.stringify(records, null, 2),
      "lines saved as .json": jsonLines(records),
      "keyed by episode": JSON.stringify({ first: records[0], second: records[1] }),
      "under a wrapper": JSON.stringify({ meta: { seeds: [1, 2] }, results: { episodes: records } }),
      "beside an empty group": JSON.stringify([
        { task: "none", episodes: [] },
        { task: "é", episodes: records },
      ]),
      "pandas, by column": JSON.stringify(
        Object.fromEntries(names.map((name) => [name, { ...rows.map((row) => row[name]) }])),
      ),
      "pandas, split": JSON.stringify({ columns: names, index: [...rows.keys()], data: rows.map(Object.values) }),
    }),
  )("%s", async (_, json) => expect(plainEpisodes(await load({ "log.json": text(json) }))).toEqual(EXPECTED));

  test("a document saved as .jsonl", async () => {
    expect(plainEpisodes(await load({ "log.jsonl": text(JSON.stringify(records, null, 2)) }))).toEqual(EXPECTED);
  });

  test("NaN inside a string stays", async () => {
    const run = await load({
      "a.jsonl": '{"task":"\\\\\\", NaN, -Infinity","episode":1,"success":true,"score":[NaN,-Infinity]}',
    });
    expect(run.episodes.taskNames).toEqual(['\\", NaN, -Infinity']);
    expect([...run.monitors[0].logged]).toEqual([Number.NaN, Number.NEGATIVE_INFINITY]);
  });

  test("a list in a row with its own time, or in one of an episode's many rows, is a vector", async () => {
    const lines = (extra) =>
      jsonLines([0, 1, 2].map((t) => ({ ...extra(t), success: true, action: [t, 1, 2], x: t % 2 })));
    for (const extra of [(t) => ({ t }), (time) => ({ time }), () => ({})]) {
      const run = await load({ "a.jsonl": lines(extra), "b.jsonl": lines(extra) });
      expect([namesOf(run), endsOf(run)]).toEqual([["x"], [2, 2]]);
    }
  });

  test("a position beside the scores is a vector", async () => {
    const run = await load({
      "a.jsonl": jsonLines(
        [
          [1, 2],
          [1, 3, 2, 4],
        ].map((x) => ({ success: true, goal: [0, 1, 0], x })),
      ),
    });
    expect([namesOf(run), endsOf(run)]).toEqual([["x"], [1, 3]]);
  });
});
