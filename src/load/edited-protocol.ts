import { type Problem, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { checkSettings } from "../metrics/check-settings";
import { digestOf } from "../protocol/digest";
import { PROTOCOL_SET_ASIDE } from "../protocol/mismatches";
import { ownSettings } from "../protocol/settings-of";
import { readJsonFile } from "../run/files/manifests";
import { warning } from "../run/notice";
import { RefusedRun, refusedOf } from "../run/refused";
import type { Run } from "../run/run";

/** Whether a protocol is cited, and this file is not that one. It may no longer be JSON. */
export async function isEdited(file: SourceFile, cited: string | undefined): Promise<boolean> {
  if (cited === undefined) return false;
  return readJsonFile(file)
    .then((json) => digestOf(json) !== cited)
    .catch((error) => error instanceof Refusal || Promise.reject(error));
}

/**
 * Opens a run whose protocol may have been edited since it was cited. Such a file is used as long as the logs can be
 * read under it. Otherwise it is set aside, so that the run opens as the mismatch that it is.
 */
export async function inSpiteOfEdits(
  file: SourceFile | undefined,
  cited: string | undefined,
  open: (protocol: SourceFile | undefined) => Promise<Run>,
): Promise<Run> {
  if (!file || !(await isEdited(file, cited))) return open(file);
  try {
    const run = await open(file);
    checkSettings(run, ownSettings(run));
    return run;
  } catch (error) {
    const refused = refusedOf(error);
    if (!refused) throw error;
    const run = await open(undefined).catch((second) => {
      if (!(second instanceof Refusal)) throw second;
      const remedy = "Restore the file as it was locked. What follows may come of its changes.";
      const cause: Problem = { file: file.path, message: "It is not the one that the run cites.", remedy };
      throw new RefusedRun({ ...refused, problems: [cause, ...refused.problems] });
    });
    const why = `${refused.problems[0].message} It is set aside, and the default settings apply.`;
    const message = `protocol.json is not the one that the run cites, and cannot be used. ${why}`;
    return { ...run, files: [...run.files, file], notices: [warning(PROTOCOL_SET_ASIDE, message), ...run.notices] };
  }
}
