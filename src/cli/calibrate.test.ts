import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "./testing/run-command";

/** Successes whose scores peak at from + 1, from + 2 and so on. */
const day = (count, from, split = "test") =>
  [
    "task,episode,split,success,step,risk",
    ...Array.from({ length: count }, (_, e) =>
      [0, 1].map((t) => `a,${e},${split},1,${t},${t * (from + e + 1)}`),
    ).flat(),
  ].join("\n");

const alarmsIn = ({ stdout }) => JSON.parse(stdout).monitors.risk.alarms;

test.each(["test", "calibration"])("one day's %s successes set a threshold, and the next day tests it", (split) => {
  const { timertrap, read } = workspace({ "monday/log.csv": day(19, 0, split), "tuesday/log.csv": day(20, 10) });
  const { stdout } = timertrap("calibrate", "monday", "--monitor", "risk", "-o", "threshold.json");
  expect(stdout).toContain("risk alarms above 18, set for 10% false alarms on 19 successes.");
  expect(JSON.parse(read("threshold.json")).all).toEqual({ times: [0], values: [18] });
  const tested = alarmsIn(timertrap("report", "tuesday", "threshold.json", "--json"));
  expect(tested).toMatchObject({ falseAlarms: 12, successes: 20, inSample: false, verdict: "above" });
});

test("a file in the folder is no test of its own run, and has no say in the next calibration", () => {
  const { timertrap, read } = workspace({ "monday/log.csv": day(19, 0) });
  const calibrate = (...more) => timertrap("calibrate", "monday", "-o", "monday/threshold.json", ...more);
  calibrate("--alpha", "0.05");
  expect(alarmsIn(timertrap("report", "monday", "--json"))).toMatchObject({ threshold: 19, inSample: true });
  expect(calibrate().stderr).toContain("--force");
  calibrate("--force");
  expect(JSON.parse(read("monday/threshold.json"))).toMatchObject({ alpha: 0.1, all: { values: [18] } });
});

test("too few successes give the reason, and no file", () => {
  const { timertrap, at } = workspace({ "log.csv": day(5, 0) });
  const { status, stderr } = timertrap("calibrate", "log.csv", "-o", "threshold.json");
  expect([status, existsSync(at("threshold.json"))]).toEqual([1, false]);
  expect(stderr).toContain("A target of 10% needs 9 test successes, and the run has 5.");
});

test("lock takes the file beside the protocol, and the run is registered without it", () => {
  const { timertrap, write, read } = workspace({ "monday/log.csv": day(19, 0), "plan/protocol.json": { format: 1 } });
  timertrap("calibrate", "monday", "-o", "plan/risk.json");
  timertrap("lock", "plan");
  expect(timertrap("start", "plan").status).toBe(0);
  for (const name of ["run.json", "protocol.json"]) write(`tuesday/${name}`, read(`plan/${name}`));
  write("tuesday/log.csv", day(20, 10));
  const { protocol, monitors } = JSON.parse(timertrap("report", "tuesday", "--json").stdout);
  expect([protocol.status, monitors.risk.alarms.threshold]).toEqual(["registered", 18]);
});
