import { firstPassing } from "./arrays";

/** A word or a number, with the signs before it. Long ones come in pieces, so that a hash can be cut too. */
const WORD = /[^\p{L}\p{N}]*(?:\p{L}{1,12}|\p{N}{1,8})|.+/gsu;
const SIGNS = /^[^\p{L}\p{N}]+(?=.)/u;

/** In Latin letters. An ellipsis and letters beyond Latin, Greek and Cyrillic count double. */
const widthOf = (text: string): number => [...text].reduce((sum, letter) => sum + (letter >= "\u1100" ? 2 : 1), 0);

/** With the end of each word marked, so that "task 1" is no prefix of "task 10". */
const marked = (text: string): string => text.replace(WORD, "$&\0");

const abridged = (words: string[], kept: boolean[]): string =>
  words
    .map((word, at) => {
      const followsGap = at > 0 && !kept[at - 1];
      if (kept[at]) return followsGap ? word.replace(SIGNS, "") : word;
      return followsGap ? "" : "…";
    })
    .join("")
    .replaceAll("……", "…");

/**
 * Shortens any of the names to about `width` letters, where it agrees with the others. The words that tell it from
 * them always stay, even past the width; those around them stay as far as there is room.
 */
export function nameShortener(names: readonly string[], width: number): (name: string) => string {
  let sorted: string[] | undefined;
  function countStarting(prefix: string): number {
    sorted ??= [...new Set(names)].map(marked).sort();
    const all = sorted;
    const from = firstPassing(0, all.length, (at) => all[at] >= prefix);
    return firstPassing(from, all.length, (at) => !all[at].startsWith(prefix)) - from;
  }
  return (name) => {
    if (widthOf(name) <= width) return name;
    const words = name.match(WORD) ?? [];
    // A word tells this name from others if fewer names start with it than with the words before it.
    const counts = [countStarting(""), ...words.map((_, at) => countStarting(marked(words.slice(0, at + 1).join(""))))];
    const kept = words.map((_, at) => counts[at + 1] < counts[at] || (at === words.length - 1 && counts[at + 1] > 1));
    if (!kept.includes(true)) kept[0] = true;
    const fits = (shown: boolean[]): boolean => widthOf(abridged(words, shown)) <= width;
    if (!fits(kept)) {
      // Even the telling words are too long, so each is cut to three letters where those still tell.
      const tells = (at: number, stem: string): boolean =>
        countStarting(marked(words.slice(0, at).join("")) + stem) === counts[at + 1];
      const stems = words.map((word, at) => {
        const [stem] = /^\P{L}*\p{L}{3}(?=\p{L}{2})/u.exec(word) ?? [];
        return stem && tells(at, stem) ? `${stem}…` : word;
      });
      return abridged(stems, kept);
    }
    // Add neighbours while they fit. The word before comes first, as in "episode_3"; other fields' numbers stay out.
    const joins = (at: number, side: number): boolean =>
      !kept[at] && kept[at + side] && !/\p{N}/u.test(words[side > 0 ? at : at + side]);
    for (let grew = true; grew; ) {
      grew = false;
      for (const side of [1, -1]) {
        for (const at of [...words.keys()].filter((at) => joins(at, side))) {
          kept[at] = fits(kept.with(at, true));
          grew ||= kept[at];
        }
      }
    }
    return abridged(words, kept);
  };
}
