import { Absent, download, isUrl, pathOfUrl, rawUrl } from "../formats/download";
import { nameOf } from "../formats/file-kinds";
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
const isManifest = (name: string): boolean => /(?:^|[._-])run\.json$/i.test(name);

/** The files of the run.json, zip or data file at an address; a folder's address stands for its run.json. */
export async function fetchRun(address: string, onProgress?: (progress: Progress) => void): Promise<SourceFile[]> {
  if (!isUrl(address) || !URL.canParse(address)) {
    throw new Refusal({
      message: `${quote(address)} is not a web address.`,
      remedy: "Give one that starts with https://.",
    });
  }
  const url = pathOfUrl(address).endsWith("/") ? new URL(MANIFEST_FILE, address).href : rawUrl(address);
  let done = 0;
  const get = (from: string): Promise<Blob> =>
    download(from, (bytes) => {
      done += bytes;
      checkLimit("bytes", done, from);
      onProgress?.({ stage: "fetching", done, total: null });
    });
  if (!isManifest(fileNameOf(url))) return [{ path: fileNameOf(url), blob: await get(url) }];

  const own = { path: MANIFEST_FILE, blob: await get(url) };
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
  const ifThere = async (path: string): Promise<SourceFile[]> => {
    if (listed.some((file) => file.path === path)) return [];
    try {
      return [{ path, blob: await get(beside(path)) }];
    } catch (error) {
      if (error instanceof Absent) return [];
      throw error;
    }
  };
  const [logs, ...optional] = await Promise.all([
    inParallel(listed, 6, async ({ path, from }) => ({ path, blob: await get(from) })),
    ifThere(PROTOCOL_FILE),
    ifThere(ONSET_EDITS_FILE),
  ]);
  return [own, ...logs, ...optional.flat()];
}
