import { groupBy } from "../../basics/arrays";
import { nameOf } from "../../formats/file-kinds";
import { Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { holdsThreshold } from "../../run/files/holds-threshold";
import { readJsonFile } from "../../run/files/manifests";
import { type Manifest, THRESHOLD_FILE } from "../../run/manifest";
import { readThresholdFile, type ThresholdFile } from "../../run/threshold-file";
import { isNamed, type Memo } from "./folder";
import { isHidden } from "./no-data";
import { chooseFile } from "./own-files";

export interface SavedThreshold {
  file: SourceFile;
  saved: ThresholdFile;
}

/** Logs come in long numbered series, which are too many to look into. */
const LONGEST_SERIES = 16;
const LOOKED_INTO = 256;

/** Every threshold.json, under whatever name. */
export async function findThresholdFiles(files: SourceFile[], memo: Memo): Promise<SourceFile[]> {
  const json = files.filter(({ path }) => /\.json$/i.test(path) && !isHidden(path));
  const series = groupBy(json, ({ path }) => nameOf(path).replace(/\d+/g, ""));
  const lone = [...series.values()].filter(({ length }) => length <= LONGEST_SERIES).flat();
  const telling = json.filter(({ path }) => /threshold/i.test(nameOf(path)));
  const found: SourceFile[] = [];
  for (const file of new Set([...telling, ...(lone.length <= LOOKED_INTO ? lone : [])])) {
    const holds = () => holdsThreshold(file).catch(() => false);
    if (isNamed(file, THRESHOLD_FILE) || (await memo.of(file, "threshold", holds))) found.push(file);
  }
  return found;
}

export function refuseLoneThreshold({ path: file }: SourceFile): never {
  const remedy = "Open it together with the logs to test it on, or put it in their folder.";
  throw new Refusal({
    file,
    message: "It holds a threshold, and there is no log here.",
    remedy,
    code: "no-test-episode",
  });
}

/** Another program's threshold.json states no format, and is passed over. */
async function readOwn(files: SourceFile[]): Promise<SavedThreshold[]> {
  const own: SavedThreshold[] = [];
  for (const file of files) {
    const json = await readJsonFile(file);
    if (Object.hasOwn(Object(json), "format") || Object(json).monitor?.name) {
      own.push({ file, saved: readThresholdFile(file.path, json) });
    }
  }
  return own;
}

/** One for each monitor. A file that was named or dropped beside the run's folder wins over those in it. */
export async function chooseThresholds(
  found: SourceFile[],
  outside: SourceFile[],
  manifest: Manifest,
): Promise<SavedThreshold[]> {
  const wanted = found.filter(({ path }) => !manifest.ignore?.includes(path));
  const chosen: SavedThreshold[] = [];
  for (const rivals of groupBy(await readOwn(wanted), ({ saved }) => saved.monitor.name).values()) {
    const files = rivals.map(({ file }) => file);
    const named = files.filter((file) => outside.includes(file));
    const holds = await chooseFile(THRESHOLD_FILE, named.length > 0 ? named : files, manifest);
    chosen.push(...rivals.filter(({ file }) => file === holds));
  }
  return chosen;
}
