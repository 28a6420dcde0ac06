import { compareNames, groupBy, inReadingOrder } from "../../basics/arrays";
import { kindOf } from "../../formats/file-kinds";
import { isMissing, withoutWrappers } from "../../formats/numbers";
import { plainName } from "../../formats/plan";
import { quote, Refusal } from "../../formats/refusal";
import { isVideo } from "../../formats/video-files";
import { DEFAULT_LIMITS, holdOf } from "../../onsets/limits";
import { SPLITS } from "../../run/episodes";
import { ROLE_NAMES } from "../../run/roles";
import { TIMER } from "../../run/run";
import { NAME_KINDS, type NameKind, type Renaming, type ShownName, spaceOf } from "./kinds";

/** A name that an anonymous copy has a use for. */
export interface FoundName {
  kind: NameKind;
  name: string;
  /** It was cut from the name of a file or a folder. */
  fromPath?: boolean;
}

type TextKind = NameKind | "file" | "pattern" | "value";

/** What a text is called in the copy. Any that is not among the names shown gets a stand-in. */
export type Rename = (kind: TextKind, text: string) => string;

const ADDRESS = /\bwww\.|\w@[\w-]+\.\w|\w\.(com|org|edu|net|io)\b|\d\.\d+\.\d+\.\d|[/\\]\S|\S[/\\]$/i;
const FRACTION = /(^|\s)\d+\/\d+(?=\s|$)/g;
const OTHER_FILE = /\.(bag|bddl|ckpt|h5|hdf5|log|mcap|pt|pth|py|safetensors|txt|xml|ya?ml)$/i;
const NUMBER = /^(\d+(\.\d+)?(e-?\d+)?)?$/;
const UNITS = /^(s|ms|secs?|(milli)?seconds?|steps?|frames?|samples?|tokens?)$/i;
const PATH_COLUMN = /^\$(file|folder|part|path|source|split)\d*$/;

