import { describe, expect, test } from "vitest";
import { settingsWith } from "../metrics/testing/runs";
import { buildReport } from "../report/report";
import { load } from "../run/testing/load-files";
import { makeRun } from "../run/testing/make-run";
import { compareMethods } from "./comparison";
import { studyGrid } from "./grid";
import { studyNotes } from "./notes";
import { studyOfRun } from "./study";
import { studyTable } from "./table";
import { joined, loadStudy, log, studyOf } from "./testing/studies";

const RANKING = { measure: "ranking", slices: false };
const tableOf = (study, changes = {}) => studyTable(study, settingsWith(changes));
const cellOf = (table, method = "score") => table.benchmarks[table.benchmarkNames[0]].methods[method];
const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));
const textsOf = (table, view = RANKING) =>
  Object.fromEntries(studyGrid(table, view).rows.map(({ method, cells }) => [method, cells.map(({ text }) => text)]));

test("a monitor's name is its method's, however its accents are composed", () => {
  const name = "e\u0301cart";
  const episodes = [1, 0, 1, 0].map((failed) => ({ failed, scores: { [name]: [failed] } }));
  const study = studyOfRun(makeRun(episodes));
  expect(cellOf(tableOf(study), name).figures.auc.mean).toBe(1);
  expect(compareMethods(study, settingsWith(), { first: name, second: "timer" }).overall.difference).toBe(0.5);
});

const RUNS = {
  "lone episodes": () =>
    load({ "log.csv": log(1, 0, { score: 1 }, { more: { onset: 4 } }).replace(/(,1,\d,[^,]+),4$/gm, "$1,") }),
  "starts that streams share": () =>
    load({ "log.csv": joined([1, 2].map((day) => log(day, 0, { score: 1 }, { more: { stream: day } }))) }),
  "a column of starts": () => load({ "log.csv": log(3, 0, { score: 1 }, { more: { init_state: (e) => e >> 3 } }) }),
  "streams that share ids and no starts": () =>
    load(
      { "log.csv": joined([1, 2].map((day) => log(day, 0, { score: 1 }, { more: { stream: day } }))) },
      { columns: { cluster: null } },
    ),
};

describe.each(Object.entries(RUNS))("%s", (_, open) => {
  test.each([{ alpha: 0.2 }, { window: "matched-pairs", weighting: "tasks", alpha: 0.3 }])(
    "a cell of one repeat is that run's report",
    async (changes) => {
      const run = await open();
      const { ranking, ladder, alarms, timing, lead } = buildReport(run, settingsWith(changes)).monitors.score;
      const { auc, sd, interval, repeats, figures } = cellOf(tableOf(studyOfRun(run), changes));
      expect({ auc, sd, interval, repeats }).toEqual({
        auc: ranking.auc,
        sd: null,
        interval: ranking.interval,
        repeats: 1,
      });
      expect(figures).toMatchObject({
        pooled: { mean: ladder.pooledWhole },
        falseAlarmRate: { mean: alarms.falseAlarmRate, interval: closeTo(alarms.interval) },
        caughtRate: { mean: alarms.caughtRate, interval: closeTo(alarms.caughtInterval) },
        first: { mean: timing.first / timing.failures },
        detectionTime: { mean: timing.detectionTime },
        forecastRate: lead && { mean: lead.forecastRate, interval: lead.forecastInterval },
      });
    },
  );

  test("five copies of a run give its own intervals", async () => {
    const copies = await Promise.all([0, 1, 2, 3, 4].map(async (k) => [{ repeat: `${k}` }, await open()]));
    const { ranking, alarms } = buildReport(copies[0][1], settingsWith({ alpha: 0.3 })).monitors.score;
    const table = tableOf(studyOf(copies), { alpha: 0.3 });
    expect(cellOf(table)).toMatchObject({
      repeats: 5,
      interval: closeTo(ranking.interval),
      figures: {
        falseAlarmRate: { interval: closeTo(alarms.interval) },
        caughtRate: { interval: closeTo(alarms.caughtInterval) },
      },
    });
    expect(cellOf(table, "timer").repeats).toBe(1);
  });
});

/** One task, in which failures have the first peaks and successes the second. */
const peaks = (failures, successes, more = {}) =>
  [failures, successes].flatMap((own, outcome) =>
    own.map((peak, i) => ({
      id: `${more.split ?? ""}${outcome}${i}`,
      failed: outcome === 0,
      scores: typeof peak === "number" ? { score: [peak] } : peak,
      ...more,
    })),
  );

test("the interval over repeats, by a worked example", () => {
  // AUCs of 5/6 and 1/2 on the same five episodes. The pulls, summed by episode, are ±√2/6 for the failures and
  // √1.5·(1, 1, -2)/36 for the successes. So var = 17/144, df = 1 and b = 1/36, and then df′ = 441/305. SciPy gives the rest.
  const study = studyOf([
    [{ repeat: "0" }, makeRun(peaks([9, 5], [1, 2, 6]))],
    [{ repeat: "1" }, makeRun(peaks([9, 0], [1, 2, 6]))],
  ]);
  expect(cellOf(tableOf(study))).toMatchObject({
    auc: expect.closeTo(2 / 3),
    sd: expect.closeTo(Math.SQRT2 / 6),
    interval: [expect.closeTo(0.0162893521, 8), expect.closeTo(0.9958772948, 8)],
  });
});

