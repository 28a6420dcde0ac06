/** Control characters and lone surrogates, which XML cannot hold, become U+FFFD. */
function wellFormed(text: string): string {
  return text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** With its accents composed, a space for each break, and none of the signs that only steer a renderer. */
export function oneLineOf(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

/** What is printed for a letter that no font has: [U+4E2D]. */
export function spelledOut(letter: string): string {
  return `[U+${letter.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
}

/** For text and quoted attributes in HTML and SVG. */
export function escapeMarkup(text: string): string {
  return wellFormed(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** How every JSON file of ours is written. */
export function jsonText(json: unknown): string {
  return `${JSON.stringify(json, null, 2)}\n`;
}

/** A name that is safe for a file and in a URL on every system. */
export function slug(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["run"];
  return words.join("-").slice(0, 60).replace(/-$/, "");
}

/** Text that a spreadsheet would run. PapaParse's own test misses it in a cell of several lines. */
export const FORMULA = /^[=+\-@\t\r]/;
