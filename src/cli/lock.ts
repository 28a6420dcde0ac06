import { existsSync, openAsBlob, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { jsonText } from "../export/text";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { Memo } from "../load/files/folder";
import { chooseThresholds, findThresholdFiles } from "../load/files/threshold-files";
import { statePower } from "../planning/of-protocol";
import { digestOf } from "../protocol/digest";
import { lockProtocol } from "../protocol/lock";
import { checkManifest, readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, type Manifest, PROTOCOL_FILE, RUN_FORMAT } from "../run/manifest";
import { STUDY_FILE } from "../run/study-file";
import type { ThresholdFile } from "../run/threshold-file";
import { NO_PLAN } from "../study/start";
import type { Call } from "./call";
import { print, warn } from "./terminal";
import { writeFiles } from "./write-files";

const fileAt = (path: string): SourceFile => ({ path, blob: new Blob([readFileSync(path)]) });

async function thresholdsIn(folder: string, manifest: Manifest | null): Promise<ThresholdFile[]> {
  const names = readdirSync(folder).filter(
    (name) => /\.json$/i.test(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
  );
  const files = await Promise.all(names.map(async (path) => ({ path, blob: await openAsBlob(join(folder, path)) })));
  const found = await findThresholdFiles(files, new Memo());
  return (await chooseThresholds(found, [], manifest ?? { format: RUN_FORMAT })).map(({ saved }) => saved);
}

export async function lock({ paths: [named] }: Call): Promise<void> {
  const path = existsSync(named) && statSync(named).isDirectory() ? join(named, PROTOCOL_FILE) : named;
  if (!existsSync(path)) {
    const remedy = 'Write one first; {"format": 1} is enough to lock the defaults.';
    throw new Refusal({ file: path, message: "There is no such file.", remedy });
  }
  if (basename(path) === MANIFEST_FILE) {
    throw new Refusal({ file: path, message: "It describes a run.", remedy: `Lock the ${PROTOCOL_FILE} beside it.` });
  }
  const folder = dirname(path);
  const beside = join(folder, MANIFEST_FILE);
  const manifest = existsSync(beside) ? checkManifest(await readJsonFile(fileAt(beside))) : null;
  const locked = lockProtocol(
    await readJsonFile(fileAt(path)),
    manifest,
    new Date(),
    await thresholdsIn(folder, manifest),
  );
  if (existsSync(join(folder, STUDY_FILE)) && !locked.study) throw new Refusal(NO_PLAN);
  const digest = digestOf(locked);
  const power = statePower(locked);
  writeFiles(new Map([[path, jsonText(locked)]]), true);
  print(digest);
  for (const { monitor } of locked.savedThresholds ?? []) warn(`It holds the saved threshold of ${monitor.name}.`);
  warn(`${power.weak ? "Warning: " : ""}${power.text}`);
  warn(`Locked ${path}. Make it public, and just before the test suite is run: timertrap start ${folder}`);
}
