import Papa from "papaparse";
import { distinctNames } from "./batch";
import { checkLimit } from "./limits";
import { onlyItem, parseNumber, shortDecimal, withoutWrappers } from "./numbers";
import { type Plan, plannedUse } from "./plan";
import { Refusal } from "./refusal";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
  /** The header as written, and how many rows come before it. */
  header: string[];
  titleRows: number;
  /** One per cell of a row. */
  names: string[];
  repeated: string[];
  /** The columns whose first cells are all numbers, as a time's are. */
  numeric: string[];
  /** The words of other rows that could be taken for the header, and whether it is found with no plan at all. */
  rivals: string[];
  isObvious: boolean;
}

const DELIMITERS = [",", ";", "\t"];
const SNIFFED_ROWS = 60;
const SNIFFED_BYTES = 2 ** 19;
const isNumber = (cell: string): boolean =>
  !Number.isNaN(shortDecimal(cell, true)) || !Number.isNaN(parseNumber(cell.trim(), true));
const filled = (row: string[]): string[] => row.filter((cell) => cell.trim() !== "");

/** How many cells of a row are filled, and those that are no numbers. */
interface Row {
  filled: number;
  words: string[];
}

function rowOf(cells: string[]): Row {
  const others = cells.filter((cell) => !isNumber(cell));
  const words = others.length > 0 ? filled(others) : others;
  return { filled: cells.length - others.length + words.length, words };
}

const rolesIn = (words: string[], plan: Plan): number =>
  new Set(words.slice(0, 256).flatMap((word) => plannedUse(plan, word) ?? [])).size;

/** The first row that names the most roles; failing that, the first that is as full as the rest and mostly words. */
function findHeader(rows: Row[], plan: Plan | null): { at: number; roles: number } {
  const best = { at: -1, roles: 1 };
  const widest = Math.max(0, ...rows.map((row) => row.filled));
  let worded = -1;
  for (const [at, { filled, words }] of rows.entries()) {
    const wide = filled >= Math.max(2, widest * 0.6);
    const isWorded = words.length * 2 >= filled;
    // A wide row of numbers after a header is data: the header is no further down.
    if (wide && ((best.at >= 0 && words.length < filled) || (worded >= 0 && !isWorded))) break;
    if (wide && isWorded && worded < 0) worded = at;
    const roles = plan ? rolesIn(words, plan) : 0;
    if (roles > best.roles) Object.assign(best, { at, roles });
  }
  return best.at >= 0 ? best : { at: worded, roles: 0 };
}

/** R's write.table leaves the row names out of the header. */
function hasRowNames(header: string[], body: string[][]): boolean {
  if (!body.every((row) => row.length === header.length + 1 && /^\d+$/.test(row[0]))) return false;
  const distinct = new Set(body.map((row) => row[0])).size === body.length;
  return body.length > 1 && distinct && body.some((row) => row[header.length].trim() !== "");
}

/** From the start of a file, which may end in the middle of a row. */
export function sniffDialect(head: Uint8Array, plan: Plan): Dialect {
  const text = new TextDecoder().decode(head.subarray(0, SNIFFED_BYTES));
  if (text.includes("\0")) {
    throw new Refusal({
      message: "It holds NUL bytes, as UTF-16 and binary files do.",
      remedy: "Save the file as CSV in UTF-8.",
    });
  }
  const newline = text.includes("\n") || !text.includes("\r") ? "\n" : "\r";
  const readings = DELIMITERS.filter((delimiter) => delimiter === "," || text.includes(delimiter)).map((delimiter) => {
    const parser = new Papa.Parser({ delimiter, newline, preview: SNIFFED_ROWS, fastMode: false });
    const rows: string[][] = parser.parse(text, 0, false).data;
    checkLimit("columns", Math.min(...rows.slice(0, 2).map((row) => row.length), rows[0]?.length ?? 0));
    return { delimiter, rows, summary: rows.map(rowOf) };
  });
  const bestUnder = (plan: Plan | null) =>
    readings
      .map(({ delimiter, rows, summary }) => {
        const { at, roles } = findHeader(summary, plan);
        const fitting = at < 0 ? 0 : rows.slice(at).filter((row) => row.length === rows[at].length).length;
        return { delimiter, rows, summary, at, roles, fitting };
      })
      .sort((a, b) => b.roles - a.roles || b.fitting - a.fitting)[0];
  const { delimiter, rows, summary, at } = bestUnder(plan);
  const unplanned = bestUnder(null);
  const titleRows = Math.max(0, at >= 0 ? at : summary.findIndex((row) => row.filled > 0));
  const header = filled(rows[titleRows] ?? []).length > 0 ? rows[titleRows].map((cell) => cell.replace(/\r$/, "")) : [];
  checkLimit("columns", header.length);
  const body = rows.slice(titleRows + 1, -1).filter((_, r) => summary[titleRows + 1 + r].filled > 0);
  const written = hasRowNames(header, body) ? ["", ...header] : header;
  const { names, repeated } = distinctNames(written.map((cell, c) => cell.trim() || `Unnamed: ${c}`));
  const isValue = (cell = ""): boolean => isNumber(cell) || isNumber(onlyItem(withoutWrappers(cell)) ?? "");
  const isNumeric = (c: number): boolean => body.length > 0 && body.every((cells) => isValue(cells[c]));
  const others = readings.flatMap((reading) =>
    reading.summary.filter((row) => row !== summary[at] && row.words.length > 1),
  );
  return {
    delimiter,
    newline,
    header,
    titleRows,
    names,
    repeated,
    numeric: names.filter((_, c) => isNumeric(c)),
    rivals: [...new Set(others.flatMap(({ words }) => words))],
    isObvious: unplanned.summary[unplanned.at] === summary[at],
  };
}

/** Whether a plan is sure to find the header that an earlier one did. */
export function findsSameHeader({ header, rivals, isObvious }: Dialect, earlier: Plan, plan: Plan): boolean {
  const isClear = (under: Plan): boolean =>
    new Set(rivals.flatMap((word) => plannedUse(under, word) ?? [])).size < 2 &&
    (isObvious || rolesIn(header, under) > 1);
  const isUnchanged = (word: string): boolean => plannedUse(earlier, word) === plannedUse(plan, word);
  return (isClear(earlier) && isClear(plan)) || [...header, ...rivals].every(isUnchanged);
}

/** Whether the start of a file is a header and rows that mostly have as many cells, as prose and a program's output have not. */
export function isDelimited(head: Uint8Array): boolean {
  if (head.includes(0)) return false;
  const text = new TextDecoder().decode(head);
  if (/^\s*[[{]\s*["'{]/.test(text)) return false;
  return DELIMITERS.some((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: SNIFFED_ROWS, skipEmptyLines: "greedy" });
    const { at } = findHeader(data.map(rowOf), null);
    const body = at < 0 ? [] : data.slice(at + 1);
    const fitting = body.filter((row) => row.length === data[at].length || row.length === data[at].length + 1);
    return fitting.length * 2 > body.length && fitting.some((row) => row.some(isNumber));
  });
}
