// SVG and PDF text neither wraps nor takes an ellipsis, so names are cut here.

import { firstPassing } from "../basics/arrays";
import { nameShortener } from "../basics/short-names";

/** How wide a text is, in the face and the units of whatever draws it. */
export type Ruler = (text: string) => number;

/** No chart has room for more letters. */
export const LONGEST = 200;
const FEWEST_LETTERS = 10;

export function fitText(text: string, width: number, ruler: Ruler): string {
  if (ruler(text) <= width) return text;
  const letters = [...text.slice(0, LONGEST)];
  const cut = (length: number): string => `${letters.slice(0, length).join("")}…`;
  return cut(firstPassing(0, letters.length, (length) => ruler(cut(length + 1)) > width));
}

/** Two lines, the first ending after a space or a joining sign if it can. */
export function wrapText(text: string, width: number, ruler: Ruler): [string, string] {
  const fitting = fitText(text, width, ruler);
  if (fitting === text) return [text, ""];
  const first = /^.{6,}[ _/-]/su.exec(fitting)?.[0] ?? fitting.slice(0, -1);
  return [first, fitText(text.slice(first.length), width, ruler)];
}

/** The names as long as `fits` allows, shortened where they agree with those `among`. Below a few letters it gives up. */
export function fitNames(names: string[], fits: (text: string) => boolean, among = names): string[] {
  if (names.every(fits)) return names;
  const shortened = (letters: number): string[] => names.map(nameShortener(among, letters));
  return shortened(firstPassing(FEWEST_LETTERS, LONGEST, (letters) => !shortened(letters + 1).every(fits)));
}

export interface Titled {
  name: string;
  title: string | null;
}

export const taskLabel = ({ name, title }: Titled): string => (title ? `${name}: ${title}` : name);

export type Heading = [first: string, second: string];

/** Two lines for each task, with its name and its title. Each is shortened where it agrees with the run's others. */
export function headingsOf(tasks: Titled[], allNames: string[], width: number, ruler: Ruler): Heading[] {
  const [cut, wrap] = [(text: string) => fitText(text, width, ruler), (text: string) => wrapText(text, width, ruler)];
  const fitsLine = (text: string): boolean => ruler(text) <= width;
  const fitsTwo = (text: string): boolean => wrap(text).join("") === text;
  const [names, titles] = [tasks.map(({ name }) => name), tasks.map(({ title }) => title ?? "")];
  if (!titles.some(Boolean)) return fitNames(names, fitsTwo, allNames).map(wrap);
  const widest = names.reduce((a, b) => (ruler(b) > ruler(a) ? b : a));
  if (ruler(widest) < width / 3) {
    const short = fitNames(titles, (title) => fitsTwo(`${widest}: ${title}`));
    return names.map((name, i) => wrap(taskLabel({ name, title: short[i] })));
  }
  const [first, second] = [fitNames(names, fitsLine, allNames), fitNames(titles, fitsLine)];
  return first.map((name, i) => [cut(name), cut(second[i])]);
}
