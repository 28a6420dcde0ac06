import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, longCsv } from "./logs";
import { alternate, timeCommand } from "./measure";
import { canImport, PYTHON } from "./peer";
import { against, count, ms, startTable } from "./print";

const PAIR = ["--method", "monitor_2", "--against", "monitor_1"];

/** Each call as the command, the library and Python spell it. `log` is the file, `frame` its DataFrame, `out` a new folder. */
const CALLS = {
  report: [() => ["report", "--json"], "report(log)", "report(frame)"],
  compare: [
    () => ["compare", "--json", ...PAIR],
    'compare(log, { method: "monitor_2", against: "monitor_1" })',
    'compare(frame, "monitor_2", "monitor_1")',
  ],
  calibrate: [
    () => ["calibrate", "--monitor", "monitor_2"],
    'calibrate(log, { monitor: "monitor_2" })',
    'calibrate(frame, "monitor_2")',
  ],
  export: [
    (out) => ["export", "-o", join(out, "run.html")],
    'exportAs("html", log)',
    'export(frame, out + "/run.html")',
  ],
  figures: [(out) => ["figures", "-o", out], "figures(log)", "figures(frame, out)"],
};

const inLibrary = (call) => `
const started = performance.now();
const [log] = process.argv.slice(1);
const timertrap = await import(${JSON.stringify(pathToFileURL("dist/cli/library.js"))});
await timertrap.${call};
console.log(performance.now() - started);`;

const inPython = (call, prepare = "") => `
import sys, time, warnings, pandas, timertrap
warnings.simplefilter("ignore")
frame, out = pandas.read_csv(sys.argv[1]), sys.argv[2]
${prepare}
started = time.perf_counter()
timertrap.${call}
print((time.perf_counter() - started) * 1000)`;

const AS_EPISODES = `
episodes = [
    {"task": rows.task.iloc[0], "success": bool(rows.success.iloc[0]), **{m: rows[m].to_numpy() for m in frame if "monitor" in m}}
    for _, rows in frame.groupby("episode")
]`;

/** Runs a script with the wheel on its path, and gives the time that it prints. NaN without pandas. */
function pythonTimer() {
  if (!canImport("pandas")) return () => Number.NaN;
  const installed = folderWith();
  const wheel = execFileSync(process.execPath, ["--import", "tsx", "build/wheel.ts"], { encoding: "utf8" }).trim();
  execFileSync(PYTHON, ["-m", "zipfile", "-e", resolve(wheel), installed]);
  const env = { ...process.env, PYTHONPATH: installed };
  return (script, log) => Number(execFileSync(PYTHON, ["-c", script, log, folderWith()], { env }));
}

export async function interfaces() {
  const row = startTable("Each interface", "Call", "Command", "Library", "Python", "Python's target");
  const timePython = pythonTimer();
  for (const rows of [75_000, 1e6]) {
    const log = join(longCsv({ rows }), "log.csv");
    const target = (time) => (Number.isNaN(time) ? "" : against("1.5 s", time < 1500));
    for (const [name, [command, library, python]] of Object.entries(CALLS)) {
      const all = await alternate(
        () => timeCommand(...command(folderWith()), log),
        () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", inLibrary(library), log])),
        () => timePython(inPython(python), log),
      );
      row(`\`${name}\`, ${count(rows)} rows`, ...all.map(ms), name === "report" ? target(all[2]) : "");
    }
    const [time] = await alternate(() => timePython(inPython("report(episodes)", AS_EPISODES), log));
    row(`\`report\`, ${count(rows)} samples as a list of episodes`, "", "", ms(time), target(time));
  }
}
