import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { COMMANDS } from "./commands";
import { COMMAND, sample, workspace } from "./testing/run-command";

const LOG = "task,episode,success,time,risk\na,1,1,0,1\na,1,1,1,2\na,2,0,0,3\na,2,0,1,1\na,2,0,2,1\n";

test("help names every command and flag, and the version is the package's", () => {
  const { timertrap } = workspace();
  expect(timertrap("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  const overview = timertrap("--help").stdout;
  for (const [name, { flags }] of COMMANDS) {
    expect(overview).toContain(`  ${name} `);
    const { stdout } = timertrap(name, "-h");
    for (const flag of Object.keys(flags)) expect(stdout).toContain(`--${flag}`);
  }
});

test("settings come from the defaults, then the protocol, then the flags", () => {
  const { timertrap } = workspace({ "log.csv": LOG, "protocol.json": { format: 1, alpha: 0.2, window: "whole" } });
  const { settings, monitors } = JSON.parse(
    timertrap("report", ".", "--json", "--alpha=0.3", "--threshold", "risk=-1").stdout,
  );
  expect(settings).toMatchObject({ weighting: "pairs", window: "whole", alpha: 0.3, thresholds: { risk: -1 } });
  expect([monitors.timer.ranking.auc, monitors.risk.alarms.falseAlarmRate]).toEqual([1, 1]);
});

test("the text opens with the answer, and has the run's line above each measure", () => {
  const { stdout } = workspace().timertrap("report", sample("tabletop"));
  expect(stdout).toMatch(/^Tabletop suite \(simulated\)\nRanks above the timer\. forecaster ranks/);
  expect(stdout).toMatch(/^Tabletop suite \(simulated\): 500 test episodes.*in 10 tasks/m);
  const other = workspace().timertrap("report", sample("tabletop"), "--monitor", "disguised_timer");
  expect(other.stdout).toMatch(/Not shown to beat the timer\. disguised_timer ranks/);
  expect(stdout).toMatch(/Protocol: unregistered.*Ranking within tasks.*timer +0\.500.*False alarms.*Lead time/s);
});

test.each([
  [["rapport"], 2, /no command "rapport"/],
  [["report"], 2, /Name the PATH/],
  [["report", ".", "--alfa", "0.1"], 2, /no flag --alfa. See: timertrap report --help/],
  [["report", ".", "--alpha", "--json"], 2, /--alpha needs a value/],
  [["report", ".", "--json=no"], 2, /takes no value/],
  [["report", ".", "--format", "pdf"], 2, /no format "pdf"/],
  [["report", ".", "--json", "--format", "csv"], 2, /not both/],
  [["report", ".", "--alpha", "5"], 1, /alpha cannot be "5"/],
  [["report", ".", "--task", "b"], 1, /no task "b"/],
  [["report", "absent"], 1, /absent/],
  [["lock", "a", "b"], 2, /Name one/],
  [["export", "."], 2, /Name the output/],
  [["export", ".", "-o", "run.pdf"], 2, /must end in/],
  [["open", ".", "--port", "http"], 2, /port/],
  [["open", "absent"], 1, /absent/],
])("%j exits with %i and a message", (args, code, message) => {
  const { status, stdout, stderr } = workspace({ "log.csv": LOG }).timertrap(...args);
  expect({ status, stdout, stderr }).toEqual({ status: code, stdout: "", stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a name cannot steer the terminal, and is the same name in JSON", () => {
  const name = "a\u001b[2J\u009b\u202e";
  const { timertrap } = workspace({ "log.csv": LOG.replaceAll("\na,", `\n${name},`) });
  for (const flags of [["--by-task"], ["--json"], ["--format", "csv"], ["--format", "methods"]]) {
    expect(timertrap("report", ".", ...flags).stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(timertrap("report", ".", "--json").stdout).taskNames).toEqual([name]);
});

test("a closed pipe ends the command in silence", async () => {
  const child = spawn(process.execPath, [COMMAND, "report", sample("tabletop"), "--json"]);
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect({ status, errors }).toEqual({ status: 0, errors: [] });
});
