import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { log } from "../study/testing/studies";
import { COMMAND, workspace } from "./testing/run-command";

const TIME = 60_000;
const TWO = { "v1.csv": log(1, 0, { score: 4 }), "v2.csv": log(1, 1, { score: -1 }) };

test(
  "compare takes two files for two methods, and lists where they differ",
  () => {
    const { timertrap } = workspace({ ...TWO, "v3.csv": log(2) });
    const { status, stdout } = timertrap("compare", "v1.csv", "v2.csv", "--episodes");
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/^Within tasks, v1 ranks better than v2.*failure +v1/s),
    ]);
    expect(JSON.parse(timertrap("compare", "v1.csv", "v3.csv", "--json").stdout).overall.paired).toBe(false);
  },
  TIME,
);

test(
  "table takes one run's seeds for repeats, and compare can still name one",
  () => {
    const { timertrap } = workspace({ "log.csv": log(1, 0, { mlp_s0: 1, mlp_s1: 1, base: 0, other: 0 }) });
    expect(JSON.parse(timertrap("table", ".", "--json").stdout).benchmarks.log.methods.mlp.repeats).toBe(2);
    expect(timertrap("compare", ".", "--method", "mlp_s0", "--against", "mlp_s1").status).toBe(0);
    expect(timertrap("compare", ".")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--method and --against/),
    });
  },
  TIME,
);

test(
  "map asks once for all runs, and then the table opens",
  () => {
    const logs = [0, 1, 2].map((k) => [`out/lift/mlp_seed${k}.csv`, log(1, k, { score: 1 }, { outcome: "won" })]);
    const { timertrap, folder, read } = workspace(Object.fromEntries(logs));
    expect(timertrap("table", "out")).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("map --study"),
    });
    const asked = spawnSync(process.execPath, [COMMAND, "map", "--study", "out"], {
      cwd: folder,
      input: "1\n",
      encoding: "utf8",
    });
    expect(asked.stdout).toContain("3 of 3 runs open");
    expect(JSON.parse(read("out/lift/run.json"))).toEqual({ format: 1, columns: { success: "won" } });
    expect(timertrap("table", "out/lift/study.json")).toMatchObject({ status: 0, stderr: "" });
  },
  TIME,
);

test(
  "a study is locked, started, verified and exported",
  () => {
    const { timertrap, write, at } = workspace({
      "s/study.json": { format: 1, runs: [{ path: "{method}.csv", benchmark: "lift" }] },
      "s/protocol.json": { format: 1 },
    });
    expect(timertrap("lock", "s").stderr).toMatch(/plans no table/);
    const study = {
      benchmarks: ["lift"],
      methods: [{ name: "v1" }, { name: "v2" }],
      primary: { method: "v1", against: "v2" },
    };
    write("s/protocol.json", { format: 1, study });
    expect([timertrap("lock", "s").status, timertrap("start", "s").status]).toEqual([0, 0]);
    for (const [name, text] of Object.entries(TWO)) write(`s/${name}`, text);
    expect(timertrap("export", "s", "-o", "site/").status).toBe(0);
    expect(existsSync(at("site/app.html"))).toBe(true);
    expect(timertrap("verify", "site", "--require-registered")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/v1 against v2.*: better/),
    });
  },
  TIME,
);

test(
  "report sends a study to table, and offers no answer that would pool its methods",
  () => {
    const seeds = [0, 1].flatMap((seed) =>
      ["mlp", "gru"].map((method, at) => [`results/${method}/seed${seed}.csv`, log(seed + 1, at)]),
    );
    const { status, stderr } = workspace(Object.fromEntries(seeds)).timertrap("report", "results");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/study of 4 runs.*timertrap table results\n/s)]);
    expect(stderr).not.toContain("What tells them apart");
  },
  TIME,
);
