import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../metrics/settings";
import { buildReport } from "../../report/report";
import { codesOf, csv, endsOf, jsonLines, load, namesOf, plainEpisodes, refusal } from "../../run/testing/load-files";
import { elapsedSince, looksLikeClock } from "../assembly/clock";
import { episodesOfPaths, splitOfPath, tasksOfPaths } from "./file-names";
import { isIndex, thresholded } from "./monitors";
import { isCounter } from "./shape";

const one = (rows, manifest?) => load({ "log.csv": csv(rows) }, manifest);

describe("roles by name", () => {
  test("go in the order of the names, and can be switched off", async () => {
    const rows = "trial,episode_id,success,frame,step,stream | 9,a,1,0,0,s | 9,a,1,10,1,s";
    expect(plainEpisodes(await one(rows))).toMatchObject([{ episode: "a", end: 1, stream: "s" }]);
    expect(plainEpisodes(await one(rows, { columns: { stream: null, time: "Frame" } }))).toMatchObject([
      { end: 10, stream: "all" },
    ]);
  });

  test("outcome is believed only if it holds words", async () => {
    expect((await refusal({ "a.csv": csv("episode,outcome,t | 1,1,0 | 2,0,0") })).question.role).toBe("success");
  });

  test("a rounded score is not the first guess for the episode", async () => {
    const rows = Array.from(
      { length: 60 },
      (_, i) => `${((i * 3) % 7) / 10},${Math.floor(i / 9)},${i % 9},${+(i < 27)}`,
    );
    const { question } = await refusal({ "a.csv": csv(["risk,xq,step,success", ...rows].join(" | ")) });
    expect(question.answers[0].manifest.columns.episode).toBe("xq");
  });

  test("two outcomes must agree", async () => {
    expect((await refusal({ "a.csv": csv("episode,success,failed,t | 1,1,1,0") })).text).toMatch(/says otherwise/);
  });

  test("a name that all tables have goes first", async () => {
    const run = await load({
      "e.csv": csv("task_id,task_name,episode,success | 0,lift,1,1"),
      "s.csv": csv("task_name,episode,t | lift,1,0 | lift,1,1"),
    });
    expect(run.episodes.taskNames).toEqual(["lift"]);
  });

  test("a setting's name does not go before the episode's own", async () => {
    const run = await load({
      "a.json": { config: { duration: 600 }, episodes: [{ episode: 1, success: true, steps: 7 }] },
    });
    expect(endsOf(run)).toEqual([7]);
  });

  test("a description beside the id is the title", async () => {
    expect((await one("task_id,task_description,episode,success,t | 0,lift it,1,1,0")).episodes.taskTitles).toEqual([
      "lift it",
    ]);
  });

  test("a task of several columns joins tables that have only some of them", async () => {
    const files = {
      "e.csv": csv("task,mode,episode,success | a,x,1,1 | b,y,1,0"),
      "s.csv": csv("task,episode,t | a,1,4 | b,1,0 | b,1,6"),
    };
    expect(plainEpisodes(await load(files, { columns: { task: ["task", "mode"] } }))).toMatchObject([
      { task: "a / x", end: 4 },
      { task: "b / y", end: 6 },
    ]);
  });
});

