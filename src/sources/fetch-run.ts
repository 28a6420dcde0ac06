import { unique } from "../basics/arrays";
import {
  Absent,
  answersUnseen,
  besideUrl,
  type Download,
  fetchFile,
  isUrl,
  pathOfUrl,
  rawUrl,
  Unanswered,
} from "../formats/download";
import { folderOf, kindOf, nameOf } from "../formats/file-kinds";
import { inParallel } from "../formats/in-parallel";
import { checkLimit } from "../formats/limits";
import { quote, Refusal } from "../formats/refusal";
import type { Progress, SourceFile } from "../formats/source-file";
import { isVideo, isVideoIndex, shortcutText } from "../formats/video-files";
import { ONSET_EDITS_FILE } from "../run/episodes";
import { EXCLUSIONS_FILE } from "../run/exclusions";
import { listedEntries, listedPath } from "../run/files/listed-path";
import { checkManifest, readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, THRESHOLD_FILE } from "../run/manifest";
import { checkStudy, entriesOf, MOST_RUNS, pathOfEntry, STUDY_FILE, type StudyManifest } from "../run/study-file";

const AT_ONCE = 6;
const MOST_INDEXES = 100;

function fileNameOf(url: string): string {
  const name = nameOf(pathOfUrl(url));
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** A manifest under another name, such as pi0.run.json, ends like one. */
const manifestKind = (url: string): string | undefined =>
  /(?:^|[._-])((?:run|study)\.json)$/i.exec(fileNameOf(url))?.[1].toLowerCase();

/**
 * Where a file is at home after a redirect. A run that has moved took its files along, and a short link says nothing
 * itself. A host that hands out one file from its storage, under a signed address or a hash, has nothing beside it.
 */
function homeOf(asked: string, reached: string): string {
  if (!kindOf(fileNameOf(asked))) return kindOf(fileNameOf(reached)) ? reached : asked;
  const isSigned = new URL(reached).search !== "" && new URL(reached).search !== new URL(asked).search;
  return manifestKind(reached) && !isSigned ? reached : asked;
}

type Get = (url: string) => Promise<Download>;

/** No run has a file of this name, so the answer to it is how its host says "not found". */
const NO_SUCH_FILE = "timertrap-no-such-file.json";

const isUnanswered = (fetching: Promise<unknown>): Promise<boolean> =>
  fetching.then(
    () => false,
    (error) => error instanceof Unanswered,
  );

/**
 * A file that a run need not have. Many hosts send their 404 without CORS headers, which to a page looks like a network
 * that is down. That is taken for "not found" only if the host does answer, hides its 404s, and does the same twice,
 * and never for a file that the run cites.
 */
async function ifThere(url: string, get: Get, isCited: boolean): Promise<Blob | null> {
  const attempt = (): Promise<Blob | null> =>
    get(url).then(
      ({ blob }) => blob,
      (error) => (error instanceof Absent ? null : Promise.reject(error)),
    );
  const first = attempt();
  if (isCited || !(await isUnanswered(first))) return first;
  const [answers, hides] = await Promise.all([answersUnseen(url), isUnanswered(get(new URL(NO_SUCH_FILE, url).href))]);
  const second = attempt();
  return (await isUnanswered(second)) && answers && hides ? null : second;
}

/** The optional file at an address, under that path. */
async function optional(path: string, url: string, get: Get, isCited = false): Promise<SourceFile[]> {
  const blob = await ifThere(url, get, isCited);
  return blob ? [{ path, blob }] : [];
}

const DATA_SET_LOG = /^(.*\/|)data\/chunk-\d+\/(episode_|file-)\d+\.parquet$/;

/** The files in which the LeRobot data set of these logs says where its videos are. The figures need none of them. */
async function videoIndexes(url: string, logs: string[], get: Get): Promise<SourceFile[]> {
  const [, root, naming] = logs.map((path) => DATA_SET_LOG.exec(path)).find(Boolean) ?? [];
  if (root === undefined || logs.some(isVideoIndex)) return [];
  const fetched = (name: string): Promise<SourceFile[]> =>
    optional(root + name, besideUrl(url, root + name), get, true).catch(() => []);
  const found = await fetched("meta/info.json");
  for (let file = 0; naming === "file-" && found.length === file + 1 && file < MOST_INDEXES; file++) {
    found.push(...(await fetched(`meta/episodes/chunk-000/file-${String(file).padStart(3, "0")}.parquet`)));
  }
  return found;
}

/** What the run.json at `url` lists, and the files that it need not list. With `mayLack`, absent ones are left out. */
async function filesBeside(url: string, manifest: Manifest, get: Get, mayLack = false): Promise<SourceFile[]> {
  if (!manifest.files) {
    const remedy = `A web folder cannot be listed: name the logs under "files".`;
    throw new Refusal({ file: url, message: "It does not say which files belong to the run.", remedy });
  }
  const entries = listedEntries(manifest);
  checkLimit("files", entries.length, url);
  const listed = entries.map((entry) => ({
    path: listedPath(entry),
    from: isUrl(entry) ? entry : besideUrl(url, listedPath(entry)),
  }));
  const unlisted = (path: string, isCited: boolean) =>
    listed.some((file) => file.path === path) ? [] : optional(path, besideUrl(url, path), get, isCited);
  const found = await Promise.all([
    inParallel(listed, AT_ONCE, async ({ path, from }) =>
      mayLack ? optional(path, from, get, true) : [{ path, blob: (await get(from)).blob }],
    ),
    unlisted(PROTOCOL_FILE, manifest.protocolDigest !== undefined),
    unlisted(ONSET_EDITS_FILE, false),
    unlisted(EXCLUSIONS_FILE, false),
    unlisted(THRESHOLD_FILE, false),
    videoIndexes(url, entries.filter((entry) => !isUrl(entry)).map(listedPath), get),
  ]);
  const videos = manifest.files.filter((entry) => isVideo(entry) && !isUrl(entry)).map(listedPath);
  return [...found.flat(2), ...videos.map((path) => ({ path, blob: new Blob([shortcutText(besideUrl(url, path))]) }))];
}

/** A run of a study, by its paths inside the study. Its loader fetches the files that it lists by address. */
async function runOfStudy(url: string, path: string, shared: SourceFile[], get: Get): Promise<SourceFile[]> {
  if (kindOf(path)) return optional(path, besideUrl(url, path), get);
  const folder = path && `${path}/`;
  const address = besideUrl(url, folder + MANIFEST_FILE);
  const own = await optional(MANIFEST_FILE, address, get);
  const [file] = [...own, ...shared];
  // The study refuses a run that is absent, or whose run.json is bad, by name. Its other runs still open.
  const manifest =
    file &&
    (await readJsonFile(file)
      .then(checkManifest)
      .catch(() => null));
  const inFolder = manifest?.files && { ...manifest, files: manifest.files.filter((entry) => !isUrl(entry)) };
  const files = inFolder ? await filesBeside(address, inFolder, get, true) : [];
  const local = [...own, ...files].filter((one) => !isUrl(one.path));
  return local.map((one) => ({ ...one, path: folder + one.path }));
}

/** Each with its slash, from the study's own folder down. */
const foldersAbove = (path: string): string[] =>
  folderOf(path) === "" ? [""] : [...foldersAbove(folderOf(path)), `${folderOf(path)}/`];

async function studyBeside(url: string, manifest: StudyManifest, get: Get): Promise<SourceFile[]> {
  const paths = unique(entriesOf(manifest).map(pathOfEntry));
  const unlisted = paths.find((path) => /[{*]/.test(path));
  if (unlisted !== undefined) {
    const message = `${quote(unlisted)} is not the path of a run beside it, and a web folder cannot be listed.`;
    const remedy = 'List each run as { "path": …, "benchmark": … }, or export the study as a static site.';
    throw new Refusal({ file: url, message, remedy });
  }
  if (paths.length > MOST_RUNS) {
    throw new Refusal({ file: url, message: `It lists more than ${MOST_RUNS} runs.`, remedy: "Split the study." });
  }
  const [shared, protocol] = await Promise.all([
    optional(MANIFEST_FILE, besideUrl(url, MANIFEST_FILE), get),
    optional(PROTOCOL_FILE, besideUrl(url, PROTOCOL_FILE), get, manifest.protocolDigest !== undefined),
  ]);
  const runs = await inParallel(paths, AT_ONCE, (path) => runOfStudy(url, path, shared, get));
  const lists = unique(paths.flatMap(foldersAbove)).map((folder) => folder + EXCLUSIONS_FILE);
  const exclusions = await inParallel(lists, AT_ONCE, (path) => optional(path, besideUrl(url, path), get));
  // A run may be the study's own folder, or lie inside another.
  return [
    ...new Map(
      [...shared, ...protocol, ...exclusions.flat(), ...runs.flat()].map((file) => [file.path, file]),
    ).values(),
  ];
}

/** A folder's address stands for its run.json or, with none, its study.json. */
async function startOf(address: string, get: Get): Promise<Download> {
  const isFolder = pathOfUrl(address).endsWith("/");
  const at = async (asked: string): Promise<Download> => {
    const { blob, url } = await get(asked);
    return { blob, url: homeOf(asked, url) };
  };
  if (!isFolder) return at(rawUrl(address));
  return at(new URL(MANIFEST_FILE, address).href).catch((error) =>
    at(new URL(STUDY_FILE, address).href).catch(() => Promise.reject(error)),
  );
}

/** The files of the run.json, study.json, zip or data file at an address. */
export async function fetchRun(address: string, onProgress?: (progress: Progress) => void): Promise<SourceFile[]> {
  if (!isUrl(address) || !URL.canParse(address)) {
    throw new Refusal({
      message: `${quote(address)} is not a web address.`,
      remedy: address.startsWith("file:")
        ? "A page on disk cannot fetch the files beside it. Serve its folder, as with python3 -m http.server, or drop the run's folder here."
        : "Give one that starts with https://.",
    });
  }
  let done = 0;
  const get: Get = (from) =>
    fetchFile(from, (bytes) => {
      done += bytes;
      checkLimit("bytes", done, from);
      onProgress?.({ stage: "fetching", done, total: null });
    });
  const { blob, url } = await startOf(address, get);
  const path = manifestKind(url);
  if (!path) return [{ path: fileNameOf(url), blob }];
  const own = { path, blob };
  const json = await readJsonFile(own);
  const others =
    path === STUDY_FILE ? studyBeside(url, checkStudy(json), get) : filesBeside(url, checkManifest(json), get);
  return [own, ...(await others)];
}
