import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { Memo } from "../load/files/folder";
import { requireNoTestEpisodes, startFiles } from "../load/start";
import { readProtocol } from "../protocol/schema";
import { startRun } from "../protocol/start";
import { checkManifest, readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../run/manifest";
import { STUDY_FILE, type StudyManifest } from "../run/study-file";
import { isLog, isStudyFile, openFolder, savedProtocol, savedStudy } from "./folder";
import { StudyLoader } from "./loader";

export const NO_PLAN = {
  file: PROTOCOL_FILE,
  message: `It lies beside a ${STUDY_FILE}, and plans no table.`,
  remedy: 'Add "study": { "benchmarks": […], "methods": [{ "name": …, "repeats": […] }] }.',
};

/** The new study.json for a folder that holds a locked protocol and, so far, no test episode. */
export async function startStudy(files: SourceFile[], now: Date): Promise<StudyManifest> {
  const folder = await openFolder(files, new Memo());
  const [manifest, protocol] = await Promise.all([savedStudy(folder), savedProtocol(folder)]);
  if (!manifest) {
    const remedy = 'Write one that says where the runs will be: { "format": 1, "runs": ["{benchmark}/seed{repeat}"] }.';
    throw new Refusal({ message: `The protocol plans a study, and there is no ${STUDY_FILE}.`, remedy });
  }
  if (protocol === null)
    throw new Refusal({
      message: `The study has no ${PROTOCOL_FILE}.`,
      remedy: "Lock one, and put it beside study.json.",
    });
  if (!readProtocol(protocol).study) throw new Refusal(NO_PLAN);
  if (manifest.openedAt !== undefined) {
    const remedy = "Run the suites, or start a new study in another folder.";
    throw new Refusal({ file: STUDY_FILE, message: `The study was already started, at ${manifest.openedAt}.`, remedy });
  }
  const sharedFile = folder.files.find(({ path }) => path === MANIFEST_FILE);
  const shared: Manifest = sharedFile ? checkManifest(await readJsonFile(sharedFile)) : { format: RUN_FORMAT };
  const { protocolDigest, openedAt } = startRun(shared, protocol, now);
  if (folder.files.some(({ path }) => isLog(path))) {
    // Without study.json, so that no log is hidden by being left off its list.
    const loader = new StudyLoader(folder.files.filter(({ path }) => !isStudyFile(path)));
    const { plan, refused } = await loader.load(await loader.plan());
    for (const { id } of plan.runs) requireNoTestEpisodes(refused.get(id)?.problems ?? null);
  }
  return { ...manifest, protocolDigest, openedAt };
}

export interface Started {
  name: string;
  manifest: Manifest | StudyManifest;
}

/** The file that starts a folder: its study.json if it is a study, and else its run.json. Paths are inside it. */
export async function startFolder(files: SourceFile[], now: Date): Promise<Started> {
  const protocol = await savedProtocol({ name: "", files });
  const isStudy = files.some(({ path }) => path === STUDY_FILE) || (protocol !== null && readProtocol(protocol).study);
  return isStudy
    ? { name: STUDY_FILE, manifest: await startStudy(files, now) }
    : { name: MANIFEST_FILE, manifest: await startFiles(files, now) };
}
