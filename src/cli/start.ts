import { statSync } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import { jsonText } from "../export/text";
import { Refusal } from "../formats/refusal";
import { readPaths } from "../node/read-paths";
import { MANIFEST_FILE } from "../run/manifest";
import { STUDY_FILE } from "../run/study-file";
import { startFolder } from "../study/start";
import type { Call } from "./call";
import { print } from "./terminal";
import { writeFiles } from "./write-files";

export async function start({ paths: [named] }: Call): Promise<void> {
  const folder = [MANIFEST_FILE, STUDY_FILE].includes(basename(named)) ? dirname(named) : named;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal({ file: folder, message: "It is no folder.", remedy: "Name the folder of the locked protocol." });
  }
  const root = posix.join("/", resolve(folder).replaceAll(sep, "/"));
  const files = (await readPaths([folder])).map(({ path, blob }) => ({ path: posix.relative(root, `/${path}`), blob }));
  const { name, manifest } = await startFolder(files, new Date());
  const path = join(folder, name);
  writeFiles(new Map([[path, jsonText(manifest)]]), true);
  print(`${path} now cites ${manifest.protocolDigest}, opened at ${manifest.openedAt}. Run the test suite.`);
}
