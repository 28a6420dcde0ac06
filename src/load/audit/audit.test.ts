import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { arrow, parquet, table } from "../../run/testing/layouts";
import { codesOf, csv, endsOf, jsonLines, load, refusal } from "../../run/testing/load-files";
import { answered, contentOf, contentOfRollouts, logOf, plainRollouts, rowsOf } from "../testing/answers";
import { chiSquareTail } from "./dependence";

const ROLLOUTS = plainRollouts();
const AGAIN = plainRollouts(2);
const isLast = ({ step }, { scores }) => step === scores.length - 1;

/** The first answers give these very rollouts, after so many questions. */
async function expectRollouts(files, rollouts, questions) {
  const { run, asked } = await answered(files);
  expect(contentOf(run)).toEqual(contentOfRollouts(rollouts));
  expect(asked).toHaveLength(questions);
  return run;
}

const padded = (fill) =>
  ROLLOUTS.map((rollout) => ({
    ...rollout,
    real: rollout.scores.length,
    scores: Array.from({ length: 30 }, (_, i) => rollout.scores[i] ?? fill(rollout, i)),
  }));
const goingOn = padded(({ episode }, i) => Number(Math.sin(episode * 31 + i).toFixed(3)));

describe("samples are real", () => {
  test.each([
    ["zeros", logOf(padded(() => 0))],
    ["-1", logOf(padded(() => -1))],
    ["the last score", logOf(padded(({ scores }) => scores.at(-1)))],
    [
      "zeros, while a position goes on moving",
      logOf(
        padded(() => 0),
        ({ step }) => ({ x: Math.sin(step) }),
      ),
    ],
    ["live scores, with a count of any name", logOf(goingOn, (_, { real }) => ({ T: real }))],
    ["live scores, with a mask", logOf(goingOn, ({ step }, { real }) => ({ alive: step < real }))],
    ["live scores, with is_pad", logOf(goingOn, ({ step }, { real }) => ({ is_pad: step >= real }))],
    ["live scores, with a pulse", logOf(goingOn, ({ step }, { real }) => ({ is_last: step === real - 1 }))],
    [
      "whole repeated rows",
      logOf(
        padded(({ scores }) => scores.at(-1)),
        ({ step }, { real }) => ({ step: Math.min(step, real - 1) }),
      ),
    ],
    [
      "arrays whose times are zeros too",
      {
        "a.jsonl": jsonLines(
          padded(() => 0).map(({ real, scores, ...rest }) => ({
            ...rest,
            score: scores,
            t: scores.map((_, i) => (i < real ? i : 0)),
          })),
        ),
      },
    ],
  ])("padding of %s", (_, files) => expectRollouts(files, ROLLOUTS, 1));

  test.each([0, null])("padding of %s at the start", async (filler) => {
    const late = ROLLOUTS.map((one) => ({
      ...one,
      scores: [...new Array(30 - one.scores.length).fill(filler), ...one.scores],
    }));
    expect(Math.min(...endsOf(await expectRollouts(logOf(late), ROLLOUTS, 1)))).toBe(11);
  });

  test("blanks up to one end are dropped unasked", () => expectRollouts(logOf(padded(() => null)), ROLLOUTS, 0));

  test("a score that is held for a few steps at a time is no padding", async () => {
    const held = goingOn.map((rollout) => ({
      ...rollout,
      scores: rollout.scores.map((_, i, all) => all[i - (i % 5)]),
    }));
    await expectRollouts(logOf(held), held, 0);
  });

  test("a subtask's flag does not end the episode", () =>
    expectRollouts(
      logOf(ROLLOUTS, ({ step }) => ({ "grasp.done": step > 5 })),
      ROLLOUTS,
      1,
    ));
});