describe("what is missing", () => {
  const files = () => ({
    "study.json": { format: 1, runs: ["{benchmark}/{method}_{repeat}.csv"] },
    ...Object.fromEntries(
      ["a/x_0", "a/x_1", "a/y_0", "a/y_1", "b/x_0"].map((name, k) => [`${name}.csv`, log(name < "b" ? 1 : 2, k)]),
    ),
  });

  test("a seed is marked, and a benchmark leaves no mean", async () => {
    const table = tableOf(await loadStudy(files()));
    expect(table.benchmarks.b.methods.x.missing).toEqual(["repeat 1"]);
    expect(table.mean.y.auc).toBeNull();
    expect(textsOf(table)).toMatchObject({
      x: [expect.stringMatching(/± [\d.]+$/), expect.stringMatching(/†$/), expect.stringMatching(/†$/)],
      y: [expect.any(String), "missing", "missing"],
    });
    expect(studyNotes(table, RANKING)).toContain("† x on b: lacks repeat 1, and is over the rest.");
  });

  test("a refused run is named, and the rest stay open", async () => {
    const table = tableOf(await loadStudy({ ...files(), "a/y_2.csv": "task,episode\n1" }));
    expect(table.runs).toMatchObject({ planned: 6, open: 5, refused: [{ id: "a/y_2.csv" }] });
    expect(table.benchmarks.a.methods.y).toMatchObject({ repeats: 2, missing: ["repeat 2"] });
    expect(studyNotes(table, RANKING).join()).toMatch(/Warning: The run a\/y_2.csv is left out/);
  });

  test("a figure that one repeat lacks is not averaged over the others", () => {
    const study = studyOf([
      [{ repeat: "0" }, makeRun(peaks([9, 5], [1, 6]))],
      [{ repeat: "1" }, makeRun(peaks([], [1, 6]))],
    ]);
    expect(cellOf(tableOf(study))).toMatchObject({
      auc: null,
      repeats: 2,
      reason: expect.stringMatching(/^In run 1: No test episode failed/),
    });
  });

  test("two monitors with the same labels are refused", () => {
    const run = makeRun(peaks([9], [1]));
    expect(() =>
      tableOf(
        studyOf([
          [{ benchmark: "a" }, run],
          [{ benchmark: "a" }, run],
        ]),
      ),
    ).toThrow(/same labels/);
  });

  test("a filter leaves out the runs that lack its task, and one that none has is refused", async () => {
    const study = await loadStudy({ "a.csv": log(1), "b.csv": log(2, 0, { score: 1 }, { task: "job" }) });
    expect(textsOf(tableOf(study, { tasks: ["job 1"] })).score).toEqual([
      "missing",
      expect.stringMatching(/^\d/),
      "missing",
    ]);
    expect(() => tableOf(study, { tasks: ["jab 1"] })).toThrow(/No run has the task "jab 1"/);
  });
});

describe("candidates", () => {
  const at = (early, late) => ({ c2: [early], c10: [late] });
  const tested = peaks([at(0, 9), at(5, 9)], [at(1, 1), at(2, 2)]);
  const sweep = (calibration, by?) =>
    studyOf([[{}, makeRun([...tested, ...calibration])]], { monitors: "c{candidate}", by });
  const calibrated = (failure) => peaks([failure], [at(1, 1), at(3, 3)], { split: "calibration" });

  test("the calibration episodes choose, whatever the test episodes say", () => {
    const table = tableOf(sweep(calibrated(at(4, 2))));
    expect(cellOf(table, "monitor")).toMatchObject({ chosen: ["2"], auc: 0.5 });
    expect(table.benchmarks["test run"].curves.monitor).toMatchObject({ candidates: ["2", "10"], mean: [1, 0.5] });
  });

  test("a tie goes to the first by name", () => {
    expect(cellOf(tableOf(sweep(calibrated(at(4, 4)))), "monitor").chosen).toEqual(["2"]);
  });

  test("with no calibration failure there is no honest choice", () => {
    expect(() => tableOf(sweep(peaks([], [at(1, 1)], { split: "calibration" })))).toThrow(/no honest choice/);
    expect(() => tableOf(sweep([]))).toThrow(/no honest choice/);
  });

  test("the slice that they were chosen on has no interval", () => {
    const { calibration, test } = tableOf(sweep(calibrated(at(4, 2)), "split")).benchmarks["test run"].slices;
    expect(calibration).toMatchObject({
      usedForChoosing: true,
      methods: { monitor: { auc: 1, interval: null, inSample: true, standing: null } },
    });
    expect(test).toMatchObject({ usedForChoosing: false, methods: { monitor: { auc: 0.5, inSample: false } } });
  });
});

