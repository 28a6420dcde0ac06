import { listSome } from "../basics/arrays";
import { jsonText } from "../export/text";
import { counted } from "../formats/counts";
import { quote } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { thresholdFile } from "../report/calibrate";
import { describeSaved } from "../report/format";
import { type Run, TIMER } from "../run/run";
import { isBand, type ThresholdFile } from "../run/threshold-file";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { readPaths, withLoader } from "./read-paths";
import { settingsFor } from "./settings";
import { oneLine, print, warn } from "./terminal";
import { requireFree, writeFiles } from "./write-files";

const LISTED_MONITORS = 12;

function onlyMonitor({ monitors }: Run): string {
  if (monitors.length < 2) return monitors[0]?.name ?? TIMER;
  const names = monitors.map(({ name }) => quote(name));
  throw new UsageError(`Choose a monitor with --monitor: ${listSome(names, LISTED_MONITORS)}.`);
}

function describe(file: ThresholdFile): string {
  const { monitor, all, tasks = {} } = file;
  const kind = isBand(file) ? "a band" : all ? String(all.values[0]) : "a threshold";
  const each = all ? "" : ` in each of ${counted(Object.keys(tasks).length, "task")}`;
  const side = monitor.direction === "lower" ? "below" : "above";
  return `${monitor.name} alarms ${side} ${kind}${each}, ${describeSaved(file)}.`;
}

/** What was asked for or found that the file does not show. */
function cautions({ notices, manifest }: Run, settings: Settings, file: ThresholdFile): string[] {
  const filtered = settings.streams.length > 0 || (settings.tasks.length > 0 && !file.tasks);
  return [
    ...notices
      .filter(({ level, monitor = file.monitor.name }) => level === "warning" && monitor === file.monitor.name)
      .map(({ message }) => `Warning: ${message}`),
    ...(filtered ? ["Note: a filter moves no threshold. To leave episodes out, name only the other files."] : []),
    ...(manifest.origin === "simulated" ? ["Note: the run is simulated."] : []),
  ];
}

export async function calibrate(call: Call): Promise<void> {
  const [output, force] = [flagOf(call, "output"), hasFlag(call, "force")];
  if (output !== undefined && !/\.json$/i.test(output)) throw new UsageError("The output must end in .json.");
  if (output) requireFree([output], force);
  const run = await withLoader(await readPaths(call.paths), (loader) => loader.load({ calibrating: true }));
  const settings = settingsFor(run, call);
  const file = thresholdFile(run, settings, flagOf(call, "monitor") ?? onlyMonitor(run));
  if (output) writeFiles(new Map([[output, jsonText(file)]]), force);
  print(output ? `Wrote ${output}\n  ${oneLine(describe(file))}` : jsonText(file));
  for (const caution of cautions(run, settings, file)) warn(oneLine(caution));
}