describe("file names", () => {
  test.each([
    ["validation.csv", "calibration"],
    ["pi0_val_unseen.csv", "test"],
    ["eval_calib.jsonl.gz", "calibration"],
    ["train/eval.csv", "train"],
    ["test/deep/a.csv", undefined],
    ["contest.csv", undefined],
    ["train_test.csv", undefined],
  ])("%s is %s", (path, split) => expect(splitOfPath(path)).toBe(split));

  test("name tasks", () => {
    expect(tasksOfPaths(["pi0.5.csv.gz", "b.csv"], false)).toEqual(["pi0.5", "b"]);
    expect(tasksOfPaths(["lift_val.csv", "lift_test.csv", "test_push.csv"], true)).toEqual(["lift", "lift", "push"]);
    expect(tasksOfPaths(["lift/log.csv", "push/log.csv"], false)).toEqual(["lift", "push"]);
  });

  test("name episodes", () => {
    expect(episodesOfPaths(["a/0.csv", "b/0.csv", "b/1.csv"])).toEqual(["a/0", "b/0", "b/1"]);
    expect(episodesOfPaths(["a/scores.csv", "b/scores.csv"])).toEqual(["a", "b"]);
  });

  test("one split's word alone makes no split", async () => {
    expect([...(await load({ "train.csv": csv("episode,success,t | 1,1,0") })).episodes.split]).toEqual([0]);
  });

  test("files are tasks if ids repeat, but not if an episode merely goes on", async () => {
    const [a, H] = ["1,1,0 | 2,0,0 | 3,0,0 | 3,0,1", "episode,success,t"];
    const tasksWith = async (b) =>
      (await load({ "a.csv": csv(`${H} | ${a}`), "b.csv": csv(`${H} | ${b}`) })).episodes.taskNames;
    expect(await tasksWith("1,0,0 | 2,0,0")).toEqual(["a", "b"]);
    expect(await tasksWith("3,0,2 | 4,1,0")).toEqual(["all"]);
  });

  test("a folder per episode joins its outcome to its scores", async () => {
    const run = await load({
      "a/meta.json": { success: true },
      "a/s.csv": csv("t,x | 0,1 | 1,0"),
      "b/meta.json": { success: false },
      "b/s.csv": csv("t,x | 0,1 | 5,2"),
    });
    expect(plainEpisodes(run)).toMatchObject([
      { episode: "a", failed: false, end: 1 },
      { episode: "b", failed: true, end: 5 },
    ]);
  });

  test("derive reads files and folders", async () => {
    const derive = [
      { from: "$folder", pattern: "seed{stream}" },
      { from: "$file", pattern: "{task}_{episode}_{success}" },
    ];
    const run = await load(
      { "seed1/pick_up_07_fail.csv": csv("score | 1 | 2"), "seed2/push_1_pass.csv": csv("score | 3") },
      { derive },
    );
    expect(plainEpisodes(run)).toMatchObject([
      { stream: "1", task: "pick_up", episode: "07", failed: true, end: 1 },
      { stream: "2", task: "push", episode: "1", failed: false, end: 0 },
    ]);
  });

  test("what is no data is passed over and listed", async () => {
    const files = {
      "log.csv": csv("episode,success,t | 1,1,0 | 2,0,0 | 3,0,0"),
      "summary.json": { success: 0.5, timestamp: 1 },
      "a.mp4": "",
      ".x.csv": "",
      "rates.csv": csv("task,rate | a,1"),
    };
    expect((await load(files)).reading.passedOver.map(({ path }) => path).sort()).toEqual([
      ".x.csv",
      "a.mp4",
      "rates.csv",
      "summary.json",
    ]);
    expect((await load(files, { files: ["log.csv"] })).leftOut).toEqual(["rates.csv", "summary.json"]);
  });
});

test("a zip that `files` leaves out counts as left out, unless it is a run of its own", async () => {
  const log = csv("episode,success,t | 1,1,0");
  const zip = (...names) => zipSync(Object.fromEntries(names.map((name) => [name, strToU8(log)])));
  const files = {
    "log.csv": log,
    "more.zip": zip("b.csv"),
    "bundle.zip": zip("b.csv", "run.json"),
    "videos.zip": zip("a.mp4"),
  };
  expect((await load(files, { files: ["log.csv"] })).leftOut).toEqual(["more.zip"]);
});

