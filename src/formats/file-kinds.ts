import { type Format, READERS } from "./readers";

const PYTHON_ENDINGS = ["pkl", "pickle", "npz", "npy", "pt", "h5", "hdf5"];
const ENDINGS = /\.([a-z0-9]+?)(?:\.gz)?$/i;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** The innermost folder that holds them all; "" if there is none. */
export function sharedFolderOf(files: { path: string }[]): string {
  let shared = folderOf(files[0]?.path ?? "");
  for (const { path } of files) while (shared !== "" && !path.startsWith(`${shared}/`)) shared = folderOf(shared);
  return shared;
}

/** A path that is not in the folder stays as it is. */
export const pathFrom = (folder: string, path: string): string =>
  folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;

/** Only the format's endings go, so pi0.5.csv.gz keeps its point. */
export const withoutEndings = (path: string): string => path.replace(ENDINGS, "");
export const stemOf = (path: string): string => withoutEndings(nameOf(path));

/** The readers are looked at only here, so that code which needs a mere name is bundled without them. */
export function kindOf(path: string): Format | "zip" | "pickle" | undefined {
  const ending = ENDINGS.exec(path)?.[1].toLowerCase() ?? "";
  if (ending === "zip") return ending;
  return PYTHON_ENDINGS.includes(ending) ? "pickle" : READERS.find(({ endings }) => endings.includes(ending))?.format;
}