describe("an episode is one stretch", () => {
  const both = [...ROLLOUTS, ...AGAIN];
  const seedOf = (e) => Number(e >= ROLLOUTS.length);

  test.each([
    ["a seed", (_, __, e) => ({ seed: seedOf(e) })],
    ["nothing", () => ({})],
    ["nothing, with no time", () => ({ step: undefined })],
    ["a clock that runs on", ({ step }, _, e) => ({ step: undefined, timestamp: 1772618400 + e * 40 + step })],
    ["jittered seconds", ({ step }, _, e) => ({ step: undefined, t: step / 10 + (e % 7) / 100 })],
  ])("ids that restart, told apart by %s", (_, change) => expectRollouts(logOf(both, change), both, 1));

  test("an answer says what it makes of the log, and none merges episodes", async () => {
    const { question } = await refusal(logOf(both, (_, __, e) => ({ seed: seedOf(e) })));
    expect(question.answers[0]).toMatchObject({
      label: '"seed" is the robot, day or seed of the rollouts (96 episodes in 2 tasks and 2 streams)',
      examples: ["0", "1"],
    });
    expect(question.answers.some(({ manifest }) => manifest.outcomeFrom)).toBe(false);
  });

  test("shuffled rows show it by their repeated times", () => {
    const rows = rowsOf(both, (_, __, e) => ({ worker: seedOf(e) })).sort((a, b) => a.score - b.score);
    return expectRollouts({ "log.csv": table(rows) }, both, 1);
  });

  test("two tables that were both appended to", () => {
    const episodes = table(both.map(({ scores: _, ...facts }) => facts));
    return expectRollouts({ "episodes.csv": episodes, ...logOf(both, () => ({ success: undefined })) }, both, 1);
  });

  test("an id that is an environment, which resets itself", () => {
    let step = 0;
    const change = (row, rollout) => ({ episode: 0, step: step++, done: isLast(row, rollout) });
    return expectRollouts(logOf(ROLLOUTS, change), ROLLOUTS, 1);
  });

  test("a loop that crashed and ran the episode again", () => {
    const crashed = { ...AGAIN[9], success: false, scores: AGAIN[9].scores.slice(0, 6) };
    return expectRollouts(logOf(ROLLOUTS.toSpliced(9, 0, crashed)), ROLLOUTS, 1);
  });

  test("the same rollouts under two methods are two monitors", async () => {
    const other = ROLLOUTS.map((rollout) => ({ ...rollout, scores: rollout.scores.map((score, i) => score * i) }));
    const { run } = await answered(logOf([...ROLLOUTS, ...other], (_, __, e) => ({ method: "ab"[seedOf(e)] })));
    expect([run.episodes.count, run.monitors.map(({ name }) => name)]).toEqual([48, ["a", "b"]]);
  });

  test.each([
    ["a pause", logOf(ROLLOUTS, ({ step }) => ({ step: step > 0 ? step + 400 : 0 }))],
    [
      "steps sorted as text",
      { "log.csv": table(rowsOf(ROLLOUTS).sort((a, b) => (`${a.step}` < `${b.step}` ? -1 : 1))) },
    ],
    ["rows in reverse", { "log.csv": table(rowsOf(ROLLOUTS).reverse()) }],
    ["a counter within chunks", logOf(ROLLOUTS, ({ step }) => ({ step: undefined, chunk: step % 8 }))],
  ])("%s is no break", (_, files) => expectRollouts(files, ROLLOUTS, 0));
});

describe("time runs from the episode's start", () => {
  test("a latency is no time", async () => {
    const run = await expectRollouts(
      logOf(ROLLOUTS, ({ score }) => ({ step: undefined, time: score / 100 })),
      ROLLOUTS,
      1,
    );
    expect(Math.max(...endsOf(run))).toBe(29);
  });

  test("a share of the episode's length is no time", async () => {
    const progress = ({ step }, { scores }) => ({ step: undefined, t: step / (scores.length - 1) });
    expect(Math.max(...endsOf(await expectRollouts(logOf(ROLLOUTS, progress), ROLLOUTS, 1)))).toBe(29);
  });

  test("a countdown is no time", () =>
    expectRollouts(
      logOf(ROLLOUTS, ({ step }) => ({ step: 30 - step })),
      ROLLOUTS,
      1,
    ));

  test("a few episodes that took over an environment are restarted", async () => {
    const { run } = await answered(logOf(ROLLOUTS, ({ step, episode }) => ({ step: step + (episode > 21 ? 13 : 0) })));
    expect(Math.max(...run.monitors[0].score.time)).toBe(29);
  });
});

describe("an episode has ended", () => {
  const cut = [...ROLLOUTS, { ...AGAIN[45], episode: 24, isCut: true, scores: AGAIN[45].scores.slice(0, 9) }];

  test("the last one lacks the flag", async () => {
    const run = await expectRollouts(
      logOf(cut, (row, own) => ({ done: isLast(row, own) && !own.isCut })),
      ROLLOUTS,
      0,
    );
    expect(codesOf(run)).toContain("unfinished");
  });

  test.each([
    ["is the only failure to stop early", () => ({})],
    ["has no outcome", (row, own) => ({ success: isLast(row, own) && !own.isCut ? row.success : "" })],
  ])("the last one %s", (_, change) => expectRollouts(logOf(cut, change), ROLLOUTS, 1));

  test("a flag that only successes have is not lacking", () =>
    expectRollouts(
      logOf(ROLLOUTS, (row, own) => ({ terminated: isLast(row, own) && own.success })),
      ROLLOUTS,
      0,
    ));
});

