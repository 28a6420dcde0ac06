import { download, isUrl } from "../../formats/download";
import { folderOf, kindOf, nameOf, stemOf } from "../../formats/file-kinds";
import { inParallel } from "../../formats/in-parallel";
import { checkLimit } from "../../formats/limits";
import { quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { ONSET_EDITS_FILE } from "../episodes";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT, type SensorFile } from "../manifest";
import type { Reading } from "../reading";
import { byText } from "../words";
import { atRoot, type Folder, filesNamed, refuseSeveralRuns, withZipsOpened } from "./folder";
import { listedEntries, listedPath } from "./listed-path";
import { checkManifest, readJsonFile, withProtocol } from "./manifests";
import { isHidden, refuseNoData, whyNoData } from "./no-data";

/** What each of a run's files is, as far as its name and run.json tell. */
export interface Inventory {
  folderName: string;
  /** As given; with the protocol's keys; and the files' own, with the protocol's keys. */
  given: Manifest;
  manifest: Manifest;
  savedManifest: Manifest;
  protocol: unknown;
  logs: SourceFile[];
  sensors: (SourceFile & { mapping: Omit<SensorFile, "file"> })[];
  edits: SourceFile | undefined;
  /** run.json and protocol.json. */
  own: SourceFile[];
  leftOut: string[];
  passedOver: Reading["passedOver"];
}

/** Files that were dropped loose have lost their folders, and a listed URL may have been downloaded by hand. */
function finder({ files }: Folder, base: string): (entry: string) => SourceFile | undefined {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return (entry) => {
    const path = listedPath(entry);
    return byPath.get(base && !isUrl(path) ? `${base}/${path}` : path) ?? byPath.get(base ? "" : nameOf(path));
  };
}

async function findListed(folder: Folder, base: string, manifest: Manifest): Promise<Map<string, SourceFile>> {
  const find = finder(folder, base);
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
    async (entry) => find(entry) ?? { path: listedPath(entry), blob: await download(entry) },
  );
  return new Map(entries.map((entry, i) => [entry, found[i]]));
}

const isData = ({ path }: SourceFile): boolean => whyNoData(path) === null && kindOf(path) !== "zip";

/** A zip hides logs as well as a folder does, unless it is a whole run of its own, such as an exported bundle. */
async function leftOutOf(unused: SourceFile[]): Promise<string[]> {
  const paths = unused.filter(isData).map(({ path }) => path);
  for (const zip of unused.filter(({ path }) => kindOf(path) === "zip" && !isHidden(path))) {
    const inside = await (await import("../../formats/zip")).unzip(zip, () => false);
    if (inside.some(isData) && filesNamed({ name: "", files: inside }, MANIFEST_FILE).length === 0)
      paths.push(zip.path);
  }
  return paths;
}

export async function takeInventory(chosen: SourceFile[], edited?: Manifest): Promise<Inventory> {
  let folder = atRoot({ name: "", files: chosen });
  const outer = filesNamed(folder, MANIFEST_FILE).length > 0;
  if (!outer) folder = atRoot(await withZipsOpened(folder, () => true));
  const [manifestFile] = filesNamed(folder, MANIFEST_FILE);
  const saved: Manifest = manifestFile ? checkManifest(await readJsonFile(manifestFile)) : { format: RUN_FORMAT };
  const given = edited ? checkManifest(edited) : saved;
  if (outer && !given.files) folder = await withZipsOpened(folder, () => true);
  const manifests = filesNamed(folder, MANIFEST_FILE);
  const base = folderOf(manifestFile?.path ?? "");
  if (!given.files || base !== "") refuseSeveralRuns(manifests);
  const beside = (name: string): SourceFile | undefined =>
    filesNamed(folder, name).find(({ path }) => folderOf(path) === base);
  const [protocolFile, edits] = [beside(PROTOCOL_FILE), beside(ONSET_EDITS_FILE)];
  const protocol = protocolFile ? await readJsonFile(protocolFile) : null;
  const manifest = withProtocol(given, protocol);
  const own = [manifestFile, protocolFile].filter((file) => file !== undefined);

  const listed = await findListed(folder, base, manifest);
  const special = new Set([...manifests, protocolFile, edits]);
  const others = folder.files.filter((file) => !special.has(file));
  const named = new Set(listed.values());
  let data = [...new Set([...named, ...(manifest.files ? [] : others.filter(isData))])].filter(
    (file) => !special.has(file),
  );
  if (data.length === 0)
    data = others.filter(({ path }) => /\.(?:txt|log|dat)(?:\.gz)?$/i.test(path) && !/readme|licen[cs]e/i.test(path));
  const used = new Set(data);
  const unused = others.filter((file) => !used.has(file));
  const unzipped = await withZipsOpened({ name: "", files: data }, () => true);
  data = unzipped.files.filter((file) => used.has(file) || isData(file));
  checkLimit("files", data.length);

  const mappings = new Map(
    (manifest.sensors ?? []).map((entry) =>
      typeof entry === "string" ? [listed.get(entry), {}] : [listed.get(entry.file), entry],
    ),
  );
  const isSensor = (file: SourceFile): boolean =>
    mappings.has(file) || /^(?:sensors|tags|joints)$/i.test(stemOf(file.path));
  const logs = data.filter((file) => !isSensor(file)).sort((a, b) => byText(a.path, b.path));
  if (logs.length === 0) refuseNoData(others.map(({ path }) => path));
  return {
    ...{ folderName: folder.name, given, manifest, protocol, logs, edits, own },
    savedManifest: withProtocol(saved, protocol),
    sensors: data.filter(isSensor).map((file) => ({ ...file, mapping: mappings.get(file) ?? {} })),
    leftOut: await leftOutOf(unused),
    passedOver: unused.map(({ path }) => ({ path, reason: whyNoData(path) ?? 'not among the "files" of run.json' })),
  };
}
