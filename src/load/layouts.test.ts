import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { buildReport } from "../report/report";
import { LAYOUTS, longRows, table } from "../run/testing/layouts";
import { load, plainEpisodes, refusal } from "../run/testing/load-files";
import { makeRun } from "../run/testing/make-run";

const score = fc.oneof(
  fc.integer({ min: -3, max: 3 }),
  fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((x) => x + 0),
);
const TASKS = ["007", "7", "把碗放在盘子上", 'lift, then "place"', "two\nlines", "__proto__"];

/** The first and last samples are never missing and differ, so that no rule about padding or constants applies. */
const trace = (length) =>
  fc
    .array(fc.option(score, { freq: 8 }), { minLength: length, maxLength: length })
    .map((middle) => [0.5, ...middle, 0.25]);

const runs = fc
  .array(
    fc.nat(6).chain((length) =>
      fc.record({
        task: fc.constantFrom(...TASKS),
        success: fc.boolean(),
        scores: fc.record({ a: trace(length), b: trace(length) }),
      }),
    ),
    { minLength: 3, maxLength: 25 },
  )
  .map((episodes) => episodes.map((episode, i) => ({ ...episode, episode: `0${i}` })));

/** The run as it should come out, built without any reader. */
const truthOf = (episodes) =>
  makeRun(episodes.map(({ task, episode, success, scores }) => ({ task, id: episode, failed: !success, scores })));

function figuresOf(run) {
  const { counts, tasks, monitors } = buildReport(run, DEFAULT_SETTINGS);
  return { counts, tasks, monitors };
}

function expectSame(run, episodes) {
  const truth = truthOf(episodes);
  expect(plainEpisodes(run)).toEqual(plainEpisodes(truth));
  expect(figuresOf(run)).toEqual(figuresOf(truth));
}

describe("one random run gives one report", () => {
  test.each(Object.keys(LAYOUTS))("%s", (layout) =>
    fc.assert(
      fc.asyncProperty(runs, async (episodes) => expectSame(await load(LAYOUTS[layout](episodes)), episodes)),
      { seed: 3, numRuns: 25 },
    ),
  );

  test("in any order of rows and files", () =>
    fc.assert(
      fc.asyncProperty(
        runs.chain((episodes) => {
          const rows = longRows(episodes);
          return fc.tuple(fc.constant(episodes), fc.shuffledSubarray(rows, { minLength: rows.length }));
        }),
        fc.shuffledSubarray(["a.csv", "b.csv", "c.csv"], { minLength: 3 }),
        async ([episodes, rows], names) => {
          const files = names.map((name, part) => [name, table(rows.filter((_, i) => i % 3 === part))]);
          expectSame(await load(Object.fromEntries(files)), episodes);
        },
      ),
      { seed: 4, numRuns: 60 },
    ));
});

describe("a load in many pieces", () => {
  const episodes = Array.from({ length: 60 }, (_, e) => {
    const steps = Array.from({ length: 90 + (e % 37) }, (_, t) => t);
    const scores = { a: steps.map((t) => Math.sin(e * 131 + t)), b: steps.map((t) => (t * e) % 11) };
    return { task: TASKS[e % TASKS.length], episode: `e${e}`, success: e % 5 > 0, scores };
  });
  const WHOLE = { chunkBytes: 1e9 };

  test.each([
    "long CSV",
    "long CSV, gzipped",
    "spreadsheet CSV",
    "JSON Lines, a line per step",
    "JSON Lines, steps per episode",
  ])("equals a single one: %s", async (layout) => {
    const files = LAYOUTS[layout](episodes);
    const [split, single] = [await load(files, undefined, { chunkBytes: 1000 }), await load(files, undefined, WHOLE)];
    expect(buildReport(split, DEFAULT_SETTINGS)).toEqual(buildReport(single, DEFAULT_SETTINGS));
    expect(figuresOf(split)).toEqual(figuresOf(truthOf(episodes)));
  });

  test.each(["7,e1,true,500,oops,1", "7,e1,true", "7,e1,maybe,500,1,1"])("names the same line for %s", async (row) => {
    const before = `Title\n\n${table(longRows(episodes.slice(0, 50)))}\n\n`;
    const files = { "log.csv": `${before}${row}\n${table(longRows(episodes.slice(50)), { header: false })}` };
    const [split, single] = [
      await refusal(files, undefined, { chunkBytes: 1000 }),
      await refusal(files, undefined, WHOLE),
    ];
    expect(split.problems[0].place).toBe(`line ${before.split("\n").length}`);
    expect(split.text).toBe(single.text);
  });
});
