/** "task 2" before "task 10". */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** For SVG text, which has no ellipsis. Letters beyond Latin, Greek and Cyrillic count double. */
export function shorten(text: string, width: number): string {
  let kept = "";
  let used = 0;
  for (const letter of text) {
    used += letter >= "\u1100" ? 2 : 1;
    if (used > width) return `${kept}…`;
    kept += letter;
  }
  return kept;
}

/** A first line of at most this width, ending after a space or a joining sign if it can, and the rest. */
export function wrap(text: string, width: number): [string, string] {
  const fitting = shorten(text, width);
  if (fitting === text) return [text, ""];
  const first = /^.{6,}[ _/-]/su.exec(fitting)?.[0] ?? fitting.slice(0, -1);
  return [first, text.slice(first.length)];
}
