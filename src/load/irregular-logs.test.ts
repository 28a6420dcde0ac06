import { describe, expect, test } from "vitest";
import { codesOf, csv, endsOf, jsonLines, load, namesOf, plainEpisodes, refusal } from "../run/testing/load-files";

const zigzag = (length) => Array.from({ length }, (_, t) => t % 2);
const record = (episode, success, length, rest = {}) => ({ task: "a", episode, success, x: zigzag(length), ...rest });

describe("a key that only some files have changes nothing", () => {
  test("for failures, whose lists are all as long", async () => {
    const run = await load({
      "successes.jsonl": jsonLines([record(1, true, 2, { reward: 1 }), record(2, true, 3, { reward: 1 })]),
      "failures.jsonl": jsonLines([record(3, false, 5, { code: 7 }), record(4, false, 5, { code: 7 })]),
    });
    expect(endsOf(run)).toEqual([1, 2, 4, 4]);
  });

  test("for an episode's own file", async () => {
    const files = { "ep0.json": { success: true, steps: 4, video: "a" }, "ep1.json": { success: true, steps: 5 } };
    expect(endsOf(await load({ ...files, "ep2.json": { success: false, error: "x" } }, { timeLimit: 9 }))).toEqual([
      4, 5, 9,
    ]);
  });

  test("for a threshold that is given per episode", async () => {
    const { monitors } = await load({
      "a.csv": csv("episode,success,x_threshold,seed | 1,1,7,0"),
      "b.csv": csv("episode,success,x_threshold | 2,0,8"),
      "s.csv": csv("episode,t,x | 1,0,0 | 1,1,1 | 2,0,0"),
    });
    expect([...monitors[0].threshold]).toEqual([7, 7, 8]);
  });
});

test.each(["done", "success"])("%s that is written only once it is true ends the episode", async (flag) => {
  const lines = [0, 1, 2, 3].map((t) => ({
    episode: 1,
    t,
    ...(flag === "done" && { success: true }),
    ...(t > 0 && { [flag]: true }),
  }));
  expect(endsOf(await load({ "a.jsonl": jsonLines(lines) }))).toEqual([1]);
});

test("padded lists in a file of their own are a monitor, and a position is not", async () => {
  const steps = csv("episode,success,t,x | 1,1,0,1 | 1,1,1,0 | 2,0,0,0 | 2,0,2,1");
  const lists = [
    { episode: 1, y: [1, 0, null], goal: [1, 0, 2] },
    { episode: 2, y: [1, 0, 2], goal: [1, 0, 2] },
  ];
  expect(
    namesOf(await load({ "a.csv": steps, "b.jsonl": jsonLines(lists.map(({ goal: _, ...rest }) => rest)) })),
  ).toEqual(["x", "y"]);
  expect(namesOf(await load({ "a.csv": steps, "b.jsonl": jsonLines(lists.map(({ y: _, ...rest }) => rest)) }))).toEqual(
    ["x"],
  );
  expect(
    endsOf(await load({ "b.jsonl": jsonLines([40, 60].map((steps) => ({ success: true, steps, goal: [1, 0, 2] }))) })),
  ).toEqual([40, 60]);
});

test("an episode with no time that two files tell is not joined end to end", async () => {
  const scores = csv("score | 1 | 0");
  expect((await refusal({ "s0/task0--ep1--succ1.csv": scores, "s1/task0--ep1--succ1.csv": scores })).text).toMatch(
    /episode "1" starts over/,
  );
});

test("files that may be monitors are asked about, whatever their order of rows and their rates", async () => {
  const files = {
    "a.csv": csv("episode,success,t,score | 1,0,0,1 | 1,0,1,1 | 1,1,2,2"),
    "b.csv": csv("episode,success,t,score | 1,1,2,5 | 1,0,0,4"),
  };
  expect((await refusal(files)).text).toMatch(/a task or a monitor/);
});

test("rows of one time may come in any order", async () => {
  const rows = ["1,0,0,5,1", "1,0,1,6,0", "1,1,1,7,"];
  for (const order of [rows, rows.toReversed()]) {
    expect(
      plainEpisodes(await load({ "a.csv": csv(["episode,success,step,timestamp,x", ...order].join(" | ")) })),
    ).toMatchObject([{ failed: false, end: 1 }]);
  }
  expect((await refusal({ "a.csv": csv("episode,success,t,score | 1,0,0,1 | 1,1,0,") })).text).toMatch(/turns/);
});

test("groups are splits if they are named so, and are otherwise asked about", async () => {
  const [first, second] = [[record(1, true, 2)], [record(2, false, 3)]];
  expect([...(await load({ "a.json": { val: first, test: second } })).episodes.split]).toEqual([1, 0]);
  const { question } = await refusal({ "a.json": { pi0: first, act: second } });
  expect(
    (await load({ "a.json": { pi0: first, act: second } }, question.answers[0].manifest)).episodes.taskNames,
  ).toEqual(["a / act", "a / pi0"]);
});

test("a checkpoint's step is not taken for the time without a question", async () => {
  const files = { "a.jsonl": jsonLines([record(1, true, 3, { step: 50_000 }), record(2, false, 4, { step: 50_000 })]) };
  expect(endsOf(await load(files, (await refusal(files)).question.answers[0].manifest))).toEqual([2, 3]);
});

test("a record per monitor may hold its threshold", async () => {
  const run = await load({
    "a.jsonl": jsonLines([{ episode: 1, success: true, monitor: "m", score: [1, 0], score_threshold: 7 }]),
  });
  expect([...run.monitors[0].threshold]).toEqual([7, 7]);
});

test("ids beyond what a double holds stay apart", async () => {
  const line = (id) => `{"episode": 176700000000000000${id}, "success": true, "steps": 5}\n`;
  expect((await load({ "a.jsonl": line(1) + line(2) })).episodes.id).toEqual([
    "1767000000000000001",
    "1767000000000000002",
  ]);
});

test("a last sample in single precision is not padding", async () => {
  const run = await load(
    { "a.csv": csv(`episode,success,d,t | 1,1,0.3,0 | 1,1,0.3,${Math.fround(0.3)}`) },
    { columns: { duration: "d" } },
  );
  expect(run.reading.padding).toBe(0);
});

test("events beside the steps are not samples, and a second list with other times is refused", async () => {
  const steps = [0, 2, 4].map((t) => ({ t, x: t % 4 }));
  expect(
    endsOf(await load({ "a.json": [{ episode: 1, success: true, events: [{ t: 3, kind: "grasp" }], steps }] })),
  ).toEqual([4]);
  const other = steps.map(({ t, x }) => ({ t: t + 1, x }));
  expect((await refusal({ "a.json": [{ episode: 1, success: true, steps, other }] })).text).toMatch(/"other\/t"/);
});

test("JSON with no records is passed over, and samples with no monitor are remarked on", async () => {
  const run = await load({
    "a.csv": csv("task,episode,success,t | a,1,1,0 | a,1,1,1"),
    "errors.json": [],
    "tasks.json": ["a"],
  });
  expect([run.reading.passedOver.length, codesOf(run)]).toEqual([2, ["no-monitor"]]);
});

test("a repeated row of an episode table, and a task that is nan, are named", async () => {
  const steps = csv("episode,step | 1,0 | 1,3");
  expect((await refusal({ "e.csv": csv("episode,success | 1,1 | 1,1"), "s.csv": steps })).text).toMatch(
    /^e.csv, line 3.*starts over/,
  );
  expect((await refusal({ "e.csv": csv("task,episode,success,t | a,1,1,0 | nan,2,1,0") })).text).toMatch(
    /line 3, column "task"/,
  );
});
