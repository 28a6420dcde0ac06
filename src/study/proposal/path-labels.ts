import { groupBy, thin, unique } from "../../basics/arrays";
import type { Labels } from "../../run/study-file";
import { ANY, joinLabels } from "../templates";
import { labelOfKey, numberedLabels, SEPARATORS } from "./keywords";

/** What a path says outright, and its other parts, which may name a method, a benchmark or both. */
export interface PathReading {
  labels: Labels;
  rest: string[];
  /** When it was run. That tells runs apart only where nothing else does. */
  stamp: string;
}

const STAMP = /(?:19|20)\d\d-?[01]\d-?[0-3]\d(?:[T_ -]?\d\d[-:]?\d\d(?:[-:]?\d\d)?)?|^\d\d-\d\d-\d\d$/g;

function readSegment(
  segment: string,
  parent: string,
  isFixed: (pair: string) => boolean,
): { labels: Labels; rest: string } {
  if (/^\d+$/.test(segment)) {
    const isStep = labelOfKey(parent) === "candidate" || (labelOfKey(parent) !== "repeat" && /[1-9]00+$/.test(segment));
    return { labels: { [isStep ? "candidate" : "repeat"]: segment }, rest: "" };
  }
  const pairs = segment.split(/,(?=[^,=]+=)/);
  if (!pairs.every((pair) => /^[\w.]+=[^=]+$/.test(pair) && !/_(?:seed|ckpt)=/.test(pair)))
    return numberedLabels(segment);
  const labels = pairs.map((pair): Labels => {
    const [key, value] = pair.split("=");
    const label = labelOfKey(key) ?? labelOfKey(key.replace(/^.*\./, ""));
    // Any other setting that varies is one to choose among.
    return label ? { [label]: value } : isFixed(pair) ? {} : { candidate: value };
  });
  return { labels: joinLabels(...labels), rest: "" };
}

/** Words that say only what kind of file it is. */
const FILLER =
  /^(?:scores?|results?|logs?|evals?|preds?|predictions|rollouts|outputs?)[ _.-]|[ _.-](?:scores?|results?|logs?|evals?|preds?|predictions|rollouts|outputs?)$/gi;

/** Parts that every path has say nothing. */
export function readPaths(paths: string[]): PathReading[] {
  const names = paths.map((path) => path.normalize());
  const isFixed = (pair: string): boolean => names.every((name) => name.split(/[/,]/).includes(pair));
  const hasFiller = names.every((name) =>
    name.split("/").some((segment) => numberedLabels(segment).rest.match(FILLER)),
  );
  const read = names.map((name) => {
    const segments = name.split("/");
    const parts = segments.map((segment, i) =>
      readSegment(segment.replace(STAMP, "").replace(ANY, ""), segments[i - 1] ?? "", isFixed),
    );
    const stamp = segments.flatMap((segment) => segment.match(STAMP) ?? []).join(" ");
    return {
      labels: joinLabels(...parts.map(({ labels }) => labels)),
      rest: parts.map(({ rest }) => (hasFiller ? rest.replace(FILLER, "") : rest)),
      stamp,
    };
  });
  const isIdle = (part: string): boolean =>
    part === "" || labelOfKey(part) !== undefined || read.every(({ rest }) => rest.includes(part));
  const idle = new Set(unique(read.flatMap(({ rest }) => rest)).filter(isIdle));
  return read.map((own) => ({ ...own, rest: own.rest.filter((part) => !idle.has(part)) }));
}

/** So many paths show whether any names a seed or a checkpoint. */
const LOOKED_AT_PATHS = 64;

export function namesRepeats(names: string[]): boolean {
  const read = readPaths(thin(names, LOOKED_AT_PATHS));
  return unique(read.map(({ labels }) => `${labels.repeat} ${labels.candidate}`)).length > 1;
}

/** The positions of the paths, grouped where they differ only in their seed or checkpoint. */
export function kindsOf(read: PathReading[]): number[][] {
  const kindOf = ({ rest, labels }: PathReading): string => JSON.stringify([rest, labels.method, labels.benchmark]);
  return [...groupBy(read.keys(), (at) => kindOf(read[at])).values()];
}

