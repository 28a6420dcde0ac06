import { compareNames, groupBy } from "../basics/arrays";
import { folderOf, nameOf, stemOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { isVideo } from "../formats/video-files";
import { isEdited } from "../load/edited-protocol";
import { atRoot, entriesOf, type Folder, isZip, listingOf, type Memo } from "../load/files/folder";
import { isHidden, whyNoData } from "../load/files/no-data";
import { readProtocol } from "../protocol/schema";
import { isExclusionsFile } from "../run/exclusions";
import { readJsonFile } from "../run/files/manifests";
import { PROTOCOL_FILE } from "../run/manifest";
import { checkStudy, STUDY_FILE, type StudyManifest } from "../run/study-file";
import type { PlannedRun } from "./study";

/** Which of our own files this is by its name. A browser saves a second one as "study (1).json". */
const ownName = (path: string): string | undefined =>
  /^(?:(?:run|protocol|study|threshold)(?=(?: ?\(\d+\))?\.json$)|onset-edits(?=(?: ?\(\d+\))?\.csv$))/i
    .exec(isHidden(path) ? "" : nameOf(path))?.[0]
    .toLowerCase();

export const isOwn = (path: string): boolean => ownName(path) !== undefined || isExclusionsFile(path);
export const isStudyFile = (path: string): boolean => ownName(path) === "study";
export const isRunFile = (path: string): boolean => ownName(path) === "run";
export const isLog = (path: string): boolean => whyNoData(path) === null && !isOwn(path);

/** A table of outcomes or of sensor readings, which serves every run of scores beside it or below it. */
export const isCompanion = (path: string): boolean => /^(?:episodes|outcomes|sensors|tags|joints)$/i.test(stemOf(path));

export const SMALL_BYTES = 4096;

export const isInside = (path: string, folder: string): boolean => folder === "" || path.startsWith(`${folder}/`);

/** The only zip, where there is no other log: a study may come packed, as a run may. */
function packingOf({ files }: Folder): SourceFile | undefined {
  const logs = files.filter(({ path }) => isLog(path) || isStudyFile(path));
  return logs.length === 1 && isZip(logs[0]) ? logs[0] : undefined;
}

async function folderBy(chosen: SourceFile[], open: (zip: SourceFile) => Promise<SourceFile[]>): Promise<Folder> {
  const outer = atRoot({ name: "", files: chosen });
  const zip = packingOf(outer);
  const { name, files } = zip ? atRoot({ name: "", files: await open(zip) }) : outer;
  return { name, files: files.filter(({ path }) => !isHidden(path)) };
}

/** With nothing unpacked, so only its paths can be used. */
export const listFolder = (files: SourceFile[], memo: Memo): Promise<Folder> =>
  folderBy(files, (zip) => listingOf(zip, memo));

/** From the shallowest study.json down, or else from the folder that all files share. */
export async function openFolder(chosen: SourceFile[], memo: Memo): Promise<Folder> {
  const folder = await folderBy(chosen, (zip) => entriesOf(zip, memo));
  const bases = folder.files.filter(({ path }) => isStudyFile(path)).map(({ path }) => folderOf(path));
  if (bases.length === 0 || bases.includes("")) return folder;
  const [base] = bases.sort((a, b) => a.split("/").length - b.split("/").length);
  return atRoot({ name: "", files: folder.files.filter(({ path }) => isInside(path, base)) });
}

/** Of those at the root, the newest. */
export function studyFileOf({ files }: Folder): SourceFile | undefined {
  const copyOf = ({ path }: SourceFile): string => /\d+/.exec(path)?.[0] ?? "0";
  const own = files.filter(({ path }) => isStudyFile(path) && folderOf(path) === "");
  return own.sort((a, b) => compareNames(copyOf(a), copyOf(b))).at(-1);
}

/** Null if there is none, or if it is a log of that name. */
export async function savedStudy(folder: Folder): Promise<StudyManifest | null> {
  const file = studyFileOf(folder);
  if (!file) return null;
  const json = await readJsonFile({ ...file, path: STUDY_FILE });
  return Object.keys(Object(json)).some((key) => /^(?:format|runs)$/i.test(key)) ? checkStudy(json) : null;
}

/** Null if there is none. One that was edited since it was `cited`, and is no longer valid, is set aside as a run's is. */
export async function savedProtocol({ files }: Folder, cited?: string): Promise<unknown> {
  const file = files.find(({ path }) => path === PROTOCOL_FILE);
  if (!file) return null;
  if (!(await isEdited(file, cited))) return readJsonFile(file);
  return readJsonFile(file)
    .then((json) => readProtocol(json) && json)
    .catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
}

/** What a file would give a run that it serves. */
const gives = (path: string): string | null =>
  ownName(path) ?? (isLog(path) && isCompanion(path) ? stemOf(path).toLowerCase() : null);

/** Files that lie above a run and serve it: of each kind the nearest, unless the run has its own. Exclusions add up. */
export function sharedWith({ files, path }: Pick<PlannedRun, "files" | "path">, shareable: string[]): string[] {
  const own = new Set(files.map(gives));
  const above = shareable.filter((other) => isInside(path, folderOf(other)));
  const isNearest = (one: string): boolean =>
    !above.some((other) => gives(other) === gives(one) && folderOf(other).length > folderOf(one).length);
  return above.filter((one) => (isExclusionsFile(one) ? !files.includes(one) : !own.has(gives(one)) && isNearest(one)));
}

export const isShareable = (path: string): boolean =>
  isRunFile(path) || path === PROTOCOL_FILE || isExclusionsFile(path) || (isLog(path) && isCompanion(path));

/** A run's files as if they had been opened on their own: in one folder, with those that it shares beside them. */
export async function filesOfRun(
  planned: PlannedRun,
  blobs: Map<string, Blob>,
  shareable: string[],
): Promise<SourceFile[]> {
  const own = atRoot({ name: "", files: planned.files.map((path) => ({ path, blob: blobs.get(path) as Blob })) });
  const isFolder = planned.path === "." || planned.files.every((path) => isInside(path, planned.path));
  const shared = await Promise.all(
    sharedWith(planned, shareable).map(async (path): Promise<SourceFile> => {
      const file = { path: nameOf(path), blob: blobs.get(path) as Blob };
      if (!isRunFile(path)) return file;
      // Its list of files is for folders that are laid out alike. A list for a host covers all the runs.
      const { files, filesFor, ...rest } = Object(await readJsonFile({ path, blob: file.blob }));
      return files && (filesFor || !isFolder) ? { ...file, blob: new Blob([JSON.stringify(rest)]) } : file;
    }),
  );
  return [...own.files, ...shared].map(({ path, blob }) => ({ path: own.name ? `${own.name}/${path}` : path, blob }));
}

/** Gives the videos that may serve a run from outside it: those in folders with no log, beside it or above it. */
export function videosNear(files: SourceFile[]): (planned: PlannedRun) => SourceFile[] {
  const videos = files.filter(({ path }) => isVideo(path));
  const holdingLogs = new Set([""]);
  for (const { path } of videos.length > 0 ? files.filter((file) => isLog(file.path)) : []) {
    for (let folder = folderOf(path); !holdingLogs.has(folder); folder = folderOf(folder)) holdingLogs.add(folder);
  }
  const homeOf = (path: string): string => (holdingLogs.has(folderOf(path)) ? folderOf(path) : homeOf(folderOf(path)));
  const byHome = groupBy(videos, ({ path }) => homeOf(path));
  return (planned) => {
    let root = folderOf(planned.files[0]);
    for (const path of planned.files) while (!isInside(path, root)) root = folderOf(root);
    const own = new Set(planned.files);
    const near: SourceFile[] = [];
    for (let [home, up] = [root, ""]; ; [home, up] = [folderOf(home), `../${up}`]) {
      const others = byHome.get(home)?.filter(({ path }) => !own.has(path)) ?? [];
      for (const { path, blob } of others) near.push({ path: up + path.slice(home ? home.length + 1 : 0), blob });
      if (home === "") return near;
    }
  };
}
