/** Control characters and lone surrogates, which XML cannot hold, become U+FFFD. */
export function wellFormed(text: string): string {
  return text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** For text and quoted attributes in HTML and SVG. */
export function escapeMarkup(text: string): string {
  return wellFormed(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
