import { asText, type Column, type Text, Words } from "../formats/column";
import { parseDateTime } from "../formats/dates";
import { isMissing, MARKS, parseNumber } from "../formats/numbers";
import { plainName } from "../formats/plan";
import { quote, Refusal } from "../formats/refusal";
import { constantSpans, expand, mapSpans, NONE } from "../formats/spans";
import type { Table } from "../formats/table";
import { truthOf } from "../run/words";
import { Problems } from "./doubt";

/** The column of that name; failing that, the only one that differs from it in case, spaces or punctuation. */
export function findColumn({ columns }: { columns: ReadonlyMap<string, unknown> }, name: string): string | undefined {
  if (columns.has(name)) return name;
  const plain = plainName(name);
  const isOurs = (column: string): boolean => column.startsWith("$");
  const alike = [...columns.keys()].filter((other) => plainName(other) === plain && isOurs(other) === isOurs(name));
  return alike.length === 1 ? alike[0] : undefined;
}

export const columnOf = (table: Table, name: string): Column => table.columns.get(name) as Column;

/** The cells that were read as numbers, with no word about the others: for guessing, never for a result. */
export const numbersIn = (table: Table, name: string): Float64Array =>
  columnOf(table, name).numbers ?? new Float64Array(0);

/** A name that the header has twice may mean either column. */
function refuseRepeated(table: Table, name: string): void {
  if (!columnOf(table, name).repeated) return;
  const message = `Two columns of the header are named ${quote(name.replace(/\.\d+$/, ""))}.`;
  throw new Refusal({
    file: table.files.words[0],
    message,
    remedy: "Give each column its own name, in the first row.",
  });
}

export function textOf(table: Table, name: string): Text {
  refuseRepeated(table, name);
  const text = asText(columnOf(table, name), table.rows, Number.POSITIVE_INFINITY);
  return text ?? { ...constantSpans(table.rows, NONE), words: [] };
}

/** With each word replaced; words that become equal are joined, and undefined is no word. */
export function reworded(text: Text, convert: (word: string, code: number) => string | undefined): Text {
  const words = new Words();
  const codes = text.words.map(convert).map((word) => (word === undefined ? NONE : words.codeOf(word)));
  return { ...mapSpans(text, (code) => (code === NONE ? NONE : codes[code])), words: words.list };
}

/** Refuses each stretch of rows whose word is at fault. */
export function checkWords(
  table: Table,
  column: string,
  text: Text,
  fault: (word: string) => [string, string] | null,
): Problems {
  const problems = new Problems();
  const faults = text.words.map(fault);
  if (!faults.some(Boolean)) return problems;
  for (const [span, code] of text.values.entries()) {
    const [message, remedy] = faults[code] ?? [];
    if (message && remedy) problems.add(() => ({ ...table.locate(text.edges[span]), column, message, remedy }));
  }
  return problems;
}

export function isFilled({ numbers, text, lists, tally, givenUp }: Column): boolean {
  return Boolean(
    numbers ||
      givenUp ||
      tally.vectors ||
      text?.words.some((word) => !isMissing(word)) ||
      (lists && isFilled(lists.items)),
  );
}

/** Most of its filled cells are numbers, or are meant to be. */
export function isNumeric({ tally: { numbers, unclear, texts, booleans, dates, lists, vectors } }: Column): boolean {
  return (numbers + unclear) * 2 > numbers + texts + booleans + dates + lists + vectors;
}

const notNumber = (text: string): [string, string] => [
  `${quote(text)} is not a number.`,
  /\d:\d\d/.test(text)
    ? "Write seconds, or a date and time such as 2026-03-04T10:00:00."
    : "Write a plain number such as 1234.5, or leave the cell blank.",
];

function wordsAsNumbers(table: Table, name: string, text: Text): Float64Array {
  const read = (word: string): number =>
    [parseNumber(word, true), parseDateTime(word), Number(truthOf(word))].find((value) => !Number.isNaN(value)) ??
    Number.NaN;
  const numbers = text.words.map(read);
  const unread = new Set(text.words.filter((word, code) => Number.isNaN(numbers[code]) && !isMissing(word)));
  checkWords(table, name, text, (word) => (unread.has(word) ? notNumber(word) : null)).refuse();
  return expand(text, numbers, Number.NaN, new Float64Array(table.rows));
}

/** 1.234 is a thousand and more where other numbers of the table have decimal commas, and the other way round. */
function refuseGroupedDigits(table: Table, name: string): void {
  const own = columnOf(table, name).marks;
  const all = [...table.columns.values()].reduce((union, { marks }) => union | marks, 0);
  const points = own & MARKS.groupingPoint && !(own & MARKS.point) && all & MARKS.comma;
  const commas = own & MARKS.groupingComma && !(own & MARKS.comma) && all & MARKS.point;
  if (!points && !commas) return;
  throw new Refusal({
    file: table.locate(0).file,
    column: name,
    message: `Numbers like ${points ? "1.234" : "1,234"} may group thousands, since others have a decimal ${points ? "comma" : "point"}.`,
    remedy: "Save the file with one decimal mark and no thousands separators.",
  });
}

/** A number per row, NaN where it is missing. Any other text is refused. */
export function numbersOf(table: Table, name: string): Float64Array {
  refuseRepeated(table, name);
  const { numbers, text, lists, tally, faults } = columnOf(table, name);
  const listRow = lists?.lengths.findIndex((length) => length > 0) ?? -1;
  const wrong = faults.length === 0 && listRow >= 0 ? [{ row: listRow, text: "a list" }] : faults;
  if (wrong.length > 0) {
    const problems = wrong.map(({ row, text }) => {
      const [message, remedy] = notNumber(text);
      return { ...table.locate(row), column: name, message, remedy };
    });
    throw new Refusal(problems, tally.texts + tally.vectors);
  }
  refuseGroupedDigits(table, name);
  return numbers ?? (text ? wordsAsNumbers(table, name, text) : new Float64Array(table.rows).fill(Number.NaN));
}
