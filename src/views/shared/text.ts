/** "task 2" before "task 10". */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** To so many letters. Letters beyond Latin, Greek and Cyrillic count double. */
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
