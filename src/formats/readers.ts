import type { Content } from "./content";
import type { Decoder } from "./decoder";

export type Format = "csv" | "json" | "jsonl" | "parquet" | "arrow";

export interface Reader {
  format: Format;
  name: string;
  endings: string[];
  /** What a place in the file is called. */
  unit: "line" | "record" | "row";
  /** Its records leave out the keys that have no value, so files of one kind may differ in their columns. */
  omitsKeys?: true;
  /** Its library's errors mean a damaged file. In other formats they are faults of ours. */
  throwsIfDamaged?: true;
  /** Whether a file's first bytes are of this format. */
  recognises(content: Content): Promise<boolean>;
  /** A format that is often saved under this one's ending, and is read as what it is. */
  mistakenFor?: Format;
  /** Decoders are loaded when first needed, so that a CSV does not wait for Parquet's library. */
  load(): Promise<Decoder>;
}

const startOf = async (content: Content, length: number): Promise<string> =>
  new TextDecoder().decode(await content.head(length));

/** A first line that is a whole object, then another. Such a line can hold a whole episode. */
async function isJsonLines(content: Content): Promise<boolean> {
  const start = await startOf(content, 2 ** 16);
  if (!/^\s*\{/.test(start)) return false;
  const text = start.trim().includes("\n") ? start : await startOf(content, 2 ** 23);
  return /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
}

/** Every format, in the order in which a file with no known ending is tried. */
export const READERS: Reader[] = [
  {
    format: "parquet",
    name: "Parquet",
    endings: ["parquet", "pq"],
    unit: "row",
    throwsIfDamaged: true,
    recognises: async (content) => (await startOf(content, 4)) === "PAR1",
    load: async () => (await import("./parquet")).parquet,
  },
  {
    format: "arrow",
    name: "Arrow",
    endings: ["arrow", "feather", "ipc", "arrows"],
    unit: "row",
    throwsIfDamaged: true,
    recognises: async (content) => (await startOf(content, 6)) === "ARROW1",
    load: async () => (await import("./arrow")).arrow,
  },
  {
    format: "jsonl",
    name: "JSON Lines",
    endings: ["jsonl", "ndjson"],
    unit: "line",
    omitsKeys: true,
    recognises: isJsonLines,
    mistakenFor: "json",
    load: async () => (await import("./json")).jsonLines,
  },
  {
    format: "json",
    name: "JSON",
    endings: ["json"],
    unit: "record",
    omitsKeys: true,
    recognises: async (content) => /^\s*[[{]\s*\n/.test(await startOf(content, 64)),
    mistakenFor: "jsonl",
    load: async () => (await import("./json")).json,
  },
  {
    format: "csv",
    name: "CSV",
    endings: ["csv", "tsv", "tab"],
    unit: "line",
    recognises: async (content) => (await import("./csv-dialect")).isDelimited(await content.head(2 ** 16)),
    load: async () => (await import("./csv")).csv,
  },
];

export const readerOf = (format: Format): Reader => READERS.find((reader) => reader.format === format) as Reader;

const loaded = new Map<Format, Promise<Decoder>>();

/** Thousands of small files would each pay for an `import()`. */
export function decoderOf(format: Format): Promise<Decoder> {
  const decoder = loaded.get(format) ?? readerOf(format).load();
  loaded.set(format, decoder);
  return decoder;
}
