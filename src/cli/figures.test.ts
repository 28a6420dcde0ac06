import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasLatex, latexFaults } from "../../e2e/support/latex";
import { sample, workspace } from "./testing/run-command";

test.skipIf(!hasLatex).each([
  [
    "arm",
    ["--by-task", "--episode", "block to tray/08"],
    [["report"], ["report", "--by-task"], ["compare", "--by-task"]],
  ],
  ["registered", ["--width", "5.5"], [["report"]]],
  ["seeds", [], [["table", "--measure", "alarms"]]],
])(
  "the figures, tables and methods of the sample %s fit an article",
  (folder, flags, tables) => {
    const { timertrap, at } = workspace();
    const { status, stdout } = timertrap("figures", sample(folder), "-o", "out/", ...flags);
    expect(status).toBe(0);
    const names = Array.from(stdout.matchAll(/^ {2}(\S+)/gm), ([, name]) => name);
    const files = readdirSync(at("out"));
    const endings = ["csv", "pdf", "svg", "tex", "txt"];
    expect(files.toSorted()).toEqual(names.flatMap((name) => endings.map((ending) => `${name}.${ending}`)).sort());

    const printed = (format, command, ...rest) =>
      timertrap(command, sample(folder), "--format", format, ...rest).stdout;
    const texts = [printed("methods-latex", ...tables[0]), ...tables.map((call) => printed("latex", ...call))];
    for (const text of texts) expect(text).toContain("simulated");
    const article = [...texts, ...names.map((name) => `\\input{${name}}`)].join("\\clearpage\n");
    const beside = files.map((name) => [name, readFileSync(at(`out/${name}`))]);
    expect(latexFaults(article, beside)).toEqual([]);
  },
  60_000,
);

test("figures says what is wrong with a call, and writes nothing", () => {
  const log = "episode,success,time,risk\n1,1,0,0\n1,1,1,1\n2,0,0,0\n2,0,1,2\n";
  const { timertrap, at, read } = workspace({ "run/log.csv": log, "old/roc.pdf": "mine" });
  for (const [args, message] of [
    [[], "Name the folder"],
    [["-o", "roc.pdf"], "is a folder"],
    [["-o", "run/figures"], "would be read as more logs"],
    [["-o", "out", "--width", "83mm"], "inches from 2.5 to 7.5"],
    [["-o", "out", "--monitor", "rsk"], "risk"],
    [["-o", "out", "--episode", "9"], 'such as "all/1"'],
    [["-o", "old"], "--force"],
  ]) {
    const { status, stderr } = timertrap("figures", "run", ...args);
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
  }
  const left = ["", "run", "old"].map((folder) => readdirSync(at(folder)).sort());
  expect([...left, read("old/roc.pdf")]).toEqual([["old", "run"], ["log.csv"], ["roc.pdf"], "mine"]);
}, 60_000);
