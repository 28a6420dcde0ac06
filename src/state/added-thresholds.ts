// Thresholds that are added to the open run. Checking them takes zod, so this is loaded only when there are some.

import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { settingsToText } from "../metrics/settings-text";
import { holdsThreshold } from "../run/files/holds-threshold";
import { readJsonFile } from "../run/files/manifests";
import { readThresholdFile } from "../run/threshold-file";
import type { Pair } from "./link";
import type { Place } from "./place";
import type { OpenRun } from "./source";

export async function areThresholds(files: SourceFile[]): Promise<boolean> {
  for (const file of files) if (!(await holdsThreshold(file).catch(() => false))) return false;
  return true;
}

/** The run's files with the added ones, and the reader's place with those in force. Refuses a file that is no threshold. */
export async function withThresholds(run: OpenRun, place: Place, added: SourceFile[]) {
  if (run.member !== undefined) {
    const remedy = "Put the file in this run's own folder and open the study again, or open the run on its own.";
    throw new Refusal({ message: "This run is part of a study, so no threshold can be added here.", remedy });
  }
  const saved = await Promise.all(added.map(async (file) => readThresholdFile(file.path, await readJsonFile(file))));
  const names = saved.map(({ monitor }) => monitor.name);
  const thresholds = Object.entries(place.settings.thresholds).filter(([name]) => !names.includes(name));
  const settings = settingsToText({ ...place.settings, rule: "auto", thresholds: Object.fromEntries(thresholds) });
  // The target is left to the run, which takes it from the files.
  const parts: Pair[] = [["view", place.view], ["monitor", names[0]], ...settings.filter(([key]) => key !== "alpha")];
  const kept = run.source.origin.files.filter(({ path }) => !added.some((file) => file.path === path));
  return { files: [...kept, ...added], parts };
}
