import { describe, expect, test } from "vitest";
import { loadRun } from "../load/load";
import { filesOf, load, plainEpisodes } from "../run/testing/load-files";
import { withAddedFiles } from "./additions";
import { answered, savedAnswers } from "./answers";
import { withRun, withSwapped } from "./edits";
import { headingOf } from "./heading";
import { layoutOf } from "./layout";
import { StudyLoader } from "./loader";
import { attempt } from "./reader";
import { studySettings } from "./settings";
import { studyOfRun } from "./study";
import { joined, loaderOf, loadStudy, log } from "./testing/studies";

/** As the page does it: the study, or "run", or "refused". */
async function drop(files) {
  const loader = new StudyLoader(files);
  const found = await loader.planOrRun(() => loadRun(files));
  return "proposed" in found ? loader.load(found) : "episodes" in found ? "run" : "refused";
}

/** Each cell's repeats and candidates. */
function cellsOf(study) {
  const { benchmarks, methods, entriesOf } = layoutOf(study);
  const labels = ({ repeat, candidate }) => [repeat, candidate].filter(Boolean).join("@");
  const cells = benchmarks.flatMap((benchmark) =>
    methods.map((method) => [`${method} on ${benchmark}`, entriesOf(benchmark, method).map(labels)]),
  );
  return Object.fromEntries(cells.filter(([, own]) => own.length > 0));
}

const BENCHMARKS = { libero_10: 1, robo_casa: 2 };
const METHODS = ["mlp_big", "lstm"];
const GRID = Object.keys(BENCHMARKS).flatMap((b) =>
  METHODS.flatMap((m, i) => [0, 1].map((s) => ({ b, m, s, seed: 2 * i + s }))),
);
const WHOLE = Object.fromEntries(GRID.map(({ b, m }) => [`${m} on ${b}`, ["0", "1"]]));
const logOf = ({ b, seed }, options = {}) => log(BENCHMARKS[b], seed, { score: 1 }, { task: b, ...options });
const laidOut = (filesFor) => Object.assign({}, ...GRID.map((run) => filesFor(run, logOf(run))));
const only = (text, split) =>
  text.replace(new RegExp(`^.*,${split === "test" ? "calibration" : "test"},.*\n`, "gm"), "");
const columnsOf = (text, kept) =>
  `${[
    ...new Set(
      text
        .trim()
        .split("\n")
        .map((row) => kept.map((c) => row.split(",")[c]).join()),
    ),
  ].join("\n")}\n`;

