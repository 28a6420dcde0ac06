import { gzipSync, strToU8 } from "fflate";
import Papa from "papaparse";
import type { SourceFile } from "../../src/formats/source-file";
import { MANIFEST_FILE, type Manifest, RUN_FORMAT } from "../../src/run/manifest";

export type Row = Record<string, string | number | null>;

/** A run's files as text, by name. Those named `.gz` are packed as they are written. */
export type RunTexts = Record<string, string>;

export function rounded(value: number, decimals = 3): number {
  return Number(value.toFixed(decimals));
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function bytesOf(name: string, text: string): Uint8Array<ArrayBuffer> {
  // With no date in the header, the same seed gives the same bytes.
  return new Uint8Array(name.endsWith(".gz") ? gzipSync(strToU8(text), { level: 9, mtime: 0 }) : strToU8(text));
}

export function sourceFiles(texts: RunTexts): SourceFile[] {
  return Object.entries(texts).map(([path, text]) => ({ path, blob: new Blob([bytesOf(path, text)]) }));
}

export function simulatedRun(facts: Omit<Manifest, "format">, tables: Record<string, Row[]>): RunTexts {
  const manifest: Manifest = {
    format: RUN_FORMAT,
    ...facts,
    origin: "simulated",
    licence: "MIT",
    files: Object.keys(tables),
  };
  const texts = Object.entries(tables).map(([name, rows]) => [name, `${Papa.unparse(rows, { newline: "\n" })}\n`]);
  return { [MANIFEST_FILE]: jsonText(manifest), ...Object.fromEntries(texts) };
}
