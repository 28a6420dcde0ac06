import { byText } from "../../basics/arrays";
import { isUrl } from "../../formats/download";
import { folderOf, nameOf, pathFrom, stemOf } from "../../formats/file-kinds";
import { inParallel } from "../../formats/in-parallel";
import { checkLimit } from "../../formats/limits";
import { quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { isVideo, isVideoIndex, shortcutText } from "../../formats/video-files";
import { listedEntries, listedPath } from "../../run/files/listed-path";
import { readJsonFile, withProtocol } from "../../run/files/manifests";
import { MANIFEST_FILE, type Manifest, type SensorFile } from "../../run/manifest";
import type { Reading } from "../../run/reading";
import { isNamed, isRunOfItsOwn, isZip, listingOf, type Memo, withZipsOpened } from "./folder";
import { isHidden, refuseNoData, whyNoData } from "./no-data";
import { refuseSeveralRuns, withoutStudyFile } from "./own-files";
import { isData, isExclusions, type Survey, unpacked } from "./survey";
import { textLogs } from "./text-logs";
import { chooseThresholds, findThresholdFiles, refuseLoneThreshold, type SavedThreshold } from "./threshold-files";

/** What each of a run's files is, before any is read whole. */
export interface Inventory {
  folderName: string;
  /** run.json as given or edited. */
  given: Manifest;
  /** The same with the protocol's keys. */
  manifest: Manifest;
  /** The files' own run.json, with the protocol's keys. */
  savedManifest: Manifest;
  protocol: unknown;
  logs: SourceFile[];
  sensors: (SourceFile & { mapping: Omit<SensorFile, "file"> })[];
  edits: SourceFile | undefined;
  /** Other people's, or earlier ones. */
  otherEdits: SourceFile[];
  exclusions: SourceFile[];
  thresholds: SavedThreshold[];
  /** run.json, protocol.json, the thresholds and the exclusions. */
  own: SourceFile[];
  /** None of them is opened. */
  videos: SourceFile[];
  videoIndexes: SourceFile[];
  /** The folder of run.json. */
  base: string;
  /** What a host must serve: the logs and sensor tables, and a zip in place of its entries. */
  hosted: string[];
  leftOut: string[];
  passedOver: Reading["passedOver"];
}

type Fetch = (url: string) => Promise<Blob>;

/** Files that were dropped loose have lost their folders, and a listed URL may have been downloaded by hand. macOS decomposes accents. */
function finder(files: SourceFile[], base: string): (entry: string) => SourceFile | undefined {
  const byPath = new Map(files.map((file) => [file.path.normalize(), file]));
  return (entry) => {
    const path = listedPath(entry).normalize();
    return (
      byPath.get(base && !isUrl(path) ? `${base.normalize()}/${path}` : path) ?? byPath.get(base ? "" : nameOf(path))
    );
  };
}

async function findListed(
  files: SourceFile[],
  base: string,
  manifest: Manifest,
  fetch: Fetch,
): Promise<Map<string, SourceFile>> {
  const find = finder(files, base);
  const entries = listedEntries(manifest);
  checkLimit("files", entries.length, MANIFEST_FILE);
  const absent = entries.filter((entry) => !find(entry) && !isUrl(entry));
  if (absent.length > 0) {
    const remedy = "Open it together with the others, or take it off the list.";
    const problemOf = (entry: string) => ({
      file: MANIFEST_FILE,
      message: `It lists ${quote(entry)}, which is not here.`,
      remedy,
    });
    throw new Refusal(absent.map(problemOf));
  }
  const found = await inParallel(
    entries,
    6,
    async (entry) => find(entry) ?? { path: listedPath(entry), blob: await fetch(entry) },
  );
  return new Map(entries.map((entry, i) => [entry, found[i]]));
}

/** A zip hides logs as well as a folder does, unless it is a whole run of its own. */
async function leftOutOf(unused: SourceFile[], memo: Memo): Promise<string[]> {
  const paths = unused.filter(isData).map(({ path }) => path);
  for (const zip of unused.filter(isZip)) {
    if ((await listingOf(zip, memo)).some(isData) && !(await isRunOfItsOwn(zip, memo))) paths.push(zip.path);
  }
  return paths;
}

/** A list that is only for a host says nothing of a folder, but for the addresses in it. */
function asListed(manifest: Manifest): Manifest & { readsFolder: boolean } {
  const readsFolder = !manifest.files || manifest.filesFor === "hosting";
  return { ...manifest, files: readsFolder ? manifest.files?.filter(isUrl) : manifest.files, readsFolder };
}

function whyPassedOver(file: SourceFile, { ignore = [] }: Manifest, readsFolder: boolean): string {
  if (ignore.includes(file.path)) return 'listed under "ignore" in run.json';
  return whyNoData(file.path) ?? (readsFolder ? "a run of its own" : 'not among the "files" of run.json');
}

const addressedVideos = ({ files = [] }: Manifest): SourceFile[] =>
  files
    .filter((entry) => isUrl(entry) && isVideo(entry))
    .map((entry) => ({ path: listedPath(entry), blob: new Blob([shortcutText(entry)]) }));

/** Every list counts, wherever it lies, but for those of other runs. */
function exclusionsAmong(files: SourceFile[], { manifests, base, given }: Survey): SourceFile[] {
  const otherRuns = manifests.map(({ path }) => folderOf(path)).filter((folder) => folder !== base);
  const isOurs = (path: string): boolean =>
    !given.ignore?.includes(path) && !otherRuns.some((folder) => path.startsWith(`${folder}/`));
  return files.filter((file) => isExclusions(file) && isOurs(file.path));
}

export async function takeInventory(
  surveyed: Survey,
  memo: Memo,
  fetch: Fetch,
  calibrating: boolean,
): Promise<Inventory> {
  const { outer, folder, outside, isPacked, ownFiles, manifests, base } = surveyed;
  const { stored, saved, given, protocolFile, edits, otherEdits } = surveyed;
  const protocol = protocolFile ? await readJsonFile(protocolFile) : null;
  const manifest = withProtocol(given, protocol);
  const listing = asListed(manifest);

  const isOwn = new Set(ownFiles.map(([file]) => file));
  const loose = (await withoutStudyFile(folder.files)).filter((file) => !isOwn.has(file));
  const others = listing.readsFolder && !isPacked ? await unpacked(loose, memo) : loose;
  if (listing.readsFolder || base !== "") {
    refuseSeveralRuns([...manifests, ...others.filter((file) => isNamed(file, MANIFEST_FILE))]);
  }
  const listed = await findListed([...others, ...isOwn, ...outside], base, listing, fetch);
  const atHand = [...new Set([...others, ...listed.values(), ...outside])];
  const thresholdFiles = await findThresholdFiles(atHand, memo);
  for (const file of [...thresholdFiles, ...atHand.filter(isExclusions)]) isOwn.add(file);
  const thresholds = calibrating ? [] : await chooseThresholds(thresholdFiles, outside, given);
  const found = listing.readsFolder ? others.filter(({ path }) => !manifest.ignore?.includes(path)) : [];
  const named = [...new Set([...listed.values(), ...found.filter(isData)])].filter((file) => !isOwn.has(file));
  const used = new Set([...named, ...(await textLogs(found, named, manifest, memo))]);
  const opened = await withZipsOpened([...used], [...used].filter(isZip), memo);
  const data = opened.filter((file) => used.has(file) || isData(file));
  checkLimit("files", data.length);

  const mappings = new Map(
    (manifest.sensors ?? []).map((entry) =>
      typeof entry === "string" ? [listed.get(entry), {}] : [listed.get(entry.file), entry],
    ),
  );
  const isSensor = (file: SourceFile): boolean =>
    mappings.has(file) || /^(?:sensors|tags|joints)$/i.test(stemOf(file.path));
  const logs = data.filter((file) => !isSensor(file)).sort((a, b) => byText(a.path, b.path));
  const unused = others.filter((file) => !used.has(file) && !isOwn.has(file));
  if (logs.length === 0 && unused.length === 0 && thresholdFiles.length > 0) refuseLoneThreshold(thresholdFiles[0]);
  if (logs.length === 0) refuseNoData(unused.map(({ path }) => path));
  const replayed = thresholds.map(({ file }) => file);
  const inUse = [stored?.file, protocolFile, edits];
  const exclusions = exclusionsAmong([...new Set([...atHand, ...opened])], surveyed);
  const usedBlobs = new Set([...used, ...replayed, ...exclusions].map(({ blob }) => blob));
  const isShut = new Set(unused.map(({ blob }) => blob));
  const hosted = outer.files.filter((file) => usedBlobs.has(file.blob) || (isZip(file) && !isShut.has(file.blob)));
  const shown = [...new Set([...others, ...opened])].filter(({ path }) => !isHidden(path));
  return {
    folderName: folder.name,
    given,
    manifest,
    savedManifest: withProtocol(saved, protocol),
    protocol,
    logs,
    sensors: data.filter(isSensor).map((file) => ({ ...file, mapping: mappings.get(file) ?? {} })),
    edits,
    otherEdits,
    exclusions,
    thresholds,
    own: [stored?.file, protocolFile, ...replayed, ...exclusions].filter((file) => file !== undefined),
    videos: [...shown.filter(({ path }) => isVideo(path)), ...addressedVideos(manifest)],
    videoIndexes: shown.filter(({ path }) => isVideoIndex(path)),
    base,
    hosted: hosted.map(({ path }) => pathFrom(base, path)),
    leftOut: await leftOutOf(unused, memo),
    passedOver: [
      ...unused.map((file) => ({ path: file.path, reason: whyPassedOver(file, manifest, listing.readsFolder) })),
      ...ownFiles
        .filter(([file]) => !inUse.includes(file))
        .map(([{ path }, kind]) => ({ path, reason: `another ${kind}` })),
      ...thresholdFiles
        .filter((file) => !replayed.includes(file))
        .map(({ path }) => ({ path, reason: "a threshold that is not in use" })),
    ],
  };
}
