import fc from "fast-check";
import { expect, test } from "vitest";
import { compare, exportAs, flat, openRun, RefusedInput, report, rows, table } from "../node/library";

/** Failures peak at 0.9 and 0.25, successes at 0.3 and 0.2: three of four pairs are in order. */
const EPISODES = [
  { task: "lift", episode: "007", success: false, risk: [0.1, 0.9] },
  { task: "lift", episode: "7", success: false, risk: [0.25, 0.15] },
  { task: "lift", episode: "8", success: true, risk: [0.3, 0.05] },
  { task: "lift", episode: "9", success: true, risk: [0.12, 0.2] },
];

const columnsOf = (records) =>
  Object.fromEntries(Object.keys(records[0]).map((key) => [key, records.map((record) => record[key])]));
const samplesOf = (episodes) => episodes.flatMap((own) => own.risk.map((risk, time) => ({ ...own, time, risk })));
const COLUMNS = columnsOf(samplesOf(EPISODES));
const aucOf = ({ monitors }) => monitors.risk.ranking.auc;

test.each([
  ["episodes", { episodes: EPISODES }],
  [
    "episodes that say how they are saved",
    { episodes: EPISODES.map((own) => Object.assign(Object.create({ toJSON: () => own }), own, { risk: [0, 1] })) },
  ],
  ["typed episodes", { episodes: EPISODES.map((own) => ({ ...own, risk: Float32Array.from(own.risk) })).values() }],
  [
    "episodes with steps",
    { episodes: EPISODES.map(({ risk, ...own }) => ({ ...own, steps: risk.map((risk) => ({ risk })) })) },
  ],
  ["columns", { columns: COLUMNS }],
  ["a map of columns", { columns: new Map(Object.entries(COLUMNS)) }],
  ["columns of lists", { columns: columnsOf(EPISODES) }],
  ["dates", { columns: { ...COLUMNS, time: COLUMNS.time.map((_, row) => new Date(2026, 2, 4, 0, 0, row)) } }],
  ["long ids", { columns: { ...COLUMNS, episode: COLUMNS.time.map((_, row) => 2n ** 60n + BigInt(row >> 1)) } }],
  ["mixed cells", { columns: { ...COLUMNS, success: [0, "false", false, 0, true, "yes", 1, true] } }],
  ["a file", new File([JSON.stringify(EPISODES)], "log.json")],
])("a worked example, from %s", async (_, source) => {
  const own = await report(source);
  expect([aucOf(own), own.counts.episodes]).toEqual([0.75, 4]);
});

test("columns and episodes give the report of the same CSV", async () => {
  const score = fc.oneof(fc.double({ min: -9, max: 9, noNaN: true }), fc.constantFrom(NaN, null, Infinity, -Infinity));
  const episode = fc.record({
    task: fc.constantFrom("1", "01", "é"),
    success: fc.boolean(),
    risk: fc.array(score, { minLength: 2, maxLength: 5 }),
  });
  const outcome = (source) => report(source, { name: "run", monitors: ["risk"] }).catch(({ name }) => name);
  let opened = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(episode, { minLength: 4, maxLength: 12 }), async (drawn) => {
      const episodes = drawn.map((own, episode) => ({ ...own, episode }));
      const samples = samplesOf(episodes);
      const lines = [Object.keys(samples[0]), ...samples.map(Object.values)].map((cells) => `${cells.join()}\n`);
      const expected = await outcome(new File(lines, "data.csv"));
      if (expected !== "RefusedInput") opened++;
      expect(await outcome({ columns: columnsOf(samples) })).toEqual(expected);
      expect(await outcome({ episodes })).toEqual(expected);
    }),
    { seed: 16, numRuns: 60 },
  );
  expect(opened).toBeGreaterThan(20);
});

test("an open run takes other settings, and a report that was changed changes no later one", async () => {
  const run = await openRun({ episodes: EPISODES });
  const first = run.report();
  const kept = structuredClone(first);
  first.monitors.risk.ranking.tasks.lift = 0;
  first.settings.onsets.hold = 9;
  expect(run.report()).toEqual(kept);
  // At time 0 the failures have 0.1 and 0.25, and the successes 0.3 and 0.12.
  expect(aucOf(run.report({ window: "time:0" }))).toBe(0.25);
  expect(() => run.report({ tasks: ["pour"] })).toThrow(RefusedInput);
});

test("an empty filter lifts the one that a bundle was exported with", async () => {
  const episodes = [...EPISODES, ...EPISODES.map((own) => ({ ...own, task: "pour", risk: own.risk.map(Math.sqrt) }))];
  const bundle = new File([await exportAs("zip", { episodes }, { tasks: ["pour"] })], "run.zip");
  expect((await report(bundle)).taskNames).toEqual(["pour"]);
  expect((await report(bundle, { tasks: [] })).taskNames).toEqual(["lift", "pour"]);
});

test("a study's forms name each benchmark and method", async () => {
  const turned = EPISODES.map((own) => ({ ...own, risk: own.risk.map((risk) => risk + (own.success ? 1 : 0)) }));
  const source = [
    { name: "kitchen/ours", episodes: EPISODES },
    { name: "kitchen/theirs", episodes: turned },
  ];
  const study = { runs: ["{method}"] };
  const own = await table(source, { study });
  expect(flat(own)).toMatchObject({ "kitchen/ours/auc": 0.75, "kitchen/theirs/auc": 0, simulated: 0 });
  expect(rows(own).map(({ method }) => method)).toEqual(["ours", "theirs", "timer"]);
  expect(flat(await compare(source, { study }))["kitchen/difference"]).toBe(0.75);
});

test.each([
  [{ columns: COLUMNS }, { alfa: 0.1 }, 'no option "alfa"'],
  [{ columns: COLUMNS }, { protocolDigest: "sha256:0" }, 'no option "protocolDigest"'],
  [{ columns: COLUMNS }, { holdOut: 2 }, "hold-out cannot be"],
  [{ columns: COLUMNS }, { thresholds: 0.5 }, "threshold cannot be"],
  [{ columns: { ...COLUMNS, risk: [1] } }, {}, 'It has 1 row, and "task" has 8'],
  [{ columns: { ...COLUMNS, task: "lift" } }, {}, "no array"],
  [{ columns: { ...COLUMNS, risk: COLUMNS.risk.with(0, [1, 2]) } }, {}, "mixes lists"],
  [{ columns: {} }, {}, "no rows"],
  [{ episodes: [] }, {}, "data.jsonl"],
  [Array(2).fill({ name: "log", episodes: EPISODES }), {}, "Two sources"],
  [EPISODES, {}, "no source of logs"],
  [undefined, {}, "no source of logs"],
])("bad input %# is refused", async (source, options, said) => {
  const error = await report(source, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RefusedInput);
  expect(error.message).toContain(said);
});

test("a report of several methods' files points to their table before it asks how to pool them", async () => {
  const files = ["mlp/seed0", "mlp/seed1", "gru/seed0", "gru/seed1"].map((name, k) => ({
    name,
    columns: { ...COLUMNS, risk: COLUMNS.risk.map((risk) => risk + k) },
  }));
  const { problems, question } = await report(files).catch((error) => error);
  expect([problems[0].message, question.text]).toEqual([
    "These files look like a study of 4 runs, not like one run.",
    "Some episodes share an id. What tells them apart?",
  ]);
});
