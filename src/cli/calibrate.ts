import { jsonText } from "../export/text";
import { counted } from "../formats/counts";
import { cautionsOf, listMonitors, onlyMonitor } from "../library/calibrate";
import { loadPaths } from "../node/read-paths";
import { thresholdFile } from "../report/calibrate";
import { describeSaved } from "../report/format";
import { isBand, type ThresholdFile } from "../run/threshold-file";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { settingsFor } from "./settings";
import { oneLine, print, warn } from "./terminal";
import { requireFree, writeFiles } from "./write-files";

function describe(file: ThresholdFile): string {
  const { monitor, all, tasks = {} } = file;
  const kind = isBand(file) ? "a band" : all ? String(all.values[0]) : "a threshold";
  const each = all ? "" : ` in each of ${counted(Object.keys(tasks).length, "task")}`;
  const side = monitor.direction === "lower" ? "below" : "above";
  return `${monitor.name} alarms ${side} ${kind}${each}, ${describeSaved(file)}.`;
}

export async function calibrate(call: Call): Promise<void> {
  const [output, force] = [flagOf(call, "output"), hasFlag(call, "force")];
  if (output !== undefined && !/\.json$/i.test(output)) throw new UsageError("The output must end in .json.");
  if (output) requireFree([output], force);
  const run = await loadPaths(call.paths, { calibrating: true });
  const settings = settingsFor(run, call);
  const monitor = flagOf(call, "monitor") ?? onlyMonitor(run);
  if (monitor === null) throw new UsageError(`Choose a monitor with --monitor: ${listMonitors(run)}.`);
  const file = thresholdFile(run, settings, monitor);
  if (output) writeFiles(new Map([[output, jsonText(file)]]), force);
  const next = `On the robot, load it with timertrap.Alarm. To test it on new logs: timertrap report LOGS ${output}`;
  print(output ? `Wrote ${output}\n  ${oneLine(describe(file))}\n${next}` : jsonText(file));
  for (const caution of cautionsOf(run, settings, file)) warn(oneLine(caution));
}