describe("episodes are distinct", () => {
  const text = table(rowsOf(ROLLOUTS));
  const perEpisode = (name) =>
    Object.fromEntries(ROLLOUTS.map((one, e) => [name(e), table(rowsOf([one], () => ({ episode: undefined })))]));
  const twoTables = {
    "episodes.csv": table(ROLLOUTS.map(({ scores: _, ...facts }) => facts)),
    ...logOf(ROLLOUTS, () => ({ success: undefined })),
  };
  const zipped = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([path, own]) => [path, strToU8(own)])));

  test.each([
    ["a second download", { "log.csv": text, "log (1).csv": text }, 0],
    ["a zip of two tables", { ...twoTables, "all.zip": zipped(twoTables) }, 0],
    ["an exported run", { "log.csv": text, "run.zip": zipped({ "log.csv": text, "run.json": '{"format":1}' }) }, 0],
    ["an older backup", { "log.csv": text, "log.csv.bak": table(rowsOf(ROLLOUTS).slice(0, 500)) }, 1],
    [
      "shards that overlap",
      { "a.csv": table(rowsOf(ROLLOUTS.slice(0, 30))), "b.csv": table(rowsOf(ROLLOUTS.slice(25))) },
      1,
    ],
    [
      "a rounded copy",
      { "a.csv": text, "b.csv": table(rowsOf(ROLLOUTS, ({ score }) => ({ score: score.toFixed(2) }))) },
      1,
    ],
    ["a log that was written twice", logOf([...ROLLOUTS, ...ROLLOUTS]), 1],
    ["files under other names", { ...perEpisode((e) => `a${e}.csv`), ...perEpisode((e) => `again${e}.csv`) }, 1],
  ])("%s", (_, files, questions) => expectRollouts(files, ROLLOUTS, questions));

  test("a test episode is no calibration episode", async () => {
    const calibration = ROLLOUTS.slice(0, 4).map((one) => ({ ...one, split: "val" }));
    const run = await expectRollouts(
      logOf([...ROLLOUTS, ...calibration], (_, { split = "test" }) => ({ split })),
      ROLLOUTS,
      1,
    );
    expect(new Set(run.episodes.split)).toEqual(new Set([0]));
  });
});

