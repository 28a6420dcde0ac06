import { existsSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { namesIn } from "../export/anonymous/run";
import { namesInStudy } from "../export/anonymous/study";
import type { Files } from "../export/zip";
import { isUrl } from "../formats/download";
import { inParallel } from "../formats/in-parallel";
import { type ExportKind, type ExportRequest, exportOf, siteOfRuns } from "../library/export";
import { chosenRenaming } from "../library/export-names";
import { isWithin, loadPaths, readPaths, withReading } from "../node/read-paths";
import { readApp } from "../node/site";
import { PROTOCOL_FILE } from "../run/manifest";
import { StudyLoader } from "../study/loader";
import { type Call, flagOf, hasFlag, UsageError, valuesOf } from "./call";
import { nameRequestOf } from "./export-names";
import { loadRunOrStudy } from "./read-study";
import { changesOf } from "./settings";
import { oneLine, print, warn } from "./terminal";
import { requireFree, writeFiles } from "./write-files";

function kindOf(output: string): ExportKind {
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

async function listNames(call: Call): Promise<void> {
  const { paths } = call;
  const all = (await areUnrelated(paths))
    ? await inParallel(paths, 1, (path) => loadPaths([path]))
    : [await loadRunOrStudy(paths, { wantsStudy: paths.length > 1 })];
  const found = all.flatMap((one) => ("episodes" in one ? namesIn(one) : namesInStudy(one)));
  await chosenRenaming(found, nameRequestOf(call));
  print("Nothing was written. To save it, give -o result.html, -o run.zip or -o folder/.");
}

/** The output is checked before anything is made. `paths` are those that were read. */
export async function writeExport(
  output: string,
  force: boolean,
  paths: string[],
  make: (kind: ExportKind) => Promise<Files | Uint8Array>,
): Promise<void> {
  const kind = kindOf(output);
  requireFree([kind === "site" ? join(output, "index.html") : output], force);
  const made = await make(kind);
  writeFiles(
    new Map(made instanceof Map ? [...made].map(([path, bytes]) => [join(output, path), bytes]) : [[output, made]]),
    force,
  );
  if (kind !== "html" && paths.some((path) => isWithin(output, path))) {
    warn(`${output} lies inside the run's folder, where it would be read as more logs. Move it out.`);
  }
}

export async function exportRuns(call: Call): Promise<void> {
  const output = flagOf(call, "output");
  if (!output && hasFlag(call, "anonymous")) return listNames(call);
  if (!output) throw new UsageError("Name the output: -o result.html, -o run.zip or -o folder/.");
  const written: string[] = [];
  const request: Omit<ExportRequest, "kind"> = {
    changes: changesOf(call),
    isAnonymous: hasFlag(call, "anonymous"),
    ...nameRequestOf(call),
    videos: valuesOf(call, "videos"),
    from: call.paths[0],
    readApp,
    onVideos: (size) => print(`With ${size}`),
    onExported: (line) => written.push(oneLine(line)),
  };
  const loads = call.paths.map((path) => () => loadPaths([path]));
  await writeExport(output, hasFlag(call, "force"), call.paths, async (kind) =>
    kind === "site" && (await areUnrelated(call.paths))
      ? siteOfRuns(loads, { ...request, kind })
      : exportOf(await loadRunOrStudy(call.paths, { wantsStudy: call.paths.length > 1 }), { ...request, kind }),
  );
  print([`Wrote ${output}`, ...written].join("\n  "));
}
