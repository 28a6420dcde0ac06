import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { log } from "../study/testing/studies";
import { workspace } from "./testing/run-command";

const RUN = {
  "run/ada=1.csv": log(1, 0, { ada_score: 1 }, { task: "lift" }),
  "run/run.json": { format: 1, derive: [{ from: "$file", pattern: "{stream}" }] },
};

test("the names are listed, and without an output nothing is written", () => {
  const { status, stdout } = workspace(RUN).timertrap("export", "run", "--anonymous");
  expect([status, ...stdout.split("\n")]).toEqual([
    0,
    "The anonymous export holds these names, and no others of yours:",
    '  monitors: "ada_score"',
    '  tasks: "lift 0", "lift 1"',
    "  streams:",
    '    "stream 1", in place of "ada=1"',
    "To change one, give --rename NAME=NEW. To keep the originals, give --keep stream.",
    expect.stringMatching(/^Nothing was written/),
    "",
  ]);
});

test.each([
  [["--rename", "ada_score=ours", "--rename", "stream:ada=1=arm"], "ours", "arm"],
  [["--keep", "stream"], "ada_score", "ada=1"],
])("%j gives the copy its names", (flags, monitor, stream) => {
  const { timertrap } = workspace(RUN);
  expect(timertrap("export", "run", "--anonymous", "-o", "blind.zip", ...flags).stdout).toMatch(/monitors:.*Wrote/s);
  const report = JSON.parse(timertrap("report", "blind.zip", "--json").stdout);
  expect(report).toMatchObject({ name: "Anonymous run", monitorNames: [monitor, "timer"], streams: [stream] });
});

test.each([
  [["--anonymous", "--rename", "ada_scor=ours"], 1, /no name "ada_scor".*"ada_score"/],
  [["--anonymous", "--rename", "lift 0=lift 1"], 1, /Another task has that name/],
  [["--anonymous", "--rename", "ours"], 2, /NAME=NEW/],
  [["--anonymous", "--keep", "all"], 1, /No kind of name/],
  [["--rename", "ada_score=ours"], 2, /need --anonymous/],
])("%j is refused, and nothing is written", (flags, code, message) => {
  const { timertrap, at } = workspace(RUN);
  const { status, stderr } = timertrap("export", "run", "-o", "blind.zip", ...flags);
  expect([status, stderr, existsSync(at("blind.zip"))]).toEqual([code, expect.stringMatching(message), false]);
});

test("the runs of one site are renamed alike", () => {
  const other = { "other/log.csv": log(2, 0, { "/a/first": 1, "/b/second": 1 }), "other/run.json": { format: 1 } };
  const one = { "one/log.csv": log(1, 0, { "/b/second": 1 }), "one/run.json": { format: 1 } };
  const { timertrap, read } = workspace({ ...one, ...other });
  timertrap("export", "one", "other", "--anonymous", "-o", "site/");
  const monitorsOf = (r) => JSON.parse(read(`site/runs/anonymous-run-${r}/run.json`)).monitors.map(({ name }) => name);
  expect([1, 2].map(monitorsOf)).toEqual([["monitor 1"], ["monitor 2", "monitor 1"]]);
});
