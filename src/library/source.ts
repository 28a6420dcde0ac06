import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";

/** A table in memory. A cell is a number, a text, a boolean, a date, missing, or a list or record of those. */
export interface Columns {
  /** Stands in for a file's path, so it may tell a split, a task or a study's labels. */
  name?: string;
  columns: Record<string, ArrayLike<unknown>> | Iterable<[string, ArrayLike<unknown>]>;
}

/** A record for each episode, with an array or typed array for each monitor. */
export interface Episodes {
  name?: string;
  episodes: Iterable<object>;
}

/** A text is a web address, or in Node also the path of a file or folder. */
export type SourcePart = string | File | SourceFile | Columns | Episodes;
export type Source = SourcePart | Iterable<SourcePart>;

export const partsOf = (source: Source): SourcePart[] =>
  typeof source === "object" && source !== null && Symbol.iterator in source ? [...source] : [source];

/** JSON would turn an infinite score into null, and a typed array into a record. */
function asJson(_: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  return typeof value === "bigint" || value === Infinity || value === -Infinity ? String(value) : value;
}

async function fileOf(part: Exclude<SourcePart, string>, unnamed: string): Promise<SourceFile> {
  const has = (key: string): boolean => key in Object(part);
  if (part instanceof File) return { path: part.webkitRelativePath || part.name, blob: part };
  if (has("blob") && has("path")) return part as SourceFile;
  if (has("episodes")) {
    const { name = unnamed, episodes } = part as Episodes;
    // As JSON would take them, so that both ways below read the same.
    const records = Array.from(episodes, (one: { toJSON?(): object }) => one?.toJSON?.() ?? one);
    const columns = (await import("./arrow-file")).flatColumns(records);
    if (columns) return fileOf({ name, columns }, unnamed);
    return { path: `${name}.jsonl`, blob: new Blob(records.map((one) => `${JSON.stringify(one, asJson)}\n`)) };
  }
  if (has("columns")) {
    const { name = unnamed, columns } = part as Columns;
    const { arrowFile } = await import("./arrow-file");
    return {
      path: `${name}.arrow`,
      blob: arrowFile(Symbol.iterator in columns ? [...columns] : Object.entries(columns)),
    };
  }
  const remedy = "Give a path, a File, { path, blob }, { columns }, { episodes }, or a list of those.";
  throw new Refusal({ message: "This is no source of logs.", remedy });
}

export async function filesOf(
  parts: SourcePart[],
  readPaths: (paths: string[]) => Promise<SourceFile[]>,
): Promise<SourceFile[]> {
  const paths = parts.filter((part) => typeof part === "string");
  const held = parts.filter((part) => typeof part !== "string");
  const files = [
    ...(await readPaths(paths)),
    ...(await Promise.all(held.map((part, i) => fileOf(part, held.length > 1 ? `data${i + 1}` : "data")))),
  ];
  // A study would keep only one of them.
  const seen = new Set<string>();
  const twice = files.find(({ path }) => seen.size === seen.add(path).size);
  if (twice)
    throw new Refusal({ file: twice.path, message: "Two sources have this name.", remedy: "Name them apart." });
  return files;
}
