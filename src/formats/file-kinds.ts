import { type Format, READERS } from "./readers";

const FORMATS = new Map<string, Format | "zip" | "pickle">([
  ...READERS.flatMap(({ format, endings }) => endings.map((ending) => [ending, format] as const)),
  ["zip", "zip"],
  ...["pkl", "pickle", "npz", "npy", "pt", "h5", "hdf5"].map((ending) => [ending, "pickle"] as const),
]);

const ENDINGS = /\.([a-z0-9]+?)(?:\.gz)?$/i;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
/** Only the format's endings go, so pi0.5.csv.gz keeps its point. */
export const withoutEndings = (path: string): string => path.replace(ENDINGS, "");
export const stemOf = (path: string): string => withoutEndings(nameOf(path));

export const kindOf = (path: string): Format | "zip" | "pickle" | undefined =>
  FORMATS.get(ENDINGS.exec(path)?.[1].toLowerCase() ?? "");
