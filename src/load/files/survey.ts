import { folderOf } from "../../formats/file-kinds";
import type { SourceFile } from "../../formats/source-file";
import { ONSET_EDITS_FILE } from "../../run/episodes";
import { isExclusionsFile } from "../../run/exclusions";
import { checkManifest } from "../../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../../run/manifest";
import { atRoot, isNamed, isRunOfItsOwn, isZip, type Memo, withZipsOpened } from "./folder";
import { isHidden, whyNoData } from "./no-data";
import { chooseFile, chooseManifest, findOwnFiles } from "./own-files";
import { findThresholdFiles } from "./threshold-files";

export const isExclusions = ({ path }: SourceFile): boolean => isExclusionsFile(path) && !isHidden(path);
export const isData = (file: SourceFile): boolean =>
  whyNoData(file.path) === null && !isZip(file) && !isExclusions(file);

/** With its zips opened. Beside loose logs, a zip that holds a run.json stays shut. */
export async function unpacked(files: SourceFile[], memo: Memo): Promise<SourceFile[]> {
  const hasLooseLogs = files.some(
    (file) => isData(file) && !isNamed(file, MANIFEST_FILE) && !/\.json$/i.test(file.path),
  );
  const zips: SourceFile[] = [];
  for (const zip of files.filter(isZip)) if (!hasLooseLogs || !(await isRunOfItsOwn(zip, memo))) zips.push(zip);
  return withZipsOpened(files, zips, memo);
}

/** The files at the run's root, and which of them are our own. */
export type Survey = Awaited<ReturnType<typeof survey>>;

/** A threshold or a list of exclusions may be opened together with a folder that it does not lie in. */
const guestsAmong = async (files: SourceFile[], memo: Memo): Promise<SourceFile[]> => [
  ...(await findThresholdFiles(files, memo)),
  ...files.filter(isExclusions),
];

export async function survey(
  chosen: SourceFile[],
  edited: Manifest | undefined,
  memo: Memo,
  mapping: Partial<Manifest> = {},
) {
  const outer = atRoot({ name: "", files: chosen }, await guestsAmong(chosen, memo));
  const outerOwn = await findOwnFiles(outer.files, memo);
  const hasManifest = [...outerOwn.values()].includes(MANIFEST_FILE);
  const isPacked = !hasManifest && outer.files.some(isZip);
  const entries = isPacked ? await unpacked(outer.files, memo) : [];
  const folder = isPacked ? atRoot({ ...outer, files: entries }, await guestsAmong(entries, memo)) : outer;
  const outside = [...new Set([...outer.outside, ...folder.outside])];
  const ownFiles = [...(isPacked ? await findOwnFiles(folder.files, memo) : outerOwn)];
  const manifests = ownFiles.filter(([, kind]) => kind === MANIFEST_FILE).map(([file]) => file);
  const base = folderOf(manifests[0]?.path ?? "");
  const beside = (kind: string): SourceFile[] =>
    ownFiles.filter(([{ path }, own]) => own === kind && folderOf(path) === base).map(([file]) => file);

  const stored = await chooseManifest(beside(MANIFEST_FILE), edited);
  const saved = stored?.manifest ?? { format: RUN_FORMAT };
  const columns = mapping.columns && { columns: { ...saved.columns, ...mapping.columns } };
  const given = checkManifest(edited ?? { ...saved, ...mapping, ...columns });
  const protocolFile = await chooseFile(PROTOCOL_FILE, beside(PROTOCOL_FILE), given);
  const edits = await chooseFile(ONSET_EDITS_FILE, beside(ONSET_EDITS_FILE), given);
  const otherEdits = beside(ONSET_EDITS_FILE).filter((file) => file !== edits);
  return {
    outer,
    folder,
    outside,
    isPacked,
    ownFiles,
    manifests,
    base,
    stored,
    saved,
    given,
    protocolFile,
    edits,
    otherEdits,
  };
}
