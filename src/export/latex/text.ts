import { sum } from "../../basics/arrays";
import { oneLineOf, spelledOut } from "../text";
import { ACCENTS, MATH, SUBSCRIPT, SUPERSCRIPT, TEXT } from "./letters";

/** Letters with their accents. */
const lettersOf = (text: string): string[] => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];

interface Printed {
  latex: string;
  isMath: boolean;
}

function accented(letter: string): Printed | null {
  const [base, mark, ...more] = letter.normalize("NFD");
  const [text, math] = (more.length === 0 && ACCENTS.get(mark)) || [];
  if (text && /[a-z]/i.test(base)) return { latex: `\\${text}{${base}}`, isMath: false };
  return math && MATH.has(base) ? { latex: `\\${math}{${MATH.get(base)}}`, isMath: true } : null;
}

/** Null for a letter that pdfLaTeX has no font for. */
function printed(letter: string): Printed[] | null {
  const [text, math] = [TEXT.get(letter), MATH.get(letter)];
  if (text ?? math) return [{ latex: (text ?? math) as string, isMath: !text }];
  if (/^[ -~]$/.test(letter)) return [{ latex: letter, isMath: false }];
  // Ligatures, wide and bold forms, and raised and lowered letters have plain ones.
  const plain = letter.normalize("NFKC");
  if (plain === letter) {
    const own = accented(letter);
    return own && [own];
  }
  const parts = lettersOf(plain).map(printed);
  if (!parts.every((part) => part !== null)) return null;
  const script = SUBSCRIPT.test(letter) ? "_" : SUPERSCRIPT.test(letter) ? "^" : null;
  const [{ latex, isMath }] = parts[0];
  if (!script || !(isMath || latex === plain)) return parts.flat();
  return [{ latex: `{}${script}{${latex}}`, isMath: true }];
}

const spelled = (letter: string): string => [...letter].map(spelledOut).join("");

/** XeLaTeX and LuaLaTeX, which have this primitive, print such a letter itself. */
function unknown(letter: string): Printed {
  const own = /^\P{ASCII}+$/u.test(letter) && !/\p{Cs}/u.test(letter) ? letter : spelled(letter);
  return { latex: `{\\ifdefined\\Umathchar{}${own}\\else${spelled(letter)}\\fi}`, isMath: false };
}

/** LaTeX would print both straight quotation marks as closing ones. */
const curled = (text: string): string => text.replace(/"([^"]*)"/g, "“$1”");

/** Any text, as LaTeX that prints it and does nothing else. */
export function escapeLatex(text: string): string {
  const parts = lettersOf(curled(oneLineOf(text))).flatMap((letter) => printed(letter) ?? unknown(letter));
  return parts
    .map(({ latex, isMath }, i) => {
      // These pairs would be joined into a dash, a quotation mark or an inverted sign.
      if (!isMath) return /^(?:--|[!?`]`|''|,,)$/.test(latex + parts[i + 1]?.latex) ? `${latex}{}` : latex;
      return `${parts[i - 1]?.isMath ? "" : "$"}${latex}${parts[i + 1]?.isMath ? "" : "$"}`;
    })
    .join("");
}

const WIDTHS: [RegExp, number][] = [
  [/^[ \u00a0]$/, 2.9],
  [/^[il.,:;'!|]$/, 2.4],
  [/^[fjrstI()[\]-]$/, 3.4],
  [/^[aceg\d/z†_?"]$/, 4.3],
  [/^[bdhknopquvxy]$/, 4.8],
  [/^[mwA-LN-VX-Z+=<>#&]$/, 7.1],
  [/^[ -~±−]$/, 8.8],
];

function letterWidth(letter: string): number {
  const known = WIDTHS.find(([letters]) => letters.test(letter));
  if (known) return known[1];
  const parts = printed(letter);
  // A relation such as ≥ takes a space on either side in a formula.
  return parts ? parts.length * (/\p{L}|\p{N}/u.test(letter) ? 8.8 : 13) : widthOf(spelled(letter));
}

/** In points. No less than Computer Modern takes at 8 points, which is wider than Times. */
export const widthOf = (text: string): number => sum(lettersOf(oneLineOf(text)), letterWidth);

export const wordsOf = (text: string): string[] => text.split(/(?<=[ _/,-])(?!\p{M})/u);

/** In their order, as many in each group as fit. One that fits nowhere stands alone. There is always a group. */
export function packed<T>(items: T[], fits: (group: T[]) => boolean): T[][] {
  const groups: T[][] = [[]];
  for (const item of items) {
    const last = groups[groups.length - 1];
    if (last.length > 0 && !fits([...last, item])) groups.push([item]);
    else last.push(item);
  }
  return groups;
}

/** Breaks after a space or a separator, and within a word only where it is too long for a line. */
export function wrapped(text: string, width: number): string[] {
  const pieces = wordsOf(oneLineOf(text)).flatMap((word) => (widthOf(word.trimEnd()) > width ? lettersOf(word) : word));
  const lines = packed(pieces, (line) => widthOf(line.join("").trimEnd()) <= width);
  return lines.map((line) => line.join("").trim());
}

/** A hyphen before a number is printed as a minus. */
export const withMinus = (text: string): string => text.replace(/(?<=^|[ (])-(?=\d|∞)/g, "−");

/** A word that is wider may be broken into pieces of half this width. */
const WIDEST_WORD = 120;

/** For a paragraph or a caption. A digest or a long path has no space to break at, so it is given places. */
export function latexProse(text: string): string {
  const breakable = (word: string): string =>
    (widthOf(word) > WIDEST_WORD ? wrapped(word, WIDEST_WORD / 2) : [word]).map(escapeLatex).join("\\allowbreak{}");
  return withMinus(curled(oneLineOf(text)))
    .split(" ")
    .map(breakable)
    .join(" ");
}

/** Loose spaces are better than a line that runs into the margin. */
export const latexParagraph = (text: string): string => `\\begin{sloppypar}\n${latexProse(text)}\n\\end{sloppypar}\n`;