/** A slash between spaces only joins names, as in "0 / async". */
function isAddress(text: string): boolean {
  const isFile = (word: string): boolean => kindOf(word) !== undefined || isVideo(word) || OTHER_FILE.test(word);
  return ADDRESS.test(text.replace(FRACTION, " ")) || text.split(/[\s,;"'()]+/).some(isFile);
}

/** One number, or several as in "0 / 4" and "0.001/200". */
const isNumeric = (text: string): boolean => text.split(/ ?\/ ?|(?<!e)-/).every((part) => NUMBER.test(part));

/** The product's own words, which mean something to it and nothing about an author. */
function isOwnWord(kind: TextKind, text: string): boolean {
  if (kind === "task" || kind === "stream") return text === "all";
  if (kind === "slice") return ["(blank)", ...SPLITS].includes(text);
  if (kind === "unit") return UNITS.test(text.trim());
  if (kind === "column") return PATH_COLUMN.test(text) || Object.values<string[]>(ROLE_NAMES).flat().includes(text);
  return (kind === "monitor" || kind === "method") && [TIMER, `${TIMER} (logged)`, "monitor"].includes(text);
}

const keyOf = (kind: TextKind, name: string): string => `${spaceOf(kind)}\0${name}`;

const THRESHOLD = "_threshold";

/** The column whose threshold a column holds by its name alone. */
export const ownerOf = (column: string): string | undefined =>
  (column.endsWith(THRESHOLD) && column.slice(0, -THRESHOLD.length)) || undefined;

/** A threshold's column follows its monitor, by whose name it is found. `renamed` gives undefined for other names. */
export function withThresholds(renamed: (name: string) => string | undefined, name: string): string | undefined {
  const owner = renamed(ownerOf(name) ?? "");
  return renamed(name) ?? (owner && owner + THRESHOLD);
}

/** A tie between candidates goes to the first, and repeats are paired in turn. */
const isOrdered = (kind: NameKind): boolean => kind === "repeat" || kind === "candidate";
const isProse = (kind: NameKind): boolean => kind === "description" || kind === "reason";

/** The next of "task 1", "task 2" and so on that is not taken. */
function standIns(taken: Set<string>): (kind: TextKind) => string {
  const counts = new Map<string, number>();
  return function next(kind): string {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const name = `${kind} ${counts.get(kind)}`;
    return taken.has(keyOf(kind, plainName(name))) ? next(kind) : name;
  };
}

const takenBy = (names: ShownName[]): Set<string> =>
  new Set(names.map(({ kind, shownAs }) => keyOf(kind, plainName(shownAs))));

/** Names from cells and headers stay, unless they are addresses. Those from paths, and prose, stay only if asked to. */
function proposed(found: FoundName[]): ShownName[] {
  const distinct = groupBy(
    found.filter(({ kind, name }) => name !== "" && !isOwnWord(kind, name)),
    ({ kind, name }) => keyOf(kind, name),
  );
  const follows = ([{ kind, name }]: FoundName[]): boolean =>
    spaceOf(kind) === "monitor" && distinct.has(keyOf(kind, ownerOf(name) ?? ""));
  const names = [...distinct.values()]
    .filter((alike) => !follows(alike))
    .map((alike): ShownName => {
      const [{ kind, name }] = alike;
      const isWithheld =
        !isNumeric(name) && (isProse(kind) || alike.some(({ fromPath }) => fromPath) || isAddress(name));
      return { kind, name, isWithheld, proposal: name, shownAs: name, fault: null };
    });
  const standIn = standIns(takenBy(names.filter(({ isWithheld }) => !isWithheld)));
  const byKind = groupBy(names, ({ kind }) => kind);
  return NAME_KINDS.flatMap((kind) => {
    const met = byKind.get(kind) ?? [];
    // A table has its rows and columns in the order in which they are met.
    const own = ["benchmark", "method", "monitor"].includes(kind) ? met : inReadingOrder(met, ({ name }) => name);
    const areCounted = isOrdered(kind) && own.some(({ isWithheld }) => isWithheld);
    return own.map((one, i) => {
      if (!areCounted && !one.isWithheld) return one;
      const proposal = areCounted ? `${i + 1}` : kind === "description" ? "" : standIn(kind);
      return { ...one, isWithheld: true, proposal, shownAs: proposal };
    });
  });
}

/** Why the copy would not reopen to the same figures under this name. */
function faultOf({ kind, name, shownAs }: ShownName, before: ShownName | undefined, isShared: boolean): string | null {
  const isNext = isOrdered(kind) && before?.kind === kind;
  if (isNext && compareNames(before.shownAs, shownAs) > compareNames(before.name, name))
    return `It must sort after ${quote(before.shownAs)}, since their order can decide a figure.`;
  if (shownAs === name || (kind === "description" && shownAs === "")) return null;
  if (isMissing(shownAs)) return "It would be read as a blank.";
  if (/\p{C}/u.test(shownAs)) return "It holds a character that cannot be shown.";
  if (isProse(kind)) return null;
  if (isShared) return `Another ${kind} has that name.`;
  if (/^[[$]|^[-+]?\d*\.0*$/.test(shownAs) || withoutWrappers(shownAs) !== shownAs)
    return "It would not be read back as it is written.";
  if (spaceOf(kind) === "monitor" && (plainName(shownAs) === TIMER || /threshold$/i.test(shownAs)))
    return "That name has a meaning of its own in a log.";
  if (kind === "unit" && holdOf(DEFAULT_LIMITS, shownAs) !== holdOf(DEFAULT_LIMITS, name))
    return "It would change the default hold of the onset rules.";
  return null;
}

/** Each name once, with what the copy calls it. */
export function shownNames(found: FoundName[], renaming: Renaming): ShownName[] {
  const chosen = new Map(
    renaming.map(({ kind, name, to }) => [keyOf(kind, name), to === name ? to : to.trim().normalize()]),
  );
  const names = proposed(found).map((one) => ({
    ...one,
    shownAs: chosen.get(keyOf(one.kind, one.name)) ?? one.shownAs,
  }));
  // Columns are looked up whatever their case and signs, and tasks that differ only so are taken for a slip.
  const identity = ({ kind, shownAs }: ShownName): string =>
    keyOf(kind, isNumeric(shownAs) ? shownAs : plainName(shownAs));
  const alike = groupBy(names, identity);
  const isShared = (one: ShownName): boolean =>
    (alike.get(identity(one)) as ShownName[]).length > 1 ||
    (one.shownAs === "all" && found.some(({ kind, name }) => kind === one.kind && name === "all"));
  return names.map((one, i) => ({ ...one, fault: faultOf(one, names[i - 1], isShared(one)) }));
}

/** Equal texts get equal stand-ins, so a run agrees with its lock exactly where it did. */
export function renamer(names: ShownName[]): Rename {
  const problems = names.flatMap(({ kind, name, shownAs, fault }) =>
    fault ? [{ message: `The ${kind} ${quote(name)} cannot be called ${quote(shownAs)}.`, remedy: fault }] : [],
  );
  if (problems.length > 0) throw new Refusal(problems);
  const known = new Map(names.map(({ kind, name, shownAs }) => [keyOf(kind, name), shownAs]));
  const taken = takenBy(names);
  const standIn = standIns(taken);
  return (kind, text) => {
    if (text === "") return text;
    const key = keyOf(kind, text);
    const ofScores = spaceOf(kind) === "monitor" && withThresholds((name) => known.get(keyOf(kind, name)), text);
    if (ofScores) return ofScores;
    if (!known.has(key)) {
      const isFree = isNumeric(text) && !taken.has(keyOf(kind, plainName(text)));
      known.set(key, isOwnWord(kind, text) || isFree ? text : standIn(kind));
    }
    return known.get(key) as string;
  };
}
