import { groupBy, inReadingOrder } from "../basics/arrays";
import { numberedApart } from "../basics/numbered-apart";
import { formatCount } from "../formats/counts";
import { folderOf, stemOf, withoutEndings } from "../formats/file-kinds";
import { quote, Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import type { PlaceInStudy } from "../load/exclusions/scope";
import type { Folder, Memo } from "../load/files/folder";
import { findOwnFiles } from "../load/files/own-files";
import { findThresholdFiles } from "../load/files/threshold-files";
import { isMisnamedExclusions } from "../run/exclusions";
import { PROTOCOL_FILE } from "../run/manifest";
import type { Refused } from "../run/reading";
import {
  entriesOf,
  LABELS,
  type Labels,
  MOST_RUNS,
  pathOfEntry,
  type RunEntry,
  STUDY_FILE,
  type StudyManifest,
} from "../run/study-file";
import {
  isCompanion,
  isInside,
  isLog,
  isOwn,
  isRunFile,
  isShareable,
  isStudyFile,
  SMALL_BYTES,
  sharedWith,
  studyFileOf,
} from "./folder";
import type { PlannedRun, StudyPlan } from "./study";
import { ANY, isTemplate, joinLabels, labelReader, wildcardIn } from "./templates";

const statedLabels = (entry: RunEntry): Labels =>
  Object.fromEntries(LABELS.flatMap((label) => (entry[label] === undefined ? [] : [[label, String(entry[label])]])));

interface Match {
  /** The folder or file that fits. */
  root: string;
  labels: Labels;
}

/** A label never spans a slash. The last part may be a folder, or a file with or without its ending. */
function pathReader(template: string): (path: string) => Match | null {
  const parts = template.split("/");
  const readers = parts.map((part) => labelReader(part, "runs"));
  const last = parts[parts.length - 1];
  return (path) => {
    const segments = path.split("/");
    if (segments.length < parts.length) return null;
    const isFile = segments.length === parts.length;
    if (!isLog(path) && (isFile || !isRunFile(path))) return null;
    if (isFile && isCompanion(path) && isTemplate(last) && !wildcardIn(last)) return null;
    const found = readers.map((read, i) => {
      const name = segments[i];
      if (!isFile || i < parts.length - 1) return read(name);
      return read(withoutEndings(name)) ?? read(name) ?? read(name.replace(/\.gz$/i, ""));
    });
    if (found.includes(null)) return null;
    return { root: segments.slice(0, parts.length).join("/"), labels: joinLabels(...(found as Labels[])) };
  };
}

/** What several paths have in common, in whole words, with the wildcard for the rest. */
function summaryOf(roots: string[], wildcard = ANY): string {
  const [first, last] = [roots[0], roots[roots.length - 1]];
  if (first === last) return first;
  const reach = (at: (root: string, i: number) => string | undefined): number => {
    let i = 0;
    while (i < first.length && roots.every((root) => at(root, i) === at(first, i))) i++;
    return i;
  };
  const [head, tail] = [reach((root, i) => root[i]), reach((root, i) => root[root.length - 1 - i])];
  const [before, after] = [first.slice(0, head), first.slice(Math.max(head, first.length - tail))];
  return before.replace(/\p{L}+$/u, "") + wildcard + after.replace(/^\p{L}+/u, "");
}

function runsOfEntry(entry: RunEntry, paths: string[], claimed: Set<string>): PlannedRun[] {
  const [template, stated] = [pathOfEntry(entry), statedLabels(entry)];
  if (template === "")
    return [{ id: ".", path: ".", files: paths.filter((path) => !isStudyFile(path)), labels: stated }];
  const filesAt = (root: string): string[] => paths.filter((path) => path === root || isInside(path, root));
  // A name may hold a brace or a star of its own.
  const exact = filesAt(template);
  if (exact.length > 0) return [{ id: template, path: template, files: exact, labels: stated }];
  const read = pathReader(template);
  const matches = paths.flatMap((path) => (claimed.has(path) ? [] : (read(path) ?? [])));
  if (matches.length === 0 && !isTemplate(template))
    return [{ id: template, path: template, files: [], labels: stated }];
  const wildcard = wildcardIn(template);
  const groups = groupBy(matches, ({ root, labels }) => (wildcard ? JSON.stringify(labels) : root));
  checkRunCount(groups.size);
  const runs = [...groups.values()].map((alike) => {
    const roots = [...new Set(alike.map(({ root }) => root))].sort();
    const path = summaryOf(roots, wildcard);
    return { id: path, path, files: roots.flatMap(filesAt), labels: { ...alike[0].labels, ...stated } };
  });
  return inReadingOrder(runs, ({ id }) => id);
}

export function checkRunCount(count: number): void {
  if (count <= MOST_RUNS) return;
  const message = `A study holds at most ${formatCount(MOST_RUNS)} runs, and this has ${formatCount(count)}.`;
  throw new Refusal({
    message,
    remedy: `If a run is a folder of many files, name the folders under "runs" in ${STUDY_FILE}.`,
  });
}

/** Later runs of one id are numbered. */
export function withDistinctIds(runs: PlannedRun[]): PlannedRun[] {
  const wanted = runs.map(({ id }) => id);
  return numberedApart(wanted, (id, copy) => `${id} (${copy})`).map((id, r) => ({ ...runs[r], id }));
}

/** The runs that study.json names among these paths. A template passes over what an earlier entry took. */
export function runsOf(manifest: StudyManifest, paths: string[]): PlannedRun[] {
  const claimed = new Set<string>();
  const runs = entriesOf(manifest).flatMap((entry) => {
    const found = runsOfEntry(entry, paths, claimed);
    if (found.length === 0) {
      const example = paths.find((path) => isLog(path) && !claimed.has(path));
      throw new Refusal({
        file: STUDY_FILE,
        place: "at runs",
        message: `${quote(entry.path)} fits no folder or log${example ? `, such as ${quote(example)}` : ""}.`,
        remedy: "Correct the template, or open study.json together with its runs.",
      });
    }
    for (const { files } of found) for (const path of files) claimed.add(path);
    return found;
  });
  checkRunCount(runs.length);
  return withDistinctIds(runs);
}

/** Settings and summaries, as args.json, lie beside most logs and are too small to hold a run. */
const isNote = ({ path, blob }: SourceFile): boolean => /\.json$/i.test(path) && blob.size < SMALL_BYTES;

/** What no run reads: logs, and files of ours that would have moved a figure had they lain elsewhere. */
export async function unreadIn(
  folder: Folder,
  runs: PlannedRun[],
  memo: Memo,
): Promise<Pick<StudyPlan, "leftOut" | "unused">> {
  const shareable = folder.files.map(({ path }) => path).filter(isShareable);
  const used = new Set(runs.flatMap((run) => [...run.files, ...sharedWith(run, shareable)]));
  // A run.json that every run below it overrides has been read as meant.
  const isOverridden = (path: string): boolean =>
    isRunFile(path) && runs.some((run) => isInside(run.path, folderOf(path)));
  const inForce = [studyFileOf(folder)?.path, PROTOCOL_FILE];
  const unread = folder.files.filter(({ path }) => !used.has(path) && !inForce.includes(path) && !isOverridden(path));
  const byContent = new Set([
    ...(await findOwnFiles(unread, memo)).keys(),
    ...(await findThresholdFiles(unread, memo)),
  ]);
  const isOurs = (file: SourceFile): boolean =>
    isOwn(file.path) || (isMisnamedExclusions(file.path) && (!isLog(file.path) || isNote(file))) || byContent.has(file);
  return {
    leftOut: unread.filter((file) => isLog(file.path) && !isNote(file) && !isOurs(file)).map(({ path }) => path),
    unused: unread.filter(isOurs).map(({ path }) => path),
  };
}

/** What exclusions know each run by. A benchmark that no label gives is taken from the names at hand before a run is read. */
export function placesIn({ name, runs }: StudyPlan): (run: PlannedRun) => PlaceInStudy {
  const labelled = ({ id, labels }: PlannedRun) => ({
    id,
    labels: { benchmark: Object.keys(labels).length > 0 ? name : stemOf(id), ...labels },
  });
  const all = runs.map(labelled);
  return (run) => ({ own: labelled(run), runs: all });
}

export function absentRun(path: string): Refused {
  const problem = {
    file: STUDY_FILE,
    message: `It lists ${quote(path)}, which is not here.`,
    remedy: "Add the run, or take it off the list.",
  };
  return { problems: [problem], unlisted: 0, reading: null, question: null };
}
