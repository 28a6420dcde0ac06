import { groupBy, unique } from "../../basics/arrays";
import { escapeRegExp } from "../../basics/escape-regexp";
import { kindOf } from "../../formats/file-kinds";
import { inParallel } from "../../formats/in-parallel";
import { Refusal } from "../../formats/refusal";
import { LABELS, type Label, type Labels, type RunEntry, STUDY_FORMAT, type StudyManifest } from "../../run/study-file";
import { isRunFile } from "../folder";
import { checkRunCount, runsOf } from "../plan";
import { type Opened, type RunReader, SIDE_BY_SIDE } from "../reader";
import { joinLabels } from "../templates";
import { labelColumns } from "./columns";
import { monitorTemplates } from "./keywords";
import { kindsOf, methodsAndBenchmarks, type PathReading, readPaths } from "./path-labels";
import { holdSameRollouts, holdSameSuite } from "./rollouts";
import type { Unit } from "./units";

function alikeBy<T>(items: T[], isAlike: (a: T, b: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.find(([first]) => isAlike(first, item));
    if (group) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

const nameOf = ({ rest }: PathReading): string => rest.join("/");

const METHOD_WORD = /(?<!\p{L})(?:ours|baselines?|proposed|ablations?)(?!\p{L})/iu;

/** Words can seldom tell a method from a benchmark, but methods are run on the same rollouts. */
function sortedNames(samples: { name: string; opened: Opened }[]): Map<string, Labels> {
  const groupsBy = (isAlike: (a: Opened, b: Opened) => boolean): string[][] =>
    alikeBy(samples, (a, b) => isAlike(a.opened, b.opened)).map((group) => group.map(({ name }) => name));
  const byRollouts = groupsBy(holdSameRollouts);
  const bySuite = groupsBy(holdSameSuite);
  // One suite that each ran anew may as well be several policies, which are benchmarks.
  const areMethods = bySuite.length > 1 || samples.some(({ name }) => METHOD_WORD.test(name));
  return methodsAndBenchmarks(byRollouts.length === samples.length && areMethods ? bySuite : byRollouts);
}

/** The entry with {label} wherever its path spells a label out. */
function asTemplate(entry: RunEntry & Labels): RunEntry {
  let { path } = entry;
  const stated: Labels = {};
  for (const label of LABELS.toReversed()) {
    if (entry[label] === undefined) continue;
    const value = escapeRegExp(entry[label]);
    const before = /^\d/.test(value) ? "\\p{N}" : "\\p{L}\\p{N}{";
    const whole = new RegExp(`^(.*)(?<![${before}])${value}(?![\\p{L}\\p{N}}])`, "u");
    const keyed = new RegExp(
      `^(.*(?:${label === "repeat" ? "seed|fold|run|_s" : "ckpt|checkpoint|step|epoch"})[_=-]?)${value}(?!\\p{N})`,
      "iu",
    );
    const pattern = [keyed, whole].find((one) => one.test(path));
    if (pattern) path = path.replace(pattern, `$1{${label}}`);
    else stated[label] = entry[label];
  }
  return { path, ...stated };
}

/** A few templates where they give exactly these runs, since those also cover runs that are added later. */
function shortened(entries: (RunEntry & Labels)[], paths: string[]): StudyManifest["runs"] {
  const tidy = (entry: RunEntry): string | RunEntry => (Object.keys(entry).length === 1 ? entry.path : entry);
  const templates = [...new Map(entries.map(asTemplate).map((entry) => [JSON.stringify(entry), entry])).values()];
  const describe = (runs: RunEntry[]): string =>
    runsOf({ format: STUDY_FORMAT, runs }, paths)
      .map(({ files, labels }) => JSON.stringify([files, joinLabels(labels)]))
      .sort()
      .join();
  try {
    if (templates.length < entries.length && describe(templates) === describe(entries)) return templates.map(tidy);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return entries.map(tidy);
}

export interface Proposal {
  manifest: StudyManifest;
  /** The labels that have several values. */
  varying: Label[];
}

/** A study.json for these runs. It reads one run of each method and benchmark, which the loader then keeps. */
export async function propose(reader: RunReader, units: Unit[], trial = reader.trial): Promise<Proposal> {
  const { paths } = reader;
  checkRunCount(units.length);
  const read = readPaths(units.map(({ name }) => name));
  const samples = await inParallel(kindsOf(read), SIDE_BY_SIDE, async (members) => {
    let opened = await trial(units[members[0]].path);
    // One broken seed must not mislabel the others.
    if (!("episodes" in opened || opened.question) && members.length > 1) opened = await trial(units[members[1]].path);
    return { ...read[members[0]], name: nameOf(read[members[0]]), path: units[members[0]].path, opened };
  });
  const sorted = sortedNames(samples.filter(({ labels }) => !labels.method && !labels.benchmark));
  // Runs with names of their own would each be a benchmark, unless one is stated.
  const areNamed = paths.some((path) => (isRunFile(path) && path.includes("/")) || kindOf(path) === "zip");
  const labelled = read.map((own): Labels => {
    const { method, benchmark } = own.labels;
    const fromRest = benchmark
      ? { method: nameOf(own) }
      : method
        ? { benchmark: nameOf(own) }
        : sorted.get(nameOf(own));
    const labels = joinLabels(own.labels, fromRest ?? {});
    return areNamed && units.length > 1 && !labels.benchmark
      ? { ...labels, benchmark: reader.folder.name || "study" }
      : labels;
  });
  const twins = groupBy(labelled, (labels) => JSON.stringify(labels));
  const entries = labelled.map((labels, u) => {
    const isTwin = (twins.get(JSON.stringify(labels))?.length ?? 0) > 1;
    return { path: units[u].path, ...joinLabels(labels, isTwin ? { repeat: read[u].stamp || units[u].name } : {}) };
  });
  const monitors = monitorTemplates(
    samples.flatMap(({ opened }) => opened.reading?.monitors.map(({ name }) => name) ?? []),
  );
  // Of a run that opens, such a column only describes episodes.
  const refused = samples.find(({ opened }) => !("episodes" in opened));
  const columns = refused && (await labelColumns(reader, refused.path, refused.opened.reading));
  return {
    manifest: {
      format: STUDY_FORMAT,
      runs: shortened(entries, paths),
      ...(monitors.length > 0 && { monitors: monitors.length > 1 ? monitors : monitors[0] }),
      ...(columns && { columns }),
    },
    varying: LABELS.filter((label) => columns?.[label] || unique(entries.map((entry) => entry[label])).length > 1),
  };
}