describe("time", () => {
  test("pandas' unnamed index is asked about if it holds seconds, and not if it numbers the rows", async () => {
    const indexed = (...index) => ({
      "log.csv": csv(
        `,episode,success,score | ${["a,1", "a,1", "b,0", "b,0"].map((id, i) => `${index[i]},${id},${4 - i}`).join(" | ")}`,
      ),
    });
    const { question } = await refusal(indexed(0, 0.5, 0, 2.5));
    expect(endsOf(await load(indexed(0, 0.5, 0, 2.5), question.answers[0].manifest))).toEqual([0.5, 2.5]);
    expect(endsOf(await load(indexed(0, 1, 6, 7)))).toEqual([1, 1]);
    expect(endsOf(await load(indexed(0, 0, 0, 0)))).toEqual([1, 1]);
    expect(endsOf(await load(indexed(8, 9, 10, 0)))).toEqual([1, 1]);
    const { answers } = (await refusal(indexed(0, 8, 0, 4))).question;
    expect(endsOf(await load(indexed(0, 8, 0, 4), answers[0].manifest))).toEqual([8, 4]);
    expect(endsOf(await load(indexed(0, 1, 0, 1)))).toEqual([1, 1]);
  });

  test("an index with gaps is asked about wherever its episodes start, since counting rows moves the cutoff", async () => {
    // The failure's high score comes at step 9, after the success has ended at 4. It is its second row, though.
    const files = { "log.csv": csv(",episode,success,score | 2,a,1,1 | 3,a,1,2 | 4,a,1,1 | 1,b,0,0 | 9,b,0,5") };
    const { answers } = (await refusal(files)).question;
    const runs = await Promise.all(answers.map(({ manifest }) => load(files, manifest)));
    expect(runs.map(endsOf)).toEqual([
      [4, 9],
      [2, 1],
    ]);
    expect(runs.map((run) => buildReport(run, DEFAULT_SETTINGS).monitors.score.ranking.auc)).toEqual([0, 1]);
  });

  test("an index shows rows that were sorted out of order, and passes environments that take turns", async () => {
    const sorted = { "log.csv": csv(",episode,success,score | 2,a,1,3 | 1,a,1,2 | 0,a,1,1 | 3,b,0,4 | 4,b,0,5") };
    expect((await refusal(sorted)).problems[0]).toMatchObject({ place: "line 3", column: "Unnamed: 0" });
    expect(endsOf(await one(",episode,success,score | 0,a,1,3 | 1,b,0,2 | 2,a,1,1 | 3,b,0,1"))).toEqual([1, 1]);
  });

  test("dates under an unknown name are asked about, unless they only say when an episode ran", async () => {
    const at = (second) => `2026-03-04 10:00:0${second}`;
    const dated = (...seconds) => ({
      "log.csv": csv(
        `episode,success,logged_at,score | ${["a,1", "a,1", "b,0", "b,0"].map((id, i) => `${id},${at(seconds[i])},${4 - i}`).join(" | ")}`,
      ),
    });
    const { question } = await refusal(dated(0, 2, 3, 9));
    expect(endsOf(await load(dated(0, 2, 3, 9), question.answers[0].manifest))).toEqual([2, 6]);
    expect(endsOf(await load(dated(0, 0, 3, 3)))).toEqual([1, 1]);
  });

  const extents = (...spans) => ({
    first: Float64Array.from(spans, ([from]) => from),
    last: Float64Array.from(spans, ([, to]) => to),
  });

  test("is a clock if episodes follow each other or start late", () => {
    expect(looksLikeClock(extents([0, 9], [10, 19], [20, 25]))).toBe(true);
    expect(looksLikeClock(extents([1000, 1009], [1000, 1020]))).toBe(true);
    expect(looksLikeClock(extents([10, 90], [10, 200], [15, 80]))).toBe(false);
    expect(looksLikeClock(extents([3, 3], [50, 50], [70, 70]))).toBe(false);
  });

  test("equal spans of a clock come out equal", () => {
    for (const origin of [1772618400.1, 1772618433.7, 1772619999.999])
      expect(elapsedSince(origin)(origin + 0.3)).toBe(0.3);
  });

  test("a clock shifts onsets, unless it is switched off", async () => {
    const rows = "episode,success,onset,t | 1,0,103,100 | 1,0,103,104 | 2,1,,200 | 2,1,,202";
    expect(plainEpisodes(await one(rows))).toMatchObject([{ end: 4, onset: 3 }, { end: 2 }]);
    expect(endsOf(await one(rows, { clock: false }))).toEqual([104, 202]);
  });

  test("a timestamp that occurs once in each episode, or stands still, is not the time", async () => {
    expect(endsOf(await one("episode,success,timestamp,steps | 1,1,1772618400,5 | 2,0,1772618500,9"))).toEqual([5, 9]);
    expect(endsOf(await one("episode,success,time,step | 1,1,77,0 | 1,1,77,1"))).toEqual([1]);
    expect(
      endsOf(
        await load({
          "a.jsonl": jsonLines([
            { success: 1, time: 77, x: [1, 0] },
            { success: 0, time: 88, x: [1, 0, 1] },
          ]),
        }),
      ),
    ).toEqual([1, 2]);
  });

  test("a duration that rises by one is a counter, but not among episodes", async () => {
    expect([isCounter(Float64Array.of(1, 2, 3, 1, 2)), isCounter(Float64Array.of(5, 5, 6, 9))]).toEqual([true, false]);
    expect(endsOf(await one("episode,success,length | 1,1,10 | 2,1,11 | 3,0,12"))).toEqual([10, 11, 12]);
  });
});

