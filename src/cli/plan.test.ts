import { expect, test } from "vitest";
import { sample, workspace } from "./testing/run-command";

const ASSUMED = ["--tasks", "3", "--failure-rate", "0.3", "--auc", "0.75"];

test("what a plan prints goes into a protocol, whose lock states the same power", () => {
  const { timertrap, write } = workspace();
  const { episodesPerTask, power, expected } = JSON.parse(
    timertrap("plan", sample("tabletop"), "--monitor", "forecaster", "--tasks", "3", "--episodes", "5", "--json")
      .stdout,
  );
  write("protocol.json", { format: 1, tasks: ["a", "b", "c"], episodesPerTask, expected, primary: { monitor: "m" } });
  const { status, stdout, stderr } = timertrap("lock", "protocol.json");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^sha256:\w{64}\n$/)]);
  expect(stderr).toContain("Warning: The plan is too small");
  expect(stderr).toContain(`With 3 tasks of 5 episodes, the power is ${Math.round(100 * power)}%`);
});

test("from assumptions it needs no file", () => {
  const { stdout } = workspace().timertrap("plan", ...ASSUMED, "--alpha", "0.05");
  expect(stdout).toMatch(/^A power of 80% needs 2\d episodes a task.*Simulated.*5% needs 19 calibration successes/s);
});

test.each([
  [["--tasks", "3"], /Name a pilot run, or give/],
  [[...ASSUMED, "--failure-rate", "30"], /--failure-rate takes a share/],
  [[sample("drift"), "--auc", "0.7"], /--auc is taken from the pilot/],
])("%j is refused", (args, message) => {
  expect(workspace().timertrap("plan", ...args)).toMatchObject({ stdout: "", stderr: expect.stringMatching(message) });
});
