import { isUrl } from "../../formats/download";
import { folderOf, kindOf, nameOf } from "../../formats/file-kinds";
import { Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { MANIFEST_FILE } from "../manifest";
import { byText } from "../words";
import { isHidden } from "./no-data";

export interface Folder {
  /** Of the folder that held every file; "" for loose files. */
  name: string;
  files: SourceFile[];
}

/** Drops the folders that all files share, so that a run reads the same loose, in a folder or in a zip. */
export function atRoot({ name, files }: Folder): Folder {
  const local = files.filter(({ path }) => !isUrl(path));
  const shown = local.filter(({ path }) => !/(?:^|\/)(?:__MACOSX\/|\.[^/]*$)/.test(path));
  let root = folderOf(shown[0]?.path ?? "");
  for (const { path } of shown) while (root !== "" && !path.startsWith(`${root}/`)) root = folderOf(root);
  const inside = (path: string): string => (root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path);
  return {
    name: nameOf(root) || name,
    files: files.map(({ path, blob }) => ({ path: inside(path), blob })).sort((a, b) => byText(a.path, b.path)),
  };
}

/** Puts each chosen zip's entries in its place. */
export async function withZipsOpened(folder: Folder, chosen: (path: string) => boolean): Promise<Folder> {
  const zips = folder.files.filter(({ path }) => kindOf(path) === "zip" && !isHidden(path) && chosen(path));
  if (zips.length === 0) return folder;
  const { unzip } = await import("../../formats/zip");
  const wanted = (path: string): boolean => !isHidden(path) && ![undefined, "zip", "pickle"].includes(kindOf(path));
  let files = folder.files.filter((file) => !zips.includes(file));
  for (const zip of zips) files = files.concat(await unzip(zip, wanted));
  return { ...folder, files };
}

const depthOf = ({ path }: SourceFile): number => path.split("/").length;

export const filesNamed = ({ files }: Folder, name: string): SourceFile[] =>
  files
    .filter(({ path }) => nameOf(path).toLowerCase() === name && !isHidden(path))
    .sort((a, b) => depthOf(a) - depthOf(b));

export function refuseSeveralRuns(manifests: SourceFile[]): void {
  if (manifests.length < 2) return;
  throw new Refusal({
    file: manifests[1].path,
    message: `There are several runs here, each with its ${MANIFEST_FILE}.`,
    remedy: `Open one at a time, or list this run's "files" in the outer ${MANIFEST_FILE}.`,
  });
}
