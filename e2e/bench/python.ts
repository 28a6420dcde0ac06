import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { folderWith, longCsv } from "./logs";
import { median, REPEATS, timeCommand } from "./measure";
import { against, ms, startTable, times } from "./print";

const python = process.env.PYTHON ?? "python3";

const SCRIPT = `
import json, sys, time, timertrap
frame = __import__(sys.argv[1]).read_csv(sys.argv[2])
def timed():
    started = time.perf_counter()
    timertrap.report(frame, alpha=0.05)
    return (time.perf_counter() - started) * 1000
print(json.dumps([timed() for _ in range(${REPEATS})]))`;

export function pythonCalls() {
  const row = startTable("Python", "`report` on", "Python", "The command on the same CSV", "Ratio", "Target");
  const libraries = ["pandas", "polars"].filter((name) => spawnSync(python, ["-c", `import ${name}`]).status === 0);
  if (libraries.length === 0) return row("Nothing: set PYTHON to one with pandas", "", "", "", "");
  const installed = folderWith();
  const wheel = execFileSync(process.execPath, ["--import", "tsx", "build/wheel.ts"], { encoding: "utf8" }).trim();
  execFileSync(python, ["-m", "zipfile", "-e", resolve(wheel), installed]);
  const options = { env: { ...process.env, PYTHONPATH: installed }, encoding: "utf8" };
  for (const [label, rows] of [
    ["35,000 rows", 35_000],
    ["1 million rows", 1e6],
  ]) {
    const file = join(longCsv({ rows }), "log.csv");
    for (const library of libraries) {
      const time = median(JSON.parse(execFileSync(python, ["-c", SCRIPT, library, file], options)));
      const command = timeCommand("report", file, "--json");
      row(`${label} in ${library}`, ms(time), ms(command), times(time / command), against("1.5 s", time < 1500));
    }
  }
}
