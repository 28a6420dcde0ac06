import { onsetInputs } from "../metrics/lead";
import { loadPaths } from "../node/read-paths";
import { onsetsOutput } from "../onsets/output";
import { type Call, hasFlag } from "./call";
import { settingsFor } from "./settings";
import { print, warn } from "./terminal";

export async function onsets(call: Call): Promise<void> {
  const run = await loadPaths(call.paths);
  const inputs = onsetInputs(run, settingsFor(run, call));
  const { text, warnings } = onsetsOutput(inputs, hasFlag(call, "json"));
  print(text);
  for (const warning of warnings) warn(warning);
}