test("a slice is judged as if it were the whole test set", async () => {
  const text = log(4, 0, { score: 1 }, { more: { light: (e) => (e % 4 < 2 ? "dim" : "bright") } });
  const study = await loadStudy({ "log.csv": text, "study.json": { format: 1, runs: ["log.csv"], by: "light" } });
  const alone = await load({ "log.csv": text.replace(/^.*,test,.*bright\n/gm, "") });
  const { ranking, alarms } = buildReport(alone, settingsWith({ alpha: 0.3 })).monitors.score;
  const table = tableOf(study, { alpha: 0.3 });
  expect(table.benchmarks.log.slices.dim.methods.score).toMatchObject({
    auc: ranking.auc,
    interval: ranking.interval,
    figures: { caughtRate: { mean: alarms.caughtRate } },
  });
  expect(studyGrid(table, { ...RANKING, slices: true }).columns.map(({ heading }) => heading)).toEqual([
    "bright",
    "dim",
  ]);
});

test("bold is for the best and what is not shown to be worse, in the logs' own order", async () => {
  const study = studyOfRun(await load({ "log.csv": log(1, 0, { a_inverted: -5, b_good: 3, c_best: 9 }) }));
  const standings = (changes) =>
    studyGrid(tableOf(study, changes), RANKING).rows.map(({ method, cells }) => [method, cells[0].bold ?? false]);
  expect(standings({})).toEqual([
    ["a_inverted", false],
    ["b_good", true],
    ["c_best", true],
    ["timer", false],
  ]);
  expect(standings({ window: "whole" }).map(([, bold]) => bold)).toEqual([false, false, false, false]);
});

test("with too few successes for the target there are no rates, rather than rates of 0", async () => {
  const table = tableOf(await loadStudy({ "log.csv": log(1) }), { alpha: 0.01 });
  const view = { measure: "alarms", slices: false };
  expect([cellOf(table).figures.caughtRate, textsOf(table, view).score]).toEqual([
    null,
    ["no threshold", "no threshold"],
  ]);
  expect(studyNotes(table, view).join()).toMatch(/A target of 1% needs 99/);
});

test("the table says where methods were judged on different episodes", async () => {
  const runs = await Promise.all([1, 2].map(async (m) => [{ method: `${m}` }, await load({ "log.csv": log(m) })]));
  expect(studyNotes(tableOf(studyOf(runs)), RANKING).join()).toMatch(/not all judged on the same episodes/);
});

test("the table says where a saved threshold has another target than its own", async () => {
  const monitor = { name: "score", column: "score", direction: "higher" };
  const saved = { format: 1, monitor, alpha: 0.02, successes: 99, all: { times: [0], values: [1] } };
  const table = tableOf(studyOfRun(await load({ "log.csv": log(1), "threshold.json": JSON.stringify(saved) })));
  expect(studyNotes(table, { measure: "alarms", slices: false }).join("\n")).toMatch(/^score.*saved.* 2% /m);
});

test("a rate that the threshold was set for is printed as that, with no interval", async () => {
  const underRates = async (manifest) => {
    const table = tableOf(studyOfRun(await load({ "log.csv": log(1) }, manifest)), { alpha: 0.3 });
    return studyGrid(table, { measure: "alarms", slices: false }).rows[0].cells.map(({ interval }) => interval);
  };
  const interval = expect.stringMatching(/^\d.* to /);
  expect(await underRates({})).toEqual([interval, interval]);
  expect(await underRates({ columns: { split: null } })).toEqual(["as set", interval]);
});

describe("runs that are not read alike", () => {
  const studyUnder = async (label, manifests) =>
    studyOf(
      await Promise.all(
        manifests.map(async (own, r) => [{ [label]: `${r}` }, await load({ "log.csv": log(1, r, { score: 3 }) }, own)]),
      ),
    );
  const UNITS = [{ timeUnit: "steps" }, { timeUnit: "s" }];

  test("times in two units are neither averaged nor raced", async () => {
    const table = tableOf(await studyUnder("repeat", UNITS));
    expect(cellOf(table).sources.map(({ figures }) => figures.medianAlarm)).not.toContain(null);
    expect([cellOf(table).figures.medianAlarm, table.benchmarks.study.timeUnit]).toEqual([null, null]);
    expect(table.notices[0].message).toMatch(/different units \("steps", "s"\)/);
    const { benchmarks } = compareMethods(await studyUnder("method", UNITS), settingsWith(), {
      first: "0",
      second: "1",
    });
    expect(benchmarks).toMatchObject([{ ranking: { paired: true }, headToHead: null }]);
  });

  test("a method that is turned round in one run is named, unless that is a candidate", async () => {
    const manifests = [{}, { monitors: [{ name: "score", direction: "lower" }] }];
    expect(tableOf(await studyUnder("repeat", manifests)).notices[0].message).toMatch(
      /run 0 .*high means.* run 1 .*low means/,
    );
    expect(tableOf(await studyUnder("candidate", manifests)).notices).toEqual([]);
  });
});