describe("labels are proposed from", () => {
  test.each(
    Object.entries({
      "method/benchmark/seed": ({ b, m, s }, text) => ({
        [`${m}/${b}/seed${s}/log.csv`]: text,
        [`${m}/${b}/seed${s}/args.json`]: { lr: 1 },
      }),
      "benchmark/method/number": ({ b, m, s }, text) => ({ [`out/${b}/${m}/${s}/log.csv`]: text }),
      "method/seed/benchmark": ({ b, m, s }, text) => ({ [`${m}/seed_${s}/${b}.csv`]: text }),
      "flat names": ({ b, m, s }, text) => ({ [`${b}_${m}_seed${s}.csv`]: text }),
      "flat names, method first": ({ b, m, s }, text) => ({ [`scores-${m}-${b}-s${s}.csv`]: text }),
      "key=value folders": ({ b, m, s }, text) => ({ [`model=${m},lr=0.1/env=${b}/seed=${s}/part-0.csv`]: text }),
      "a file for each split": ({ b, m, s }, text) =>
        Object.fromEntries(["test", "val"].map((split) => [`${b}/${m}_s${s}_${split}.csv`, only(text, split)])),
      "a split in brackets": ({ b, m, s }, text) =>
        Object.fromEntries(["test", "val"].map((split) => [`${b}/${m}_s${s} (${split}).csv`, only(text, split)])),
      "two tables a run": ({ b, m, s }, text) => ({
        [`${b}/${m}/run${s}/episodes.csv`]: columnsOf(text, [0, 1, 2, 3]),
        [`${b}/${m}/run${s}/steps.csv`]: columnsOf(text, [0, 1, 4, 5]),
      }),
      "outcomes that runs share": ({ b, m, s }, text) => ({
        [`${b}/episodes.csv`]: columnsOf(text, [0, 1, 2, 3]),
        [`${b}/${m}_seed${s}.csv`]: columnsOf(text, [0, 1, 4, 5]),
      }),
      "a run.json in each": ({ b, m, s }, text) => ({
        [`${b}/${m}-seed${s}/log.csv`]: text,
        [`${b}/${m}-seed${s}/run.json`]: { format: 1 },
      }),
      "one run.json for all": ({ b, m, s }, text) => ({
        [`${b}/${m}/seed${s}.csv`]: text.replace("success", "won"),
        "run.json": { format: 1, columns: { success: "won" } },
      }),
    }),
  )("%s", async (_, filesFor) => {
    const contents = laidOut(filesFor);
    const study = await drop(filesOf(contents));
    expect([cellsOf(study), study.plan.proposed, study.plan.leftOut]).toEqual([WHOLE, true, []]);
    const saved = await drop(
      filesOf({
        ...Object.fromEntries(Object.entries(contents).map(([path, text]) => [path.replace(/^out\//, ""), text])),
        "study.json": study.plan.manifest,
      }),
    );
    expect([cellsOf(saved), saved.plan.proposed]).toEqual([WHOLE, false]);
  });

  test("the columns of a long table, whose parts are the runs", async () => {
    const parts = GRID.map((run) => logOf(run, { more: { suite: run.b, model: run.m, seed: run.s } }));
    const study = await drop(filesOf({ "all.csv": joined(parts) }));
    expect(cellsOf(study)).toEqual(WHOLE);
    const [{ run }] = layoutOf(study).entriesOf("robo_casa", "lstm");
    expect(plainEpisodes(study.runs.get(run))).toEqual(plainEpisodes(await load({ "log.csv": logOf(GRID[6]) })));
  });

  test("two files of the same rollouts", async () => {
    expect(cellsOf(await drop(filesOf({ "out/v1.csv": log(1, 0), "out/v2.csv": log(1, 1) })))).toEqual({
      "v1 on out": [""],
      "v2 on out": [""],
    });
  });

  test.each([
    ["ours", "baseline", ["baseline on own", "ours on own"]],
    ["pi0", "octo", ["score on octo", "score on pi0"]],
  ])("the words %s and %s, where each has rollouts of its own", async (a, b, cells) => {
    const logs = [a, b].flatMap((name, m) => [0, 1].map((s) => [`own/${name}/seed_${s}.csv`, log(1 + 2 * m + s)]));
    expect(Object.keys(cellsOf(await drop(filesOf(Object.fromEntries(logs)))))).toEqual(cells);
  });

  test("files for each split, where one method's name begins another's", async () => {
    const logs = ["mlp", "mlp_big"].flatMap((name, m) =>
      ["eval", "val"].map((word) => [`out/${name}_${word}.csv`, only(log(1, m), word === "val" ? word : "test")]),
    );
    const loader = loaderOf(Object.fromEntries(logs));
    const plan = await loader.plan();
    const edited = await loader.plan(withRun(plan, plan.runs[0].id, { method: "other" }));
    for (const { runs } of [plan, edited]) {
      expect(runs.map(({ files }) => files).sort()).toEqual([
        ["mlp_big_eval.csv", "mlp_big_val.csv"],
        ["mlp_eval.csv", "mlp_val.csv"],
      ]);
    }
  });

  test("checkpoints, and seeds in monitors' names", async () => {
    const skills = { mlp_s0: 1, mlp_s1: 1 };
    const contents = Object.fromEntries(
      [500, 1000, 1500].map((step) => [`lift/checkpoint-${step}/eval.csv`, log(1, step, skills)]),
    );
    expect(cellsOf(await drop(filesOf(contents)))).toEqual({
      "mlp on lift": ["0@500", "0@1000", "0@1500", "1@500", "1@1000", "1@1500"],
    });
  });

  test("names, where a method lacks a benchmark and a seed has crashed", async () => {
    const contents = laidOut(({ b, m, s }, text) =>
      b === "robo_casa" && m === "lstm" ? {} : { [`${b}_${m}_seed${s}.csv`]: text },
    );
    const study = await drop(filesOf({ ...contents, "libero_10_lstm_seed2.csv": "", "summary.csv": "auc\n1\n" }));
    const { "lstm on robo_casa": _, ...rest } = WHOLE;
    expect([cellsOf(study), [...study.refused.keys()], study.plan.leftOut]).toEqual([
      rest,
      ["libero_10_lstm_seed2.csv"],
      ["summary.csv"],
    ]);
  });
});

const numberedFrom = (text, first) =>
  text.replace(/^(task \d),(\d+)/gm, (_, task, e) => `${task},${first + Number(e)}`);

test.each(
  Object.entries({
    "seeds whose episodes are numbered on": Object.fromEntries(
      [0, 1, 2].map((s) => [`seed${s}/log.csv`, numberedFrom(log(s + 1), 100 * s)]),
    ),
    "seeds that a column names as streams": Object.fromEntries(
      [0, 1, 2].map((s) => [`seed${s}.csv`, log(s + 1, 0, { score: 1 }, { more: { stream: s } })]),
    ),
    "seeds that run.json makes streams": {
      ...Object.fromEntries([0, 1, 2].map((s) => [`seed${s}.csv`, log(s + 1)])),
      "run.json": { format: 1, derive: [{ from: "$file", pattern: "seed{stream}" }] },
    },
    "a file for each monitor": {
      "a_s0.csv": log(1, 0, { a: 1 }),
      "a_s1.csv": log(1, 1, { b: 1 }),
      "a_s2.csv": log(1, 2, { c: 1 }),
    },
    "a file for each split": { "val.csv": only(log(1), "val"), "test.csv": only(log(1), "test") },
    "a log that is called study.json": {
      "study.json": [0, 1].map((episode) => ({ episode, success: episode > 0, score: [1, episode + 2] })),
    },
  }),
)("one run stays one: %s", async (_, contents) => {
  expect(await drop(filesOf(contents))).toBe("run");
});

test("seeds with rollouts of their own keep the run's question, even behind another", async () => {
  const logs = [0, 1, 2].map((s) => log(s + 1, 0, { score: 1 }, { more: { seed: s } }));
  expect(await drop(filesOf(Object.fromEntries([0, 1, 2].map((s) => [`seed${s}.csv`, log(s + 1)]))))).toBe("refused");
  expect(await drop(filesOf({ "log.csv": joined(logs) }))).toBe("refused");
  expect(await drop(filesOf({ "log.csv": joined(logs).replace(",t,", ",step_idx,") }))).toBe("refused");
});

test.each([
  [{ runs: ["{benchmark}_{seed}.csv"] }, /has \{seed\}, which is no label.*A seed is a \{repeat\}/],
  [{ runs: ["{method}/{repeat}"] }, /fits no folder or log, such as "a_0.csv"/],
  [{ runs: ["../a_0.csv"] }, /outside the study's folder/],
  [{ runs: ["a_0.csv"], monitors: "{method}{repeat}" }, /at monitors.*nothing between them/],
  [{ runs: ["a_0.csv"], columns: { repeat: "sead" } }, /No run has the column "sead"/],
  [{ runs: ["a_0.csv"], bye: "seen" }, /The key "bye" is unknown/],
  [{ runs: ["a_0.csv"], format: 2 }, /newer timertrap/],
])("a bad study.json is refused: %j", async (manifest, wording) => {
  await expect(loaderOf({ "a_0.csv": log(1), "study.json": { format: 1, ...manifest } }).plan()).rejects.toThrow(
    wording,
  );
});

test("each run is told as it arrives, a listed one that is absent too, and a simulated study marks them all", async () => {
  const counts = [];
  const manifest = { format: 1, origin: "simulated", runs: ["{method}.csv", { path: "gone", method: "c" }] };
  const study = await loadStudy(
    { "a.csv": log(1), "b.csv": log(1, 1), "study.json": manifest },
    { onRun: ({ runs, refused }) => counts.push(runs.size + refused.size) },
  );
  expect([counts, layoutOf(study).methods]).toEqual([
    [1, 2, 3],
    ["a", "b", "c"],
  ]);
  expect(study.refused.get("gone").problems[0].message).toMatch(/not here/);
  expect([...study.runs.values()].map((run) => run.savedManifest.origin)).toEqual(["simulated", "simulated"]);
});

test("one answer serves all runs of the same shape, and no others", async () => {
  const won = (name) => log(1, 0, { [name]: 1 }, { outcome: "won" });
  const loader = loaderOf({
    "x/a.csv": won("score"),
    "x/b.csv": won("score"),
    "x/c.csv": won("risk"),
    "y/d.csv": log(1),
    "study.json": { format: 1, runs: ["*/{method}.csv"] },
  });
  const plan = await loader.plan();
  const asked = await loader.load(plan);
  const answers = answered(asked, {}, "x/a.csv", asked.refused.get("x/a.csv").question.answers[0].manifest);
  const study = await loader.load(plan, { answers });
  expect([asked.refused.size, Object.keys(answers).sort(), study.runs.size]).toEqual([
    3,
    ["x/a.csv", "x/b.csv", "x/c.csv"],
    4,
  ]);
  expect([...savedAnswers(study, answers)]).toEqual([["x", { format: 1, columns: { success: "won" } }]]);
});

test("labels can be corrected for one run, or swapped for all", async () => {
  const loader = loaderOf({ "out/v1.csv": log(1, 0), "out/v2.csv": log(1, 1) });
  const plan = await loader.plan();
  const under = async (manifest) => Object.keys(cellsOf(await loader.load(await loader.plan(manifest))));
  expect(await under(withRun(plan, "v2.csv", { method: "ours" }))).toEqual(["v1 on out", "ours on out"]);
  expect(await under(withSwapped(plan, "method", "benchmark"))).toEqual(["score on v1", "score on v2"]);
});

describe("a file that is added to an open run", () => {
  const lower = { format: 1, monitors: [{ name: "score", direction: "lower" }] };
  async function add(contents, added, as) {
    const files = filesOf(contents);
    return withAddedFiles(studyOfRun(await loadRun(files)), files, filesOf(added), as);
  }

  test("joins it, if it has another monitor's column", async () => {
    const files = await add({ "v1.csv": log(1) }, { "more.csv": log(1, 1, { risk: 1 }) }, "monitor");
    expect((await loadRun(files)).monitors.map(({ name }) => name)).toEqual(["score", "risk"]);
  });

  test("is another method, read as the first is, if it has the same columns", async () => {
    const study = await drop(await add({ "v1.csv": log(1), "run.json": lower }, { "v2.csv": log(1, 1) }, "monitor"));
    expect(Object.keys(cellsOf(study))).toEqual(["v1 on v1", "v2 on v1"]);
    expect(study.runs.get("v2").monitors[0].definition.direction).toBe("lower");
  });

  test("borrows the outcomes that it lacks", async () => {
    const open = { "a/episodes.csv": columnsOf(log(1), [0, 1, 2, 3]), "a/steps.csv": columnsOf(log(1), [0, 1, 4, 5]) };
    const study = await drop(await add(open, { "b.csv": columnsOf(log(1, 1), [0, 1, 4, 5]) }, "monitor"));
    expect(Object.keys(cellsOf(study))).toEqual(["a on a", "b on a"]);
  });

  test("is another benchmark, if it is another run, and a study takes a third", async () => {
    const files = await add({ "lift.csv": log(1) }, { "pour.csv": log(2) }, "run");
    const study = await drop(files);
    expect(Object.keys(cellsOf(study))).toEqual(["score on lift", "score on pour"]);
    const more = await drop(await withAddedFiles(study, files, filesOf({ "new.csv": log(2, 1) }), "monitor"));
    expect(Object.keys(cellsOf(more))).toEqual(["score on lift", "score on pour", "new on pour"]);
  });
});

test("a threshold serves the run whose folder it is in, and one at the top is said to serve none", async () => {
  const saved = { format: 1, monitor: { name: "score" }, alpha: 0.1, successes: 0, all: { times: [0], values: [1] } };
  const logs = Object.fromEntries([0, 1, 2].map((s) => [`seed${s}/log.csv`, log(1, s)]));
  const study = await drop(filesOf({ ...logs, "seed1/threshold.json": saved, "threshold.json": saved }));
  expect([...study.runs.values()].map(({ monitors }) => monitors[0].saved)).toEqual([undefined, saved, undefined]);
  expect(headingOf(study, studySettings(study)).notices[0].message).toMatch(/^No run uses threshold.json/);
});

test("a run's own protocol is said not to give the study's settings", async () => {
  const own = { "seed0/log.csv": log(1), "seed1/log.csv": log(1, 1), "seed1/protocol.json": { format: 1, alpha: 0.3 } };
  const study = await loadStudy(own);
  const { settings, notices } = headingOf(study, studySettings(study));
  expect([settings.alpha, notices[0].message]).toEqual([
    0.1,
    expect.stringMatching(/^The protocol of seed1 has other/),
  ]);
});

test("200 runs open, and more than the limit are refused", async () => {
  const many = (count, text) =>
    Object.fromEntries(Array.from({ length: count }, (_, r) => [`m${r % 20}x/seed${Math.floor(r / 20)}.csv`, text(r)]));
  const study = await drop(filesOf(many(200, (r) => log(1, r))));
  expect([study.runs.size, layoutOf(study).methods.length]).toEqual([200, 20]);
  const listed = { ...many(1001, () => "x"), "study.json": { format: 1, runs: ["{method}/seed{repeat}.csv"] } };
  await expect(loaderOf(listed).plan()).rejects.toThrow(/at most 1,000 runs/);
}, 60_000);

test("a study is not read as one run, unless it only labels one", async () => {
  const own = {
    "log.csv": log(1, 0, { a_s0: 1, a_s1: 1 }),
    "study.json": { format: 1, runs: ["."], monitors: "{method}_s{repeat}" },
  };
  expect(cellsOf(await drop(filesOf(own)))).toEqual({ "a on log": ["0", "1"] });
  expect((await load(own)).monitors).toHaveLength(2);
  await expect(load({ ...own, "study.json": { format: 1, runs: ["{benchmark}.csv"] } })).rejects.toThrow(
    /a study of several runs/,
  );
});

test("two files become a study once the question that hid their clash is answered", async () => {
  const files = filesOf(
    Object.fromEntries([1, 2].map((v) => [`v${v}.csv`, log(1, v, { score: 1 }, { outcome: "won" })])),
  );
  const refused = await attempt(() => loadRun(files, { manifest: { format: 1, columns: { success: "won" } } }));
  expect((await new StudyLoader(files).insteadOf(refused)).runs.map(({ labels }) => labels)).toEqual([
    { method: "v1" },
    { method: "v2" },
  ]);
});

test("runs of the same rollouts share a benchmark, whatever their own names", async () => {
  const runs = [1, 2].flatMap((v) => [
    [`out/v${v}/log.csv`, log(1, v)],
    [`out/v${v}/run.json`, { format: 1, name: `Version ${v}` }],
  ]);
  expect(Object.keys(cellsOf(await drop(filesOf(Object.fromEntries(runs)))))).toEqual(["v1 on out", "v2 on out"]);
});
