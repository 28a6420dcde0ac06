import { anonymousRuns, namesIn } from "../export/anonymous/run";
import { namesInStudy } from "../export/anonymous/study";
import type { App } from "../export/app";
import { bundleFiles } from "../export/bundle";
import { singleFile } from "../export/single-file";
import { siteFiles, siteRun } from "../export/site";
import { type Snapshot, snapshot } from "../export/snapshot";
import { filmedStudy, studyBundleFiles } from "../export/study-bundle";
import { studyFile, studySite } from "../export/study-pages";
import { carry, type Rewrap } from "../export/videos";
import { type Files, zip } from "../export/zip";
import { counted } from "../formats/counts";
import { inParallel } from "../formats/in-parallel";
import { protocolStatus } from "../protocol/status";
import { statusLabel } from "../report/provenance";
import type { Run } from "../run/run";
import type { Study } from "../study/study";
import { studyTable } from "../study/table";
import { chosenRenaming, type NameRequest } from "./export-names";
import { chosenVideos, type VideoRequest } from "./export-videos";
import { type Changes, runSettingsWith, studySettingsWith } from "./settings";

export type ExportKind = "html" | "zip" | "site";

export interface ExportRequest extends VideoRequest, NameRequest {
  kind: ExportKind;
  changes: Changes;
  isAnonymous: boolean;
  readApp(): Promise<App>;
  /** Gets each run or study that goes in, by its name and protocol status. */
  onExported?(line: string): void;
}

const rewrap: Rewrap = async (bytes) => (await import("../export/anonymous/video")).picturesOnly(bytes);

async function snapshotsOf(runs: Run[], request: ExportRequest): Promise<Snapshot[]> {
  const { changes, isAnonymous, onExported } = request;
  const named = runs.map((run) => snapshot(run, runSettingsWith(run, changes)));
  const all = isAnonymous ? anonymousRuns(named, await chosenRenaming(runs.flatMap(namesIn), request)) : named;
  return inParallel([...all.entries()], 1, async ([r, exported]) => {
    onExported?.(`${exported.run.name}: ${statusLabel(protocolStatus(exported.run, exported.settings))}`);
    const choice = await chosenVideos([runs[r]], request);
    return { ...exported, videos: choice && (await carry(runs[r], choice, isAnonymous ? rewrap : null)) };
  });
}

async function exportStudy(study: Study, request: ExportRequest): Promise<Files | Uint8Array> {
  const { kind, changes, isAnonymous, readApp, onExported } = request;
  const settings = studySettingsWith(study, changes);
  const blind = isAnonymous ? await chosenRenaming(namesInStudy(study), request) : null;
  const choice = await chosenVideos([...study.runs.values()], request);
  const exported = await filmedStudy(study, settings, blind, choice, rewrap);
  // The table refuses what a reader of the bundle would meet.
  const { name, protocol, runs } = studyTable(exported.study, exported.settings);
  onExported?.(`${name}, ${counted(runs.open, "run")}: ${statusLabel(protocol)}`);
  if (kind === "zip") return zip(studyBundleFiles(exported, false));
  return kind === "site" ? studySite(exported, await readApp()) : studyFile(exported, await readApp(), "");
}

/** One site of runs that each keep their own settings and protocol. Only one is held at a time, unless all are to be renamed alike. */
export async function siteOfRuns(loads: (() => Promise<Run>)[], request: ExportRequest): Promise<Files> {
  const runs = [];
  for (const batch of request.isAnonymous ? [loads] : loads.map((load) => [load])) {
    runs.push(...(await snapshotsOf(await inParallel(batch, 1, (load) => load()), request)).map(siteRun));
  }
  return siteFiles(runs, await request.readApp());
}

/** A site's files, or else the bytes of the one file. */
export async function exportOf(found: Run | Study, request: ExportRequest): Promise<Files | Uint8Array> {
  if (!("episodes" in found)) return exportStudy(found, request);
  if (request.kind === "site") return siteOfRuns([async () => found], request);
  const [exported] = await snapshotsOf([found], request);
  return request.kind === "zip" ? zip(bundleFiles(exported, false)) : singleFile(exported, await request.readApp(), "");
}