/** Two of one kind, if there are any. */
export function twinsAmong<T extends { name: string }>(runs: T[]): T[] | undefined {
  const kind = kindsOf(readPaths(runs.map(({ name }) => name))).find(({ length }) => length > 1);
  return kind?.slice(0, 2).map((at) => runs[at]);
}

/** Words, each with the separator before it. */
const wordsOf = (name: string): string[] => name.split(new RegExp(`(?=${SEPARATORS.source})`));
const bare = (text: string): string => text.replace(/^[ _.,-]+/, "");

/** How many words all the names begin with, or from the other `end`. Each keeps one. */
function sharedWords(names: string[][], end: "start" | "end"): number {
  const at = (words: string[], i: number): string => bare(words[end === "start" ? i : words.length - 1 - i]);
  let count = 0;
  while (names.every((words) => count < words.length - 1 && at(words, count) === at(names[0], count))) count++;
  return count;
}

/** Cuts names such as libero_10_mlp where the benchmark's words end: they are those that its runs have in common. */
function cutNames(groups: string[][]): Map<string, Labels> | null {
  for (const end of ["start", "end"] as const) {
    const ordered = (name: string): string[] => (end === "start" ? wordsOf(name) : wordsOf(name).reverse());
    const textOf = (words: string[]): string => bare((end === "start" ? words : words.toReversed()).join(""));
    const several = groups.filter(({ length }) => length > 1);
    let heads = several.map((names) => ordered(names[0]).slice(0, sharedWords(names.map(wordsOf), end)));
    // A word that ends every benchmark's name begins the methods' names.
    while (heads.length > 1 && heads.every((head) => head.length > 1 && head.at(-1) === heads[0].at(-1)))
      heads = heads.map((head) => head.slice(0, -1));
    if (heads.some(({ length }) => length === 0) || unique(heads.map(textOf)).length < heads.length) continue;
    const cutAt = (name: string, count: number): Labels => ({
      benchmark: textOf(ordered(name).slice(0, count)),
      method: textOf(ordered(name).slice(count)),
    });
    const cuts = new Map(
      several.flatMap((names, g) => names.map((name) => [name, cutAt(name, heads[g].length)] as const)),
    );
    const known = [...cuts.values()];
    for (const [name] of groups.filter(({ length }) => length === 1)) {
      const ways = ordered(name)
        .map((_, count) => cutAt(name, count))
        .slice(1);
      const fitting = ways.find((way) =>
        known.some(({ method, benchmark }) => method === way.method || benchmark === way.benchmark),
      );
      cuts.set(name, fitting ?? { benchmark: name });
    }
    return cuts;
  }
  return null;
}

/**
 * The method and the benchmark of each name, given the names that hold the same rollouts. Within such a group what
 * varies is the method, and what stays is the benchmark. A name's parts are joined by slashes.
 */
export function methodsAndBenchmarks(groups: string[][]): Map<string, Labels> {
  const names = groups.flat();
  if (groups.every(({ length }) => length === 1)) return new Map(names.map((name) => [name, { benchmark: name }]));
  const partsOf = (name: string): string[] => name.split("/");
  const common = groups.map((own) =>
    partsOf(own[0]).filter((part) => own.every((name) => partsOf(name).includes(part))),
  );
  if (groups.length > 1 && groups.some(({ length }, g) => length > 1 && common[g].length === 0)) {
    const cuts = cutNames(groups.map((own) => own.map((name) => name.replaceAll("/", "_"))));
    if (cuts) return new Map(names.map((name) => [name, cuts.get(name.replaceAll("/", "_")) as Labels]));
  }
  const methodParts = new Set(
    groups.flatMap((own, g) => own.flatMap(partsOf).filter((part) => !common[g].includes(part))),
  );
  return new Map(
    groups.flatMap((own, g) =>
      own.map((name) => {
        const sorted = groupBy(partsOf(name), (part) => methodParts.has(part));
        const benchmark = sorted.get(false)?.join("/") ?? (groups.length > 1 ? `rollouts ${g + 1}` : "");
        return [name, { benchmark, method: sorted.get(true)?.join("/") }] as const;
      }),
    ),
  );
}
