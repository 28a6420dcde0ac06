import Papa from "papaparse";
import { checkLimit } from "./limits";
import { parseNumber } from "./numbers";
import { type Plan, plannedUse } from "./plan";
import { quote, Refusal } from "./refusal";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
  /** The header as written, and how many rows come before it. */
  header: string[];
  titleRows: number;
  /** One per cell of a row. */
  names: string[];
  /** Whether rows have a time of their own. */
  timed: boolean;
}

const SNIFFED_ROWS = 60;
const SNIFFED_BYTES = 2 ** 19;
const isNumber = (cell: string): boolean => !Number.isNaN(parseNumber(cell.trim(), true));
const filled = (row: string[]): string[] => row.filter((cell) => cell.trim() !== "");

/** The first row that names the most roles; failing that, the first that is as full as the rest and mostly words. */
function findHeader(rows: string[][], plan: Plan): { at: number; roles: number } {
  const best = { at: -1, roles: 1 };
  const widest = Math.max(0, ...rows.map((row) => filled(row).length));
  let worded = -1;
  for (const [at, row] of rows.entries()) {
    const cells = filled(row);
    const words = cells.filter((cell) => !isNumber(cell));
    const wide = cells.length >= Math.max(2, widest * 0.6);
    const isWorded = words.length * 2 >= cells.length;
    // A wide row of numbers after a header is data: the header is no further down.
    if (wide && ((best.at >= 0 && words.length < cells.length) || (worded >= 0 && !isWorded))) break;
    if (wide && isWorded && worded < 0) worded = at;
    const roles = new Set(words.slice(0, 256).flatMap((cell) => plannedUse(plan, cell) ?? [])).size;
    if (roles > best.roles) Object.assign(best, { at, roles });
  }
  return best.at >= 0 ? best : { at: worded, roles: 0 };
}

/** R's write.table leaves the row names out of the header. */
function hasRowNames(header: string[], body: string[][]): boolean {
  const numbered = body.every((row) => row.length === header.length + 1 && /^\d+$/.test(row[0]));
  const distinct = new Set(body.map((row) => row[0])).size === body.length;
  return body.length > 1 && numbered && distinct && body.some((row) => row[header.length].trim() !== "");
}

function namesOf(header: string[], file: string): string[] {
  checkLimit("columns", header.length, file);
  const names = header.map((cell, i) => cell.trim() || `Unnamed: ${i}`);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice === undefined) return names;
  const message = `Two columns of the header are named ${quote(twice)}.`;
  throw new Refusal({ file, message, remedy: "Give each column its own name, in the first row." });
}

/** From the start of a file, which may end in the middle of a row. */
export function sniffDialect(head: Uint8Array, plan: Plan, file: string): Dialect {
  const text = new TextDecoder().decode(head.subarray(0, SNIFFED_BYTES));
  if (text.includes("\0")) {
    throw new Refusal({
      file,
      message: "It holds NUL bytes, as UTF-16 and binary files do.",
      remedy: "Save the file as CSV in UTF-8.",
    });
  }
  const newline = text.includes("\n") || !text.includes("\r") ? "\n" : "\r";
  const readings = [",", ";", "\t"].map((delimiter) => {
    const absent = delimiter !== "," && !text.includes(delimiter);
    const options = { delimiter, newline, preview: SNIFFED_ROWS, fastMode: false } as const;
    const rows = absent ? [] : Papa.parse<string[]>(text, options).data;
    checkLimit("columns", Math.min(...rows.slice(0, 2).map((row) => row.length), rows[0]?.length ?? 0), file);
    const { at, roles } = findHeader(rows, plan);
    const fitting = at < 0 ? 0 : rows.slice(at).filter((row) => row.length === rows[at].length).length;
    return { delimiter, rows, at, roles, fitting };
  });
  const { delimiter, rows, at } = readings.sort((a, b) => b.roles - a.roles || b.fitting - a.fitting)[0];
  const titleRows = at >= 0 ? at : rows.findIndex((row) => filled(row).length > 0);
  if (titleRows < 0) return { delimiter, newline, header: [], titleRows: 0, names: [], timed: false };
  const header = rows[titleRows].map((cell) => cell.replace(/\r$/, ""));
  const body = rows.slice(titleRows + 1, -1).filter((row) => filled(row).length > 0);
  const names = namesOf(hasRowNames(header, body) ? ["", ...header] : header, file);
  const holdsTimes = (name: string, c: number): boolean =>
    plannedUse(plan, name) === "time" && body.length > 0 && body.every((row) => isNumber(row[c] ?? ""));
  return { delimiter, newline, header, titleRows, names, timed: names.some(holdsTimes) };
}