describe("a task compares like with like", () => {
  // Slow episodes fail 3 times in 4 and score high; fast ones fail once in 4.
  const mixed = ["slow", "fast"].flatMap((mode, m) =>
    plainRollouts(m + 1).map((one) => ({
      ...one,
      mode,
      episode: one.episode + 24 * m,
      success: one.episode % 4 > 0 === (m === 1),
      scores: one.scores.map((score) => score + 3 - 3 * m),
    })),
  );
  const inFiles = (name) =>
    Object.fromEntries(
      ["slow", "fast"].map((mode) => [name(mode), table(rowsOf(mixed.filter((one) => one.mode === mode)))]),
    );
  const withMode = logOf(mixed, (_, { mode }) => ({ mode, is_slow: mode === "slow" }));

  test.each([
    ["a column", withMode],
    ["a stream", logOf(mixed, (_, { mode }) => ({ stream: mode }))],
    [
      "a column that is blank for the plain case",
      logOf(mixed, (_, { mode }) => ({ noise: mode === "slow" ? 0.5 : "" })),
    ],
    ["ids", logOf(mixed, (_, { mode, episode }) => ({ episode: `${mode}_${episode}` }))],
    [
      "the paths of videos",
      logOf(mixed, (_, { mode, task, episode }) => ({ video: `videos/${mode}/${task}${episode}.mp4` })),
    ],
    ["files", inFiles((mode) => `eval_${mode}.csv`)],
    ["folders", inFiles((mode) => `${mode}/logs/all.csv`)],
  ])("conditions in %s", async (_, files) => {
    expect((await expectRollouts(files, mixed, 1)).episodes.taskNames).toHaveLength(4);
  });

  const tagsOf = ({ mode }) => (mode === "slow" ? ["sim", "slow", "night"] : ["sim", "fast"]);
  const asPrinted = (one) => `['${tagsOf(one).join("', '")}']`;
  const taggedSteps = rowsOf(mixed, (_, one) => ({ tags: tagsOf(one) }));
  const records = mixed.map(({ mode, scores, ...one }) => ({ ...one, score: scores, tags: tagsOf({ mode }) }));
  const episodeTable = table(mixed.map((one) => ({ task: one.task, episode: one.episode, tags: asPrinted(one) })));

  test.each([
    ["steps in CSV", logOf(mixed, (_, one) => ({ tags: asPrinted(one) }))],
    ["steps in JSON Lines", { "log.jsonl": jsonLines(taggedSteps) }],
    ["steps in Parquet", { "log.parquet": parquet(taggedSteps) }],
    ["steps in Arrow", { "log.arrow": arrow(taggedSteps) }],
    ["records of episodes", { "log.jsonl": jsonLines(records) }],
    ["a table of episodes", { ...logOf(mixed), "episodes.csv": episodeTable }],
  ])("conditions in the tags of %s", async (_, files) => {
    const { episodes, manifest } = await expectRollouts(files, mixed, 1);
    expect(episodes.taskNames).toHaveLength(4);
    expect((await load(files, manifest)).episodes.taskNames).toEqual(episodes.taskNames);
    expect((await answered(files, { monitors: [{ name: "score" }] })).run.episodes.taskNames).toHaveLength(4);
  });

  test("also where the monitors are listed", async () => {
    expect((await answered(withMode, { monitors: [{ name: "score" }] })).run.episodes.taskNames).toHaveLength(4);
  });

  test.each([
    ["a verdict", (_, { success, episode }) => ({ why: success ? "goal" : ["dropped", "stuck"][episode % 2] })],
    ["a tally", (_, { success, episode }) => ({ bumps: success ? episode % 2 : episode % 5 })],
    ["an initial state", (_, { mode }) => ({ init_state: mode })],
  ])("%s is none", (_, change) => expectRollouts(logOf(mixed, change), mixed, 0));

  test("nothing is asked where the ranking would stay", async () => {
    const perfect = mixed.map((one) => ({ ...one, scores: one.scores.map((score) => score + (one.success ? 0 : 50)) }));
    await expectRollouts(
      logOf(perfect, (_, { mode }) => ({ mode })),
      perfect,
      0,
    );
  });

  test("taken as it is, it is asked once and stays a warning", async () => {
    const { manifest, label } = (await refusal(withMode)).question.answers.at(-1);
    expect(label).toMatch(/^Take it as it is/);
    const { notices, episodes } = await load(withMode, manifest);
    expect(episodes.taskNames).toHaveLength(2);
    expect(notices).toMatchObject([
      { level: "warning", message: expect.stringContaining('36 of 48 fail under "slow"') },
    ]);
  });

  test("a published run opens, under its question", async () => {
    const { notices } = await load(withMode, undefined, { published: true });
    expect(notices[0]).toMatchObject({
      code: "open-question",
      offer: { manifest: { columns: { task: ["task", "mode"] } } },
    });
  });

  // From the usual table of critical values.
  test.each([
    [6.635, 1, 0.01],
    [13.816, 2, 0.001],
    [23.209, 10, 0.01],
  ])("a chi-square of %d on %d degrees", (value, freedom, p) => {
    expect(Math.abs(chiSquareTail(value, freedom) / p - 1)).toBeLessThan(0.2);
  });

  test("tasks that differ only in case are pointed out, and a no-break space makes no other task", async () => {
    const withTasks = (...tasks) =>
      load({ "log.csv": table(tasks.map((task, episode) => ({ task, episode, success: 1, length: 5 }))) });
    expect(codesOf(await withTasks("pick up", "Pick up"))).toEqual(["lookalike-tasks"]);
    expect((await withTasks("pick up", "pick\u00a0up")).episodes.taskNames).toEqual(["pick up"]);
  });
});

describe("units agree", () => {
  const onsetOf = ({ episode }) => 11 + (episode % 17);
  const failures = (run) => [...run.episodes.statedOnset].filter((onset) => onset >= 0).sort();
  const expected = ROLLOUTS.filter(({ success }) => !success)
    .map(onsetOf)
    .sort();

  test.each([
    ["seconds at 20 Hz", (onset) => onset / 20, 1],
    ["steps beside a wall clock", (onset) => onset, 0, ({ step }, e) => ({ step: 5000 + 100 * e + step })],
  ])("onsets in %s", async (_, unit, questions, time = () => ({})) => {
    const change = (row, own, e) => ({ ...time(row, e), onset: own.success ? "" : unit(onsetOf(own)) });
    expect(failures(await expectRollouts(logOf(ROLLOUTS, change), ROLLOUTS, questions))).toEqual(expected);
  });

  const joints = (change) => ({
    ...logOf(ROLLOUTS),
    "joints.csv": table(
      rowsOf(ROLLOUTS, ({ step }) => ({
        success: undefined,
        score: undefined,
        gripper_command: Number(step >= 4),
        gripper_width: step >= 6 ? 0.03 : 0.08,
        ...change(step),
      })),
    ),
  });

  test.each([
    ["times in milliseconds", (step) => ({ step: step * 1000 })],
    ["a command in which 1 opens", (step) => ({ gripper_command: Number(step < 4) })],
  ])("sensors with %s", async (_, change) => {
    const { run, asked } = await answered(joints(change));
    expect([run.sensors, asked.length]).toEqual([(await load(joints(() => ({})))).sensors, 1]);
  });
});

