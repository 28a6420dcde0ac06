import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname, join, resolve, sep } from "node:path";
import { anonymous } from "../export/anonymous";
import { APP_FILES, type App } from "../export/app";
import { bundleFiles } from "../export/bundle";
import { singleFile } from "../export/single-file";
import { siteFiles, siteRun } from "../export/site";
import { type Snapshot, snapshot } from "../export/snapshot";
import { zip } from "../export/zip";
import { protocolStatus } from "../protocol/status";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { loadPaths } from "./read-paths";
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

export async function exportRuns(call: Call): Promise<void> {
  const output = flagOf(call, "output");
  if (!output) throw new UsageError("Name the output: -o result.html, -o run.zip or -o folder/.");
  const kind = kindOf(output);
  if (kind !== "site" && call.paths.length > 1) {
    throw new UsageError("A file holds one run. Name its folder, or export several runs as a site with -o folder/.");
  }
  const force = hasFlag(call, "force");
  requireFree([kind === "site" ? join(output, "index.html") : output], force);

  const written: string[] = [];
  async function load(path: string): Promise<Snapshot> {
    const run = await loadPaths([path]);
    const named = snapshot(run, settingsFor(run, call));
    const exported = hasFlag(call, "anonymous") ? anonymous(named) : named;
    written.push(oneLine(`${exported.run.name}: ${protocolStatus(exported.run, exported.settings).status}`));
    return exported;
  }

  if (kind === "site") {
    const runs = [];
    for (const path of call.paths) runs.push(siteRun(await load(path)));
    const files = [...siteFiles(runs, await readApp())];
    writeFiles(new Map(files.map(([path, bytes]) => [join(output, path), bytes])), force);
  } else {
    const exported = await load(call.paths[0]);
    const bytes = kind === "zip" ? zip(bundleFiles(exported, false)) : singleFile(exported, await readApp(), "");
    writeFiles(new Map([[output, bytes]]), force);
  }
  if (kind !== "html" && call.paths.some((path) => resolve(output).startsWith(resolve(path) + sep))) {
    warn(`${output} lies inside the run's folder, where it would be read as more logs. Move it out.`);
  }
  print([`Wrote ${output}`, ...written].join("\n  "));
}
