import { asText, type Column, emptyColumn, type Text } from "./column";
import { NumberBuilder } from "./number-builder";
import { BOOLEAN_WORDS, parseNumber, SPELLINGS } from "./numbers";
import { isText, type Mode } from "./plan";
import { NONE } from "./spans";
import { spared, unspared } from "./spare";

// A column that was read in one mode, as a reading in another would give it. Null means that only the file can tell.

const { whole, pointZero, fraction, other } = SPELLINGS;

/** The cells as they were written. */
function writtenText(column: Column, rows: number): Text | null {
  const { spellings, tally } = column;
  const text = spellings & other ? null : asText(column, rows, Number.POSITIVE_INFINITY);
  if (!text || (spellings & ~(whole | fraction)) === 0) return text;
  const booleans = BOOLEAN_WORDS.get(spellings);
  if (tally.texts > 0 || !(booleans || (spellings & ~(pointZero | fraction)) === 0)) return null;
  const spell = (word: string): string => (booleans ? booleans[Number(word)] : word.includes(".") ? word : `${word}.0`);
  return { ...text, words: text.words.map(spell) };
}

/** Reads words as cells once more. How a list or a decimal comma is read depends on the file, so neither may occur. */
function reread({ edges, values, words }: Text, mode: Mode, rows: number): Column | null {
  let metList = false;
  const hasOwnTime = (): boolean => {
    metList = true;
    return true;
  };
  const builder = new NumberBuilder(
    mode,
    { decimalComma: false, marks: 0, textRoom: Number.POSITIVE_INFINITY, hasOwnTime },
    rows,
  );
  for (let s = 0; s < values.length; s++) {
    if (values[s] !== NONE) builder.addRepeated(edges[s], edges[s + 1] - edges[s], words[values[s]]);
  }
  const column = builder.finish(rows);
  return metList ? null : column;
}

/** Only a time reads dates, so the two differ wherever there is a date or any other text. */
function asNumberOrTime(column: Column, mode: Mode): Column | null {
  const { tally, lists, readAs } = column;
  if (readAs === mode) return column;
  if (mode === "time" ? tally.texts > 0 : tally.dates > 0) return null;
  if (!lists) return { ...column, readAs: mode };
  const items = asNumberOrTime(lists.items, mode);
  return items && { ...column, lists: { ...lists, items }, readAs: mode };
}

function converted(column: Column, rows: number, mode: Mode, decimalComma: boolean): Column | null {
  const { readAs, tally, text, givenUp } = column;
  if (!isText(readAs) && !isText(mode)) {
    if (readAs === "spare" && mode === "spare") return column.numbers ? spared(column, rows) : column;
    const full = readAs === "spare" ? unspared(column, rows) : column;
    const numeric = full && asNumberOrTime(full, mode === "spare" ? "number" : mode);
    return numeric && mode === "spare" ? spared(numeric, rows) : numeric;
  }
  if (readAs === mode) return column;
  if (givenUp || tally.lists + tally.vectors > 0 || column.spellings & other) return null;
  if (!text && !column.numbers) return { ...emptyColumn(), readAs: mode };
  const written = writtenText(column, rows);
  if (!written || written.words.some((word) => word.startsWith("["))) return null;
  if (isText(mode)) return { ...emptyColumn(), text: written, readAs: mode };
  const hasMark = (word: string): boolean => /[.,]/.test(word) && !Number.isNaN(parseNumber(word, true));
  const numeric = decimalComma && written.words.some(hasMark) ? null : reread(written, mode, rows);
  return numeric && mode === "spare" ? spared(numeric, rows) : numeric;
}

/** `decimalComma` says whether the column's files may have one. */
export function recast(column: Column, rows: number, mode: Mode, decimalComma: boolean): Column | null {
  const result = converted(column, rows, mode, decimalComma);
  return result && column.repeated && !result.repeated ? { ...result, repeated: true } : result;
}
