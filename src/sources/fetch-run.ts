import {
  Absent,
  answersUnseen,
  type Download,
  fetchFile,
  isUrl,
  pathOfUrl,
  rawUrl,
  Unanswered,
} from "../formats/download";
import { kindOf, nameOf } from "../formats/file-kinds";
import { inParallel } from "../formats/in-parallel";
import { checkLimit } from "../formats/limits";
import { quote, Refusal } from "../formats/refusal";
import type { Progress, SourceFile } from "../formats/source-file";
import { ONSET_EDITS_FILE } from "../run/episodes";
import { listedEntries, listedPath } from "../run/files/listed-path";
import { checkManifest, readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, PROTOCOL_FILE } from "../run/manifest";

function fileNameOf(url: string): string {
  const name = nameOf(pathOfUrl(url));
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** A manifest under another name, such as pi0.run.json, ends like one. */
const isManifest = (url: string): boolean => /(?:^|[._-])run\.json$/i.test(fileNameOf(url));

/**
 * Where a file is at home after a redirect. A run that has moved took its files along, and a short link says nothing
 * itself. A host that hands out one file from its storage, under a signed address or a hash, has nothing beside it.
 */
function homeOf(asked: string, reached: string): string {
  if (!kindOf(fileNameOf(asked))) return kindOf(fileNameOf(reached)) ? reached : asked;
  const isSigned = new URL(reached).search !== "" && new URL(reached).search !== new URL(asked).search;
  return isManifest(reached) && !isSigned ? reached : asked;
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

/** The files of the run.json, zip or data file at an address; a folder's address stands for its run.json. */
export async function fetchRun(address: string, onProgress?: (progress: Progress) => void): Promise<SourceFile[]> {
  if (!isUrl(address) || !URL.canParse(address)) {
    throw new Refusal({
      message: `${quote(address)} is not a web address.`,
      remedy: "Give one that starts with https://.",
    });
  }
  const asked = pathOfUrl(address).endsWith("/") ? new URL(MANIFEST_FILE, address).href : rawUrl(address);
  let done = 0;
  const get: Get = (from) =>
    fetchFile(from, (bytes) => {
      done += bytes;
      checkLimit("bytes", done, from);
      onProgress?.({ stage: "fetching", done, total: null });
    });
  const { blob, url: reached } = await get(asked);
  const url = homeOf(asked, reached);
  if (!isManifest(url)) return [{ path: fileNameOf(url), blob }];

  const own = { path: MANIFEST_FILE, blob };
  const manifest = checkManifest(await readJsonFile(own));
  if (!manifest.files) {
    const remedy = `A web folder cannot be listed: name the logs under "files".`;
    throw new Refusal({ file: url, message: "It does not say which files belong to the run.", remedy });
  }
  const beside = (path: string): string => new URL(path.split("/").map(encodeURIComponent).join("/"), url).href;
  const entries = listedEntries(manifest);
  checkLimit("files", entries.length, url);
  const listed = entries.map((entry) => ({
    path: listedPath(entry),
    from: isUrl(entry) ? entry : beside(listedPath(entry)),
  }));
  const optional = async (path: string, isCited: boolean): Promise<SourceFile[]> => {
    if (listed.some((file) => file.path === path)) return [];
    const found = await ifThere(beside(path), get, isCited);
    return found ? [{ path, blob: found }] : [];
  };
  const [logs, ...others] = await Promise.all([
    inParallel(listed, 6, async ({ path, from }) => ({ path, blob: (await get(from)).blob })),
    optional(PROTOCOL_FILE, manifest.protocolDigest !== undefined),
    optional(ONSET_EDITS_FILE, false),
  ]);
  return [own, ...logs, ...others.flat()];
}
