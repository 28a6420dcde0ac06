import { compareNames } from "../../basics/arrays";
import { folderOf, kindOf, nameOf } from "../../formats/file-kinds";
import { plainName } from "../../formats/plan";
import { headerOf } from "../../formats/read-file";
import { Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { EDIT_TEXTS, ONSET_EDITS_FILE } from "../../run/episodes";
import { holdsThreshold } from "../../run/files/holds-threshold";
import { checkManifest, readJsonFile } from "../../run/files/manifests";
import { MANIFEST_FILE, type Manifest, manifestSchema, PROTOCOL_FILE, THRESHOLD_FILE } from "../../run/manifest";
import { STUDY_FILE } from "../../run/study-file";
import { Doubt, type Proposal } from "../doubt";
import { isNamed, type Memo } from "./folder";
import { isHidden } from "./no-data";
import { EDITS_PLAN } from "./plan-of";

const KINDS = [MANIFEST_FILE, PROTOCOL_FILE, ONSET_EDITS_FILE] as const;
type Kind = (typeof KINDS)[number];

/** Among more files than this, only those with a telling name are looked into. */
const LOOKED_INTO = 32;
const TELLING_NAME =
  /^(?:.*[._ -])?(?:run|protocol|onset-edits(?:[ _.-][^.]+)?)(?:[ _-]*(?:\(\d+\)|copy ?\d*))*\.\w+$/i;
const LARGEST_BYTES = 2 ** 21;
const PROTOCOL_KEYS = ["lockedAt", "window", "alpha", "weighting", "rule", "scope", "primary", "episodesPerTask"];

/** Rejects for a file that cannot be read, which is then refused as a log. */
async function kindByContent(file: SourceFile): Promise<Kind | null> {
  if (kindOf(file.path) === "csv") {
    const header = (await headerOf(file, EDITS_PLAN))?.map(plainName) ?? [];
    return [...EDIT_TEXTS, "onset"].every((name) => header.includes(name)) && header.length < 10
      ? ONSET_EDITS_FILE
      : null;
  }
  const json = await readJsonFile(file);
  if (typeof (json as Partial<Manifest> | null)?.format !== "number") return null;
  const keys = Object.keys(json as object);
  if (keys.includes("runs")) return null;
  // A threshold.json has an alpha too.
  if (isNamed(file, THRESHOLD_FILE) || (await holdsThreshold(file))) return null;
  if (keys.some((key) => PROTOCOL_KEYS.includes(key))) return PROTOCOL_FILE;
  // One misspelt key must be refused as that, and not make a log of the file.
  return keys.filter((key) => key in manifestSchema.shape).length * 2 > keys.length ? MANIFEST_FILE : null;
}

/** Our own files, under any name: a browser saves a second run.json as "run (1).json". The shallowest come first. */
export async function findOwnFiles(files: SourceFile[], memo: Memo): Promise<Map<SourceFile, Kind>> {
  const small = files.filter(
    ({ path, blob }) => /\.(?:json|csv)$/i.test(path) && blob.size <= LARGEST_BYTES && !isHidden(path),
  );
  const isLikely = ({ path, blob }: SourceFile): boolean =>
    TELLING_NAME.test(nameOf(path)) || (small.length <= LOOKED_INTO && blob.size <= LARGEST_BYTES / 16);
  const candidates = new Set(small.filter(isLikely));
  const found: [SourceFile, Kind][] = [];
  for (const file of files) {
    const named = KINDS.find((name) => isNamed(file, name));
    const kind =
      named ?? (candidates.has(file) ? await memo.of(file, "kind", () => kindByContent(file).catch(() => null)) : null);
    if (kind) found.push([file, kind]);
  }
  return new Map(found.sort(([a], [b]) => a.path.split("/").length - b.path.split("/").length));
}

/** A browser numbers its downloads, so the highest number is the newest. */
function newestFirst(files: SourceFile[]): SourceFile[] {
  const key = ({ path }: SourceFile): string => `${/\((\d+)\)/.exec(nameOf(path))?.[1] ?? 0} ${path}`;
  return files.toSorted((a, b) => compareNames(key(b), key(a)));
}

async function distinctOf(files: SourceFile[]): Promise<SourceFile[]> {
  if (files.length < 2) return files;
  const texts = await Promise.all(files.map(({ blob }) => blob.text()));
  return files.filter((_, i) => texts.indexOf(texts[i]) === i);
}

function refuseRivals(kind: string, rivals: SourceFile[], proposals: Proposal[]): never {
  const message = `${rivals.map(({ path }) => path).join(" and ")} are each a ${kind}, and they differ.`;
  const remedy = 'Remove those that are out of date, or list them under "ignore" in run.json.';
  throw new Doubt({ message, remedy }, { text: `Which ${kind} holds?`, proposals });
}

/** Without a study.json that only labels this one run. Read as one run, several would be pooled. */
export async function withoutStudyFile(files: SourceFile[]): Promise<SourceFile[]> {
  const file = files.find(({ path }) => path === STUDY_FILE);
  const { runs } = Object(file && file.blob.size <= LARGEST_BYTES && (await readJsonFile(file).catch(() => null)));
  if (!Array.isArray(runs)) return files;
  if (runs.every((entry) => (entry?.path ?? entry) === ".")) return files.filter((other) => other !== file);
  const remedy = "Open it as a study, with timertrap table, or name one of its runs.";
  throw new Refusal({ file: STUDY_FILE, message: "This is a study of several runs.", remedy });
}

export function refuseSeveralRuns(manifests: SourceFile[]): void {
  const other = manifests.find(({ path }) => folderOf(path) !== folderOf(manifests[0].path));
  if (!other) return;
  throw new Refusal({
    file: other.path,
    message: `There are several runs here, each with its ${MANIFEST_FILE}.`,
    remedy: `Open them as a study, with timertrap table, or one at a time, or list this run's "files" in the outer ${MANIFEST_FILE}.`,
  });
}

/** The run.json that holds, of those in one folder. An answer takes the place of the one named run.json. */
export async function chooseManifest(
  files: SourceFile[],
  edited: Manifest | undefined,
): Promise<{ file: SourceFile; manifest: Manifest } | null> {
  const read = await Promise.all(files.map(async (file) => ({ file, json: await readJsonFile(file) })));
  const ignored = [edited, ...read.map(({ json }) => json as Manifest | null)].flatMap((json) => json?.ignore ?? []);
  const rivals = newestFirst(await distinctOf(files.filter(({ path }) => !ignored.includes(path))));
  const manifestOf = (file: SourceFile): Manifest => checkManifest(read.find((one) => one.file === file)?.json);
  if (rivals.length === 0) return null;
  if (rivals.length === 1 || edited) return { file: rivals[0], manifest: manifestOf(rivals[0]) };
  // An answer is saved as run.json, and then all the others are copies, its own source too.
  const ignore = files.filter((file) => !isNamed(file, MANIFEST_FILE)).map(({ path }) => path);
  const proposals = rivals.map((file) => ({ label: file.path, change: { ...manifestOf(file), ignore } }));
  return refuseRivals(MANIFEST_FILE, rivals, proposals);
}

/** The protocol, the edits or the threshold that holds. */
export async function chooseFile(kind: Kind | typeof THRESHOLD_FILE, files: SourceFile[], { ignore = [] }: Manifest) {
  const rivals = newestFirst(await distinctOf(files.filter(({ path }) => !ignore.includes(path))));
  if (rivals.length < 2) return rivals.at(0);
  const proposals = rivals.map((file) => ({
    label: file.path,
    change: { ignore: [...new Set([...ignore, ...files.filter((other) => other !== file).map(({ path }) => path)])] },
  }));
  return refuseRivals(kind, rivals, proposals);
}
