import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { logOf, plainRollouts } from "../load/testing/answers";
import { COMMAND, workspace } from "./testing/run-command";

// Two seeds of 48 episodes whose ids restart, with a time of an unknown name.
const rollouts = [...plainRollouts(1), ...plainRollouts(2)];
const LOG = logOf(rollouts, ({ step }, _, e) => ({ step: undefined, tick: step, seed: Number(e >= 48) }));
const map = ({ folder }, input, path = ".") =>
  spawnSync(process.execPath, [COMMAND, "map", path], { cwd: folder, input, encoding: "utf8" });

test("a question stops a report, and `inspect --json` gives its answers as whole files", () => {
  const { timertrap } = workspace(LOG);
  expect(timertrap("report", ".")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("timertrap map"),
  });
  const { status, stdout } = timertrap("inspect", ".", "--json");
  expect([status, JSON.parse(stdout).question.answers[0].manifest]).toEqual([
    1,
    { format: 1, columns: { stream: "seed" } },
  ]);
});

test("map asks until the run opens, has a way back, and keeps what run.json said", () => {
  const run = workspace({ ...LOG, "run.json": { format: 1, name: "Night 3" } });
  expect(map(run, "2\nb\nwhat\n\n1\n").stdout).toContain("96 episodes in 2 tasks");
  expect(JSON.parse(run.read("run.json"))).toEqual({
    format: 1,
    name: "Night 3",
    columns: { stream: "seed", time: "tick" },
    files: ["log.csv"],
    filesFor: "hosting",
  });
  expect(JSON.parse(run.timertrap("report", ".", "--json").stdout).counts).toMatchObject({
    episodes: 96,
    failures: 32,
  });
  expect(map(run, "").stdout).toContain("Nothing needs an answer");
});

test("with no answer, nothing is written", () => {
  const run = workspace(LOG);
  expect([map(run, "1\n").status, existsSync(run.at("run.json"))]).toEqual([1, false]);
});

test("a single log leaves its neighbours out", () => {
  const run = workspace({ ...LOG, "other.csv": LOG["log.csv"].replaceAll("lift", "push") });
  map(run, "1\n1\n", "log.csv");
  expect(JSON.parse(run.timertrap("report", ".", "--json").stdout).counts.episodes).toBe(96);
});
