import { fstatSync, writeFileSync } from "node:fs";

const STDOUT = 1;

/** Control and direction characters in a name could move the cursor or reorder a line's figures. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const oneLine = (text: string): string => printable(text).replace(/[\n\t]/g, " ");

/** Everything that the command prints goes through these two. In JSON the escapes mean the same characters. */
export function print(text: string): void {
  const lines = `${printable(text).replace(/\n$/, "")}\n`;
  try {
    // To a file, the stream writes once and drops what a full disk did not take.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, lines);
    else process.stdout.write(lines);
  } catch (error) {
    onOutputError(error as Error);
  }
}

/** A reader that has seen enough, such as `head`, is no failure. A full disk is. */
export function onOutputError(error: NodeJS.ErrnoException): never {
  if (error.code === "EPIPE") process.exit();
  warn(`The output could not be written: ${error.message}.`);
  process.exit(1);
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{1faff}]/gu;
const widthOf = (text: string): number => [...text.replace(/\p{M}/gu, "").replace(WIDE, "  ")].length;

export function alignedTable({ header, rows }: { header: string[]; rows: string[][] }): string {
  const lines = [header, ...rows].map((row) => row.map(oneLine));
  const widths = header.map((_, column) => lines.reduce((most, line) => Math.max(most, widthOf(line[column])), 0));
  const padded = (cell: string, column: number): string => cell + " ".repeat(widths[column] - widthOf(cell));
  return lines.map((line) => `  ${line.map(padded).join("  ")}`.trimEnd()).join("\n");
}
