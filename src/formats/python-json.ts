/** The index after the string that opens at `quote`. */
function skipString(text: string, quote: number): number {
  for (let at = text.indexOf('"', quote + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - 1 - escapes] === "\\") escapes++;
    if (escapes % 2 === 0) return at + 1;
  }
  return text.length;
}

const BARE_WORDS = /NaN|Infinity/g;
const BARE_WORDS_AND_LONG_INTEGERS = /NaN|Infinity|(?<=": ?)\d{16,}(?![\d.eE])/g;

/**
 * Python writes bare NaN and Infinity, which JSON lacks, and integers that a double would round, such as ids from a
 * clock. Outside strings they become null, an overflowing number and a string. Quotes must be balanced within the text.
 */
export function toStrictJson(text: string): string {
  const hasLongIntegers = /": ?\d{16}/.test(text);
  if (!hasLongIntegers && !text.includes("NaN") && !text.includes("Infinity")) return text;
  let outsideFrom = 0;
  let quote = text.indexOf('"');
  return text.replace(hasLongIntegers ? BARE_WORDS_AND_LONG_INTEGERS : BARE_WORDS, (word, at: number) => {
    while (quote >= 0 && quote < at) {
      outsideFrom = skipString(text, quote);
      quote = text.indexOf('"', outsideFrom);
    }
    if (at < outsideFrom) return word;
    return word === "NaN" ? "null" : word === "Infinity" ? "1e999999" : `"${word}"`;
  });
}
