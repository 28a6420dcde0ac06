import { type Column, givenUpColumn, holdsWordLists, isTooVaried, MOST_WORDS, SPARE_WORDS, toText } from "./column";
import { NONE } from "./spans";

// A column that nothing asks for may still be a condition of its episodes, so it is kept while it repeats itself.

/** So many rows show whether a column holds a new fraction in each. */
export const SAMPLED_ROWS = 2 * SPARE_WORDS;

/** Whether most of the first rows each hold another value. Whole numbers get longer to repeat, since they may be ids. */
export function areMeasurements(numbers: Float64Array, rows: number): boolean {
  const distinct = new Set<number>();
  let fractions = 0;
  for (let row = 0; row < Math.min(rows, 2 * MOST_WORDS); row++) {
    const value = numbers[row];
    if (value === numbers[row - 1] || distinct.has(value)) continue;
    distinct.add(value);
    if (row < SAMPLED_ROWS && Math.abs(value) % 1 > 0) fractions++;
    if (fractions > SPARE_WORDS || distinct.size > MOST_WORDS) return true;
  }
  return false;
}

/** Stretches of one value take less room as text, and little time to make. */
function isSteady(numbers: Float64Array): boolean {
  let changes = 0;
  for (let row = 1; row < numbers.length && changes * 4 <= numbers.length; row++) {
    if (!Object.is(numbers[row], numbers[row - 1])) changes++;
  }
  return changes * 4 <= numbers.length;
}

/** Takes a spare column's numbers back out of its text. Null if it was given up, or holds words too. */
export function unspared(column: Column, rows: number): Column | null {
  const { numbers, text, tally, givenUp } = column;
  if (givenUp) return null;
  if (!text || tally.numbers + tally.booleans + tally.dates === 0) return { ...column, readAs: "number" };
  if (tally.texts > 0) return null;
  const all = numbers?.slice() ?? new Float64Array(rows).fill(Number.NaN);
  const values = text.words.map(Number);
  for (const [s, code] of text.values.entries())
    if (code !== NONE) all.fill(values[code], text.edges[s], text.edges[s + 1]);
  return { ...column, numbers: all, text: null, readAs: "number" };
}

/** What is kept of a column that nothing asks for: its values, unless they are lists of numbers, measurements or free text. */
export function spared(read: Column, rows: number): Column {
  // Batches may differ in how they hold their numbers, and the whole must not depend on where they were cut.
  const column = (read.readAs === "spare" && read.numbers && unspared(read, rows)) || read;
  const { numbers, lists, tally, givenUp, repeated } = column;
  const dropped = { ...givenUpColumn(), repeated };
  if (holdsWordLists(column)) return { ...column, readAs: "spare" };
  if (givenUp || lists || tally.vectors > 0 || (numbers && areMeasurements(numbers, rows))) return dropped;
  if (!numbers || (!column.text && !isSteady(numbers))) return { ...column, readAs: "spare" };
  const text = toText(column, rows, isTooVaried);
  return text ? { ...column, numbers: null, text, readAs: "spare" } : dropped;
}
