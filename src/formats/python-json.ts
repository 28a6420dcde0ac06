/** The index after the string that opens at `quote`. */
function skipString(text: string, quote: number): number {
  for (let at = text.indexOf('"', quote + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - 1 - escapes] === "\\") escapes++;
    if (escapes % 2 === 0) return at + 1;
  }
  return text.length;
}

/**
 * Python writes bare NaN and Infinity, which JSON lacks. Outside strings they become null and an overflowing number.
 * Quotes must be balanced within the text.
 */
export function toStrictJson(text: string): string {
  if (!text.includes("NaN") && !text.includes("Infinity")) return text;
  let outsideFrom = 0;
  let quote = text.indexOf('"');
  return text.replace(/NaN|Infinity/g, (word, at: number) => {
    while (quote >= 0 && quote < at) {
      outsideFrom = skipString(text, quote);
      quote = text.indexOf('"', outsideFrom);
    }
    if (at < outsideFrom) return word;
    return word === "NaN" ? "null" : "1e999999";
  });
}
