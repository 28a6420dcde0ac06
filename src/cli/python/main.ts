// The script that the Python package runs: one call of the library from standard input, and its reply on standard output.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "../../export/table-csv";
import { Refusal } from "../../formats/refusal";
import { asRefusedInput } from "../../library/refused-input";
import { partsOf, type Source } from "../../library/source";
import { toJsonNumber } from "../../metrics/settings";
import {
  calibrate,
  compare,
  exportAs,
  figures,
  flat,
  RefusedInput,
  type Result,
  report,
  rows,
  table,
} from "../../node/library";
import { UsageError } from "../call";
import { type Request, readRequest } from "./request";

const STANDARD_INPUT = 0;

/** Python words a refusal itself, with its own keywords. */
const inParts = ({ reason, problems, question }: RefusedInput): object => ({ message: reason, problems, question });

const notes: (string | object)[] = [];
const onNote = (text: string, refused?: RefusedInput): void => void notes.push(refused ? inParts(refused) : text);

/** A row's threshold may be infinite, which JSON would turn into null. */
const sendable = (row: Row): Row =>
  typeof row.threshold === "number" ? { ...row, threshold: toJsonNumber(row.threshold) } : row;

function withForms(result: Result): object {
  // A script that takes one figure would never see these. A refused run was noted with its question.
  for (const { level, code, message } of result.notices)
    if (level === "warning" && code !== "refused-run") onNote(message);
  return { result, flat: flat(result), rows: rows(result).map(sendable), taskRows: rows(result, { byTask: true }) };
}

const pathsIn = (source: Source): string[] => partsOf(source).filter((part) => typeof part === "string");

const CALLS: Record<string, (request: Request) => Promise<unknown>> = {
  report: async ({ source, options }) => withForms(await report(source, options)),
  table: async ({ source, options }) => withForms(await table(source, { ...options, onNote })),
  compare: async ({ source, options }) => withForms(await compare(source, { ...options, onNote })),
  calibrate: ({ source, options }) => calibrate(source, { ...options, onNote }),
  page: async ({ source, options }) => new TextDecoder().decode(await exportAs("html", source, { ...options, onNote })),
  async figures({ source, options: { output, force, ...options } }) {
    const [{ checkFigureFolder }, { writeFiles }] = await Promise.all([import("../figures"), import("../write-files")]);
    checkFigureFolder(String(output), pathsIn(source));
    const made = [...(await figures(source, { ...options, onNote }))];
    const files = new Map(made.map(([name, bytes]) => [join(String(output), name), bytes]));
    writeFiles(files, force === true);
    return [...files.keys()];
  },
  async export({ source, options: { output, force, ...options } }) {
    const { writeExport } = await import("../export");
    await writeExport(String(output), force === true, pathsIn(source), (kind) =>
      exportAs(kind, source, { ...options, onNote }),
    );
  },
};

async function replyTo(input: Uint8Array): Promise<object> {
  try {
    const request = await readRequest(input);
    return { value: (await CALLS[request.call](request)) ?? null };
  } catch (thrown) {
    const error = asRefusedInput(
      thrown instanceof UsageError ? new Refusal({ message: thrown.message, remedy: "" }) : thrown,
    );
    if (!(error instanceof RefusedInput)) throw error;
    return { refused: inParts(error) };
  }
}

const reply = await replyTo(readFileSync(STANDARD_INPUT));
process.stdout.write(JSON.stringify({ ...reply, notes }));
