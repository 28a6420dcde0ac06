import { statSync } from "node:fs";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { runOrStudyOf, studyOf, type Wishes } from "../library/open";
import { studySettingsWith } from "../library/settings";
import type { Settings } from "../metrics/settings";
import { readPaths, studyPaths, withReading } from "../node/read-paths";
import type { Run } from "../run/run";
import { STUDY_FILE, type StudyManifest } from "../run/study-file";
import { omissions } from "../study/heading";
import type { Study } from "../study/study";
import { asTyped, type Call } from "./call";
import { changesOf } from "./settings";
import { oneLine, warn } from "./terminal";

const mapCommand = (paths: string[]): string =>
  `timertrap map --study ${statSync(paths[0], { throwIfNoEntry: false })?.isDirectory() ? asTyped(paths) : "FOLDER"}`;

function tellProposal({ format: _, ...labels }: StudyManifest, paths: string[]): void {
  const text = JSON.stringify(labels);
  const shown = text.length > 400 ? "" : ` ${text}`;
  warn(
    `The labels were proposed from the paths and names.${oneLine(shown)}\nTo save them as ${STUDY_FILE}, and correct them there: ${mapCommand(paths)}\n`,
  );
}

/** With no run open there is nothing to show. */
function tellRefused(study: Study, paths: string[]): void {
  const asks = [...study.refused.values()].some(({ question }) => question?.answers.length);
  const remedy = asks ? `To answer for all runs at once: ${mapCommand(paths)}` : "";
  const left = omissions(study).filter(({ code }) => code === "refused-run");
  if (study.runs.size === 0) {
    throw new Refusal([
      ...left.map(({ message }) => ({ message, remedy: "" })),
      { message: "No run of the study opens.", remedy },
    ]);
  }
  if (left.length > 0) warn([...left.map(({ message }) => oneLine(message)), remedy].join("\n"));
}

/** Opens paths, and says on standard error what was proposed or refused. */
const telling =
  <Found extends Run | Study>(open: (files: SourceFile[], wishes: Wishes) => Promise<Found>) =>
  async (paths: string[], wishes: Wishes = {}): Promise<Found> => {
    const files = await readPaths(studyPaths(paths));
    const onProposal = (proposal: StudyManifest): void => tellProposal(proposal, paths);
    const found = await withReading(files, (reading) => open(files, { ...wishes, reading, onProposal }));
    if ("plan" in found) tellRefused(found, paths);
    return found;
  };

export const loadRunOrStudy = telling(runOrStudyOf);
export const loadStudy = telling(studyOf);

export const settingsOfStudy = (study: Study, call: Call): Settings => studySettingsWith(study, changesOf(call));
