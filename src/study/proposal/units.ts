import { groupBy, inReadingOrder, mean, unique } from "../../basics/arrays";
import { escapeRegExp } from "../../basics/escape-regexp";
import { folderOf, nameOf, stemOf, withoutEndings } from "../../formats/file-kinds";
import type { SourceFile } from "../../formats/source-file";
import { splitOf } from "../../run/words";
import { isCompanion, isInside, isLog, isOwn, isRunFile, SMALL_BYTES } from "../folder";
import type { Opened, Trial } from "../reader";
import { ANY, isPartWord, PART } from "../templates";
import { numberedLabels, SEPARATORS } from "./keywords";

/** A folder or file that may be a run. */
export interface Unit {
  /** As study.json would list it. */
  path: string;
  /** The same without a file's ending, to take labels from. */
  name: string;
}

/** Settings and summaries lie among logs, and are far smaller than their mean. */
const SMALL_SHARE = 0.05;

/** A folder that only sorts one run's own files. */
const isPart = (folder: string): boolean =>
  splitOf(folder) !== undefined ||
  /^(?:(?:split|task|episode|stream)\w*=.*|(?:chunk|task|episode|ep)[_-]?\d+|data|meta|logs?)$/i.test(folder);

const isNumbered = (name: string): boolean => Object.keys(numberedLabels(name).labels).length > 0;

function withoutParts(folder: string): string {
  return folder !== "" && isPart(nameOf(folder)) ? withoutParts(folderOf(folder)) : folder;
}

/** Files such as mlp_test.csv and mlp_calib.csv are one run. */
function fileUnits(paths: string[]): Unit[] {
  const wild = (path: string): string =>
    withoutEndings(path).replace(/[^/]*$/, (stem) => {
      const word = stem.split(SEPARATORS).findLast(isPartWord);
      return word ? stem.replace(new RegExp(`(?<!\\p{L})${escapeRegExp(word)}(?!\\p{L})`, "u"), PART) : stem;
    });
  return [...groupBy(paths, wild)].flatMap(([name, alike]) =>
    alike.length > 1 && name.includes(PART)
      ? [{ path: name, name: name.replace(PART, ANY) }]
      : alike.map((path) => ({ path, name: withoutEndings(path) })),
  );
}

const firstMessage = (opened: Opened): string | null => ("episodes" in opened ? null : opened.problems[0].message);

/** Files that open as one run are a suite each, if the first has several tasks and the others have more. */
export function areSuites(whole: Opened, first: Opened): boolean {
  const [all, own] = [whole, first].map((opened) => ("episodes" in opened ? opened.episodes.taskNames.length : 0));
  return own > 1 && own < all;
}

/** Whether a folder's logs are runs of their own: if they clash as one, or if each is a whole suite of tasks. */
async function holdsSeveral(folder: string, logs: string[], trial: Trial): Promise<boolean> {
  const files = fileUnits(logs.filter((path) => !isCompanion(path)));
  if (files.length < 2 || logs.some((path) => folderOf(path) !== folder)) return false;
  if (unique(files.map(({ name }) => numberedLabels(nameOf(name)).template)).length < files.length) return true;
  const [whole, first] = await Promise.all([trial(folder), trial(files[0].path)]);
  if (!("episodes" in whole)) {
    return firstMessage(whole) !== firstMessage(first) && ("episodes" in first || first.question !== null);
  }
  return areSuites(whole, first);
}

function likelyLogs(files: SourceFile[]): string[] {
  const logs = files.filter(({ path }) => isLog(path));
  const least = Math.min(SMALL_BYTES, SMALL_SHARE * mean(logs.map(({ blob }) => blob.size)));
  // A seed that crashed leaves a small log, which is named like the others and must show as refused.
  const patternOf = (path: string): string => nameOf(path).replace(/\d+/g, "0");
  const usual = new Set(logs.filter(({ blob }) => blob.size >= least).map(({ path }) => patternOf(path)));
  return logs.map(({ path }) => path).filter((path) => usual.has(patternOf(path)));
}

/** Sorts a results folder into runs. Folders that are laid out alike are tried only once. */
export async function unitsOf(files: SourceFile[], trial: Trial): Promise<Unit[]> {
  const described = files
    .filter(({ path }) => isRunFile(path) && folderOf(path) !== "")
    .map(({ path }) => folderOf(path));
  const all = likelyLogs(files);
  const homeOf = (path: string): string => {
    const own = described.filter((folder) => isInside(path, folder)).sort((a, b) => b.length - a.length)[0];
    return own !== undefined &&
      !path
        .slice(own.length)
        .split("/")
        .some((part) => isNumbered(stemOf(part)))
      ? own
      : withoutParts(folderOf(path));
  };
  const homes = groupBy(all, homeOf);
  for (const folder of described) if (!all.some((path) => isInside(path, folder))) homes.set(folder, []);

  const furnished = new Set(files.filter(({ path }) => isOwn(path)).map(({ path }) => folderOf(path)));
  const verdicts = new Map<string, boolean>();
  const units: Unit[] = [];
  for (const [folder, logs] of homes) {
    const shape = `${described.includes(folder)} ${unique(logs.map((path) => nameOf(path).replace(/\d+/g, "0")))}`;
    const isOuter = folder === "" || [...homes.keys()].some((other) => isInside(other, folder));
    if (!isOuter && !verdicts.has(shape)) verdicts.set(shape, await holdsSeveral(folder, logs, trial));
    // A lone file's own name may hold a label, as ours/seed0.csv does.
    const isLone =
      logs.length === 1 && !described.includes(folder) && folderOf(logs[0]) === folder && !isCompanion(logs[0]);
    // Only a folder takes in the threshold or the edits that lie in it.
    if (isLone && !isOuter && furnished.has(folder)) units.push({ path: folder, name: withoutEndings(logs[0]) });
    else if (isOuter || isLone || verdicts.get(shape))
      units.push(...fileUnits(logs.filter((path) => !isCompanion(path))));
    else units.push({ path: folder, name: folder });
  }
  return inReadingOrder(units, ({ path }) => path);
}
