import { nameOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { settingsToText } from "../metrics/settings-text";
import type { Pair } from "./link";
import type { Place } from "./place";
import type { OpenRun } from "./source";

/** The run's files with these lists of exclusions in place of any of their names, and the reader's place in it. */
export function withExclusions(run: OpenRun, { view, monitor, settings }: Place, added: SourceFile[]) {
  if (run.member !== undefined) {
    const remedy = "Put exclusions.csv in the folder of the runs that it concerns, and open the study again.";
    throw new Refusal({ message: "This run is part of a study, so no exclusion can be added here.", remedy });
  }
  const parts: Pair[] = [["view", view], ["monitor", monitor], ...settingsToText(settings)];
  const kept = run.source.origin.files.filter(({ path }) => !added.some((file) => file.path === nameOf(path)));
  return { files: [...kept, ...added], parts };
}
