import { statSync } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import { jsonText } from "../export/text";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { loadRun } from "../load/load";
import { readProtocol } from "../protocol/schema";
import { startFiles, type Trial } from "../protocol/start";
import { MANIFEST_FILE } from "../run/manifest";
import { STUDY_FILE } from "../run/study-file";
import { savedProtocol } from "../study/folder";
import { startStudy } from "../study/start";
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

async function plansStudy(files: SourceFile[]): Promise<boolean> {
  const protocol = await savedProtocol({ name: "", files });
  return protocol !== null && readProtocol(protocol).study !== undefined;
}

export async function start({ paths: [named] }: Call): Promise<void> {
  const folder = [MANIFEST_FILE, STUDY_FILE].includes(basename(named)) ? dirname(named) : named;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal({ file: folder, message: "It is no folder.", remedy: "Name the folder of the locked protocol." });
  }
  const root = posix.join("/", resolve(folder).replaceAll(sep, "/"));
  const files = (await readPaths([folder])).map(({ path, blob }) => ({ path: posix.relative(root, `/${path}`), blob }));
  const isStudy = files.some(({ path }) => path === STUDY_FILE) || (await plansStudy(files));
  const manifest = await (isStudy ? startStudy(files, new Date()) : startFiles(files, trial, new Date()));
  const path = join(folder, isStudy ? STUDY_FILE : MANIFEST_FILE);
  writeFiles(new Map([[path, jsonText(manifest)]]), true);
  print(`${path} now cites ${manifest.protocolDigest}, opened at ${manifest.openedAt}. Run the test suite.`);
}
