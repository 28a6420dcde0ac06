import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname, join, resolve, sep } from "node:path";
import { anonymous } from "../export/anonymous";
import { APP_FILES, type App } from "../export/app";
import { bundleFiles } from "../export/bundle";
import { singleFile } from "../export/single-file";
import { siteFiles, siteRun } from "../export/site";
import { type Snapshot, snapshot } from "../export/snapshot";
import { filmedStudy, studyBundleFiles } from "../export/study-bundle";
import { studyFile, studySite } from "../export/study-pages";
import { carry } from "../export/videos";
import { type Files, zip } from "../export/zip";
import { counted } from "../formats/counts";
import { isUrl } from "../formats/download";
import { protocolStatus } from "../protocol/status";
import { PROTOCOL_FILE } from "../run/manifest";
import type { Run } from "../run/run";
import { StudyLoader } from "../study/loader";
import type { Study } from "../study/study";
import { studyTable } from "../study/table";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { chosenVideos } from "./export-videos";
import { loadPaths, readPaths, withReading } from "./read-paths";
import { loadRunOrStudy, settingsOfStudy } from "./read-study";
import { SITE_FOLDER } from "./server";
import { settingsFor } from "./settings";
import { oneLine, print, warn } from "./terminal";
import { requireFree, writeFiles } from "./write-files";

async function readApp(): Promise<App> {
  const read = (path: string): Promise<string> => readFile(join(SITE_FOLDER, path), "utf8");
  return { script: await read(APP_FILES.script), style: await read(APP_FILES.style) };
}

function kindOf(output: string): "html" | "zip" | "site" {
  if (/[\\/]$/.test(output)) return "site";
  if (/\.html?$/i.test(output)) return "html";
  if (/\.zip$/i.test(output)) return "zip";
  if (extname(output) === "" || (existsSync(output) && statSync(output).isDirectory())) return "site";
  throw new UsageError("The output must end in .html, in .zip, or in / for a site. For tables, use report --format.");
}

/** Several runs that are neither seeds, methods nor checkpoints of one another. Each keeps its own settings and protocol. */
async function areUnrelated(paths: string[]): Promise<boolean> {
  if (paths.length < 2 || paths.some(isUrl)) return paths.length > 1;
  const files = await readPaths(paths);
  if (files.some(({ path }) => basename(path) === PROTOCOL_FILE)) return true;
  const { runs } = await withReading(files, (options) => new StudyLoader(files, options).plan());
  return (
    runs.length !== paths.length ||
    runs.every(({ labels }) => Object.keys(labels).every((label) => label === "benchmark"))
  );
}

export async function exportRuns(call: Call): Promise<void> {
  const output = flagOf(call, "output");
  if (!output) throw new UsageError("Name the output: -o result.html, -o run.zip or -o folder/.");
  const kind = kindOf(output);
  const force = hasFlag(call, "force");
  requireFree([kind === "site" ? join(output, "index.html") : output], force);

  const isAnonymous = hasFlag(call, "anonymous");
  const written: string[] = [];
  async function ofRun(run: Run): Promise<Snapshot> {
    const named = snapshot(run, settingsFor(run, call));
    const exported = isAnonymous ? anonymous(named) : named;
    written.push(oneLine(`${exported.run.name}: ${protocolStatus(exported.run, exported.settings).status}`));
    const choice = await chosenVideos([run], call);
    return { ...exported, videos: choice && (await carry(run, choice, isAnonymous)) };
  }

  async function ofStudy(study: Study): Promise<Files | Uint8Array> {
    const choice = await chosenVideos([...study.runs.values()], call);
    const exported = await filmedStudy(study, settingsOfStudy(study, call), isAnonymous, choice);
    // The table refuses what a reader of the bundle would meet.
    const { name, protocol, runs } = studyTable(exported.study, exported.settings);
    written.push(oneLine(`${name}, ${counted(runs.open, "run")}: ${protocol.status}`));
    if (kind === "zip") return zip(studyBundleFiles(exported, false));
    return kind === "site" ? studySite(exported, await readApp()) : studyFile(exported, await readApp(), "");
  }

  async function contents(): Promise<Files | Uint8Array> {
    if (kind === "site" && (await areUnrelated(call.paths))) {
      const runs = [];
      for (const path of call.paths) runs.push(siteRun(await ofRun(await loadPaths([path]))));
      return siteFiles(runs, await readApp());
    }
    const found = await loadRunOrStudy(call.paths, { wantsStudy: call.paths.length > 1 });
    if (!("episodes" in found)) return ofStudy(found);
    const exported = await ofRun(found);
    if (kind === "site") return siteFiles([siteRun(exported)], await readApp());
    return kind === "zip" ? zip(bundleFiles(exported, false)) : singleFile(exported, await readApp(), "");
  }

  const made = await contents();
  writeFiles(
    new Map(made instanceof Map ? [...made].map(([path, bytes]) => [join(output, path), bytes]) : [[output, made]]),
    force,
  );
  if (kind !== "html" && call.paths.some((path) => resolve(output).startsWith(resolve(path) + sep))) {
    warn(`${output} lies inside the run's folder, where it would be read as more logs. Move it out.`);
  }
  print([`Wrote ${output}`, ...written].join("\n  "));
}
