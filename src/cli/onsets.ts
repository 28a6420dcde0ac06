import { onsetsOutput } from "../onsets/output";
import { type Call, hasFlag } from "./call";
import { loadPaths } from "./read-paths";
import { settingsFor } from "./settings";
import { print, warn } from "./terminal";

export async function onsets(call: Call): Promise<void> {
  const run = await loadPaths(call.paths);
  const { episodes, sensors, manifest, onsetEdits: edits } = run;
  const inputs = { episodes, sensors, timeUnit: manifest.timeUnit, limits: settingsFor(run, call).onsets, edits };
  const { text, warnings } = onsetsOutput(inputs, hasFlag(call, "json"));
  print(text);
  for (const warning of warnings) warn(warning);
}
