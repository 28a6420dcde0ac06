import { expect, test } from "vitest";
import { table } from "../testing/layouts";
import { codesOf, load } from "../testing/load-files";

const episodesWith = (facts) => ({
  "log.csv": table(
    Array.from({ length: 240 }, (_, e) => ({
      task: e % 2,
      episode: e,
      length: 10 + (e % 7) * 3,
      ...facts(Math.floor(e / 2)),
    })),
  ),
});

test("a condition that shifts the failure rate is offered for ranking within, once", async () => {
  // Slow episodes fail 6 times in 10, fast ones once in 10.
  const files = episodesWith((i) => ({
    mode: i < 60 ? "slow" : "fast",
    slow: i < 60,
    seed: i % 3,
    success: i % 10 >= (i < 60 ? 6 : 1),
  }));
  const [{ offer }] = (await load(files)).notices.filter(({ code }) => code === "mixed-conditions");
  const within = await load(files, offer.manifest);
  expect(within.episodes.taskNames).toEqual(["0 / fast", "0 / slow", "1 / fast", "1 / slow"]);
  expect(codesOf(within)).not.toContain("mixed-conditions");
});

test("so is a stream, which stays a stream", async () => {
  const files = episodesWith((i) => ({ stream: i < 60 ? "a" : "b", success: i % 10 >= (i < 60 ? 6 : 1) }));
  const { episodes } = await load(files, (await load(files)).notices[0].offer.manifest);
  expect([episodes.taskNames.length, episodes.streamNames]).toEqual([4, ["a", "b"]]);
});

test("neither an unrelated column nor one that restates the outcome is", async () => {
  const files = episodesWith((i) => ({
    seed: i % 3,
    reason: i % 5 > 0 ? "goal" : ["dropped", "stuck"][i % 2],
    success: i % 5 > 0,
  }));
  expect(codesOf(await load(files))).toEqual([]);
});

test("a calibration episode among the test episodes is found by its scores, not its id", async () => {
  const episode = (split, episode, seed) =>
    Array.from({ length: 12 }, (_, t) => ({ task: "a", split, episode, success: 1, t, x: Math.sin(seed * 7 + t) }));
  const withTest = (...test) => load({ "log.csv": table([...episode("val", 1, 1), ...test]) });
  expect(codesOf(await withTest(...episode("test", 1, 2)))).toEqual([]);
  expect(codesOf(await withTest(...episode("test", 5, 1)))).toEqual(["calibration-in-test"]);
});

test("tasks that differ only in case are pointed out, and a no-break space makes no other task", async () => {
  const withTasks = (...tasks) =>
    load({ "log.csv": table(tasks.map((task, episode) => ({ task, episode, success: 1, length: 5 }))) });
  expect(codesOf(await withTasks("pick up", "Pick up"))).toEqual(["lookalike-tasks"]);
  expect((await withTasks("pick up", "pick\u00a0up")).episodes.taskNames).toEqual(["pick up"]);
});
