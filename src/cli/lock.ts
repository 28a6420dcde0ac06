import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { jsonText } from "../export/text";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { digestOf } from "../protocol/digest";
import { lockProtocol } from "../protocol/lock";
import { checkManifest, readJsonFile } from "../run/files/manifests";
import { MANIFEST_FILE, PROTOCOL_FILE } from "../run/manifest";
import type { Call } from "./call";
import { print, warn } from "./terminal";
import { writeFiles } from "./write-files";

const fileAt = (path: string): SourceFile => ({ path, blob: new Blob([readFileSync(path)]) });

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
  const locked = lockProtocol(await readJsonFile(fileAt(path)), manifest, new Date());
  const digest = digestOf(locked);
  writeFiles(new Map([[path, jsonText(locked)]]), true);
  print(digest);
  warn(`Locked ${path}. Make it public, and just before the test suite is run: timertrap start ${folder}`);
}
