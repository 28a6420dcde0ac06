import { strToU8 } from "fflate";
import { Refusal } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { protocolSettings } from "../protocol/settings-of";
import { PROTOCOL_FILE } from "../run/manifest";
import type { Run } from "../run/run";
import { STUDY_FILE, STUDY_FORMAT, type StudyManifest } from "../run/study-file";
import { omissions } from "../study/heading";
import { benchmarkOf } from "../study/layout";
import { absentRun } from "../study/plan";
import { protocolOfPlan, settingsForRun } from "../study/settings";
import { BY_SPLIT } from "../study/slices";
import type { PlannedRun, Study } from "../study/study";
import type { Renaming } from "./anonymous/kinds";
import { studyShownAs } from "./anonymous/study";
import { bundleFiles, chosenSettings, foldersOf } from "./bundle";
import { snapshot } from "./snapshot";
import { jsonText } from "./text";
import { sliceColumn } from "./tidy-tables";
import { type Carried, carry, type Rewrap, type VideoChoice } from "./videos";
import type { Files } from "./zip";

/** A study as it will reopen: each run in a folder of its own, with its labels spelt out. */
export interface StudySnapshot {
  study: Study;
  settings: Settings;
  /** By the run's folder. */
  videos?: Map<string, Carried>;
}

/** A run that was refused stays on the list, so that its cells are still marked as lacking it. */
export function studySnapshot(named: Study, shared: Settings, blind: Renaming | null = null): StudySnapshot {
  if (named.runs.size === 0 || named.runs.size + named.refused.size < named.plan.runs.length) {
    throw new Refusal({
      message: "The study's runs are not open yet.",
      remedy: "Export it once its table is complete.",
    });
  }
  const { study, settings } = studyShownAs(named, shared, blind);
  const { plan } = study;
  const { protocol } = plan;
  const open = plan.runs.filter(({ id }) => study.runs.has(id));
  const runs = open.map(({ id }) => snapshot(study.runs.get(id) as Run, { ...settings, onsetEdits: [] }).run);
  const folders = foldersOf(plan.runs.map(({ id }) => id));
  const isInNames = String(plan.manifest.monitors).includes("{benchmark}");
  const planned = plan.runs.map((own, r): PlannedRun => {
    const labels = isInNames ? own.labels : { ...own.labels, benchmark: benchmarkOf(own, study) };
    return { id: folders[r], path: folders[r], files: [], labels };
  });

  const { origin, source, licence, description, monitors, by, protocolDigest, openedAt, claims } = plan.manifest;
  const notes = omissions(study).map(({ message }) => message);
  const manifest: StudyManifest = {
    format: STUDY_FORMAT,
    name: plan.name,
    source,
    licence,
    description,
    origin,
    runs: planned.map(({ path, labels }) => ({ path, ...labels })),
    monitors,
    by: by === undefined || by === BY_SPLIT ? by : sliceColumn(by),
    protocolDigest,
    openedAt,
    claims,
    exported: { settings: chosenSettings(protocolSettings(protocolOfPlan(plan)), settings), notes },
  };
  return {
    settings,
    study: {
      plan: { name: plan.name, manifest, proposed: false, runs: planned, leftOut: [], protocol },
      runs: new Map(open.map((one, k) => [folders[plan.runs.indexOf(one)], runs[k]])),
      refused: new Map(
        plan.runs.flatMap(({ id }, r) => (study.refused.has(id) ? [[folders[r], absentRun(folders[r])]] : [])),
      ),
    },
  };
}

/** The same with videos, if any are chosen. */
export async function filmedStudy(
  study: Study,
  shared: Settings,
  blind: Renaming | null,
  choice: VideoChoice | undefined,
  rewrap: Rewrap,
): Promise<StudySnapshot> {
  const exported = studySnapshot(study, shared, blind);
  if (!choice) return exported;
  const open = study.plan.runs.flatMap(({ id }) => study.runs.get(id) ?? []);
  const videos = new Map<string, Carried>();
  for (const [r, folder] of [...exported.study.runs.keys()].entries())
    videos.set(folder, await carry(open[r], choice, blind && rewrap));
  return { ...exported, videos };
}

/** study.json, and each run as its own bundle. It reopens to the same table and status, from a disk or at a URL. */
export function studyBundleFiles({ study: { plan, runs }, settings, videos }: StudySnapshot, compact: boolean): Files {
  const files: Files = new Map([[STUDY_FILE, strToU8(jsonText(plan.manifest))]]);
  if (plan.protocol !== null) files.set(PROTOCOL_FILE, strToU8(jsonText(plan.protocol)));
  for (const [folder, run] of runs) {
    const own =
      settingsForRun(run, settings) ?? (settingsForRun(run, { ...settings, tasks: [], streams: [] }) as Settings);
    for (const [path, bytes] of bundleFiles({ run, settings: own, videos: videos?.get(folder) }, compact))
      files.set(`${folder}/${path}`, bytes);
  }
  return files;
}
