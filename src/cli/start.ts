import { statSync } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import { jsonText } from "../export/text";
import { Refusal } from "../formats/refusal";
import { loadRun } from "../load/load";
import { startFiles, type Trial } from "../protocol/start";
import { MANIFEST_FILE } from "../run/manifest";
import type { Call } from "./call";
import { readPaths } from "./read-paths";
import { print } from "./terminal";
import { writeFiles } from "./write-files";

const trial: Trial = async (files) => {
  try {
    await loadRun(files);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.problems;
    throw error;
  }
};

export async function start({ paths: [named] }: Call): Promise<void> {
  const folder = basename(named) === MANIFEST_FILE ? dirname(named) : named;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal({ file: folder, message: "It is no folder.", remedy: "Name the folder of the locked protocol." });
  }
  const root = posix.join("/", resolve(folder).replaceAll(sep, "/"));
  const files = (await readPaths([folder])).map(({ path, blob }) => ({ path: posix.relative(root, `/${path}`), blob }));
  const manifest = await startFiles(files, trial, new Date());
  const path = join(folder, MANIFEST_FILE);
  writeFiles(new Map([[path, jsonText(manifest)]]), true);
  print(`${path} now cites ${manifest.protocolDigest}, opened at ${manifest.openedAt}. Run the test suite.`);
}