describe("ends", () => {
  const perStep = (column, cells) =>
    `episode,${column},t,x | ${cells.flatMap((own, e) => [...own].map((cell, t) => `${e},${cell},${t},${t % 2}`)).join(" | ")}`;

  test("success that turns true for good ends the episode, even at its first sample", async () => {
    const run = await one(perStep("success", ["0111", "0011", "1111", "0000"]));
    expect([endsOf(run), run.reading.padding]).toEqual([[1, 2, 0, 3], 6]);
  });

  test("success that turns back is read as told", async () => {
    const failedUnder = async (outcomeFrom) => [
      ...(await one(perStep("success", ["010", "0101"]), { outcomeFrom })).episodes.failed,
    ];
    expect([await failedUnder("last"), await failedUnder("any")]).toEqual([
      [1, 0],
      [0, 0],
    ]);
  });

  test("a done flag that labels whole episodes ends nothing", async () => {
    expect(endsOf(await one("episode,success,terminated,t | 1,1,1,0 | 1,1,1,1 | 2,0,0,0 | 2,0,0,1 | 2,0,0,2"))).toEqual(
      [1, 2],
    );
  });

  test("rows with no score are padding only where a task's episodes all end together", async () => {
    const rows = "episode,success,t,x | 1,1,0,1 | 1,1,1,2 | 1,1,2, | 2,0,0,1 | 2,0,1,2 | 2,0,2,3";
    expect(endsOf(await one(rows))).toEqual([1, 2]);
    expect(endsOf(await one(`${rows} | 2,0,3,4`))).toEqual([2, 3]);
  });

  test("a named duration is the end, also past the last sample", async () => {
    expect(
      endsOf(await one("episode,success,d,t | 1,1,1.5,0 | 1,1,1.5,2 | 2,0,9,0", { columns: { duration: "d" } })),
    ).toEqual([1.5, 9]);
  });

  test("a failure with no samples ends at the time limit, else at 0, with a notice", async () => {
    const files = {
      "a.jsonl": jsonLines([
        {
          episode: 1,
          success: true,
          steps: [
            { t: 0, x: 1 },
            { t: 3, x: 2 },
          ],
        },
        { episode: 2, success: false, steps: [] },
      ]),
    };
    expect(endsOf(await load(files, { timeLimit: 9 }))).toEqual([3, 9]);
    const run = await load(files);
    expect(endsOf(run)).toEqual([3, 0]);
    expect(codesOf(run)).toContain("failures-without-samples");
  });

  test("an onset flag's first true sample is the onset", async () => {
    const run = await one("episode,success,slip,t | 1,0,0,0 | 1,0,1,2 | 1,0,0,4 | 2,0,0,0", {
      columns: { onsetFlag: "slip" },
    });
    expect([...run.episodes.statedOnset]).toEqual([2, Number.NaN]);
  });
});

describe("monitors", () => {
  test("by name", () => {
    expect(["Unnamed: 0", "__index_level_0__", "index", "indexed"].map(isIndex)).toEqual([true, true, true, false]);
    expect(["a_threshold", "A Threshold", "threshold"].map(thresholded)).toEqual(["a", "A", undefined]);
  });

  test("are numeric columns that vary in an episode, and score", async () => {
    const run = await one(
      "episode,success,t,frame,seed,note,flag,score,x,x_threshold,timer | 1,1,0,0,7,a,true,1,1,5,0 | 1,1,1,1,7,b,false,1,2,6,1",
    );
    expect(namesOf(run)).toEqual(["score", "x", "timer (logged)"]);
    expect([...run.monitors[1].threshold]).toEqual([5, 6]);
  });

  test("a counter is one too, but never the first", async () => {
    expect(namesOf(await one("episode,success,t,query,x | 1,1,0,0,0.5 | 1,1,5,1,0.7"))).toEqual(["x", "query"]);
  });

  test("are negated and then summed; their threshold is only negated", async () => {
    const monitors = [{ name: "m", column: "x", direction: "lower", transform: { sum: 2 }, threshold: "h" }];
    const [{ score, threshold }] = (
      await one("episode,success,t,x,h | 1,1,0,1,5 | 1,1,1,2,5 | 1,1,2,,6 | 1,1,3,4,6", { monitors })
    ).monitors;
    expect([[...score.value], [...threshold]]).toEqual([
      [-1, -3, Number.NaN, -4],
      [-5, -5, -6, -6],
    ]);
  });

  test("may log their threshold per row, in another file, or once per episode", async () => {
    const thresholds = async (files) =>
      (await load(files)).monitors.map(({ threshold }) => threshold && [...threshold]);
    const scores = csv("episode,success,t,a | 1,1,0,1 | 1,1,1,2");
    expect(
      await thresholds({
        "s.csv": csv("episode,success,t,monitor,score,threshold | 1,1,0,b,1, | 1,1,0,a,1,7 | 1,1,1,a,2,8"),
      }),
    ).toEqual([[7, 8], null]);
    expect(await thresholds({ "s.csv": scores, "h.csv": csv("episode,t,a_threshold | 1,1,8 | 1,0.5,3") })).toEqual([
      [Number.NaN, 8],
    ]);
    expect(await thresholds({ "s.csv": scores, "e.csv": csv("episode,a_threshold | 1,9") })).toEqual([[9, 9]]);
  });

  test("may each have rows of their own at one time", async () => {
    const run = await one("episode,success,t,a,b | 1,1,0,1, | 1,1,0,,3 | 1,1,1,2, | 1,1,1,,4");
    expect(plainEpisodes(run)[0].scores).toEqual({
      a: [
        [0, 1],
        [1, 2],
      ],
      b: [
        [0, 3],
        [1, 4],
      ],
    });
  });
});