describe("every log is accounted for", () => {
  const ofTask = (task, change?) =>
    table(
      rowsOf(
        ROLLOUTS.filter((one) => one.task === task),
        change,
      ),
    );
  const numbered = ROLLOUTS.map((one, episode) => ({ ...one, episode }));
  const outcomes = (key) => table(numbered.map(({ episode, task, success }) => ({ [key]: episode, task, success })));
  const steps = (key) =>
    table(
      rowsOf(numbered, ({ episode }) => ({ episode: undefined, task: undefined, success: undefined, [key]: episode })),
    );
  const untasked = () => ({ task: undefined });

  test.each([
    ["another ending", { "lift.csv": ofTask("lift"), "pour.out": ofTask("pour"), "notes.txt": "Ran well, mostly." }, 0],
    [
      "a score under two names",
      { "a.csv": ofTask("lift"), "b.csv": ofTask("pour", ({ score }) => ({ score: undefined, risk: score })) },
      1,
    ],
    ["a zipped .txt", { "a.zip": zipSync({ "log.txt": strToU8(table(rowsOf(ROLLOUTS))) }) }, 0],
    ["two tables with an unknown id", { "e.csv": outcomes("uid"), "s.csv": steps("uid") }, 1],
    ["two tables that name the id differently", { "e.csv": outcomes("episode"), "s.csv": steps("traj") }, 1],
    [
      "tasks with the words of splits",
      { "test_tube.csv": ofTask("lift", untasked), "toy_train.csv": ofTask("pour", untasked) },
      1,
    ],
    [
      "key=value folders",
      { "task=lift%20it/0.csv": ofTask("lift", untasked), "task=pour/0.csv": ofTask("pour", untasked) },
      0,
    ],
  ])("%s", async (_, files, questions) => {
    const { episodes } = await expectRollouts(files, ROLLOUTS, questions);
    expect([episodes.taskNames.length, episodes.split.includes(2)]).toEqual([2, false]);
  });

  test("$path reaches any folder, with or without the ending", async () => {
    const files = { "a/lift/log.csv": ofTask("lift", untasked), "b/pour/log.csv": ofTask("pour", untasked) };
    for (const pattern of ["{stream}/{task}/log", "{stream}/{task}/log.csv"]) {
      const { episodes } = await load(files, { derive: [{ from: "$path", pattern }] });
      expect([episodes.taskNames, episodes.streamNames]).toEqual([
        ["lift", "pour"],
        ["a", "b"],
      ]);
    }
  });

  test("LeRobot's data sets name their tasks, unless a claim cites their indices", async () => {
    const dataSet = (task) => ({
      [`${task}/data/episodes.csv`]: ofTask(task, () => ({ task: undefined, task_index: 0 })),
      [`${task}/meta/tasks.jsonl`]: jsonLines([{ task_index: 0, task: `${task} the cup` }]),
      [`${task}/meta/episodes.jsonl`]: jsonLines([{ episode_index: 0, tasks: [task], length: 30 }]),
    });
    const run = await expectRollouts({ ...dataSet("lift"), ...dataSet("pour") }, ROLLOUTS, 0);
    expect(run.episodes.taskNames).toEqual(["lift the cup", "pour the cup"]);
    const claims = [{ monitor: "score", metric: "auc", value: "0.5", task: "0" }];
    expect((await load(dataSet("lift"), { claims })).episodes.taskNames).toEqual(["0"]);
  });

  test("a repeated header matters only if it is used", async () => {
    expect(
      endsOf(await load({ "a.csv": csv("Unnamed: 0,Unnamed: 0,episode,success,t | 0,0,1,1,0 | 1,1,1,1,1") })),
    ).toEqual([1]);
    expect((await refusal({ "a.csv": csv("episode,success,t,x,x | 1,1,0,1,2 | 1,1,1,2,1") })).text).toMatch(
      /Two columns .* "x"/,
    );
  });
});
