import { strToU8 } from "fflate";
import { unique } from "../basics/arrays";
import { counted } from "../formats/counts";
import { Refusal } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { settingsToText } from "../metrics/settings-text";
import { digestOf } from "../protocol/digest";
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
import { anonymous, LEFT_OUT_FOR_REVIEW } from "./anonymous";
import { bundleFiles, foldersOf } from "./bundle";
import { snapshot } from "./snapshot";
import { jsonText } from "./text";
import { sliceColumn } from "./tidy-tables";
import { type Carried, carry, type VideoChoice } from "./videos";
import type { Files } from "./zip";

/** A study as it will reopen: each run in a folder of its own, with its labels spelt out. */
export interface StudySnapshot {
  study: Study;
  settings: Settings;
  /** By the run's folder. */
  videos?: Map<string, Carried>;
}

/** Every run is renamed alike, so that the rollouts which they share still count once. */
function anonymousRuns(runs: Run[], settings: Settings): { runs: Run[]; settings: Settings } {
  const hidden = runs.map((run) => anonymous({ run, settings }, runs));
  return { runs: hidden.map(({ run }) => run), settings: hidden[0].settings };
}

/** A run that was refused stays on the list, so that its cells are still marked as lacking it. */
export function studySnapshot(study: Study, shared: Settings, isAnonymous = false): StudySnapshot {
  const { plan } = study;
  if (study.runs.size === 0 || study.runs.size + study.refused.size < plan.runs.length) {
    throw new Refusal({
      message: "The study's runs are not open yet.",
      remedy: "Export it once its table is complete.",
    });
  }
  const open = plan.runs.filter(({ id }) => study.runs.has(id));
  const named = open.map(({ id }) => snapshot(study.runs.get(id) as Run, { ...shared, onsetEdits: [] }).run);
  const { runs, settings } = isAnonymous ? anonymousRuns(named, shared) : { runs: named, settings: shared };
  const folders = foldersOf(plan.runs.map(({ id }, r) => (isAnonymous ? `${r + 1}` : id)));
  const isInNames = String(plan.manifest.monitors).includes("{benchmark}");
  // A benchmark with no label is named after a run or a folder, which may give its author away.
  const unnamed = unique(plan.runs.filter(({ labels }) => !labels.benchmark).map((own) => benchmarkOf(own, study)));
  const isHidden = isAnonymous && plan.protocol === null && !plan.manifest.claims;
  const nameOf = (name: string): string =>
    isHidden && unnamed.includes(name) ? `benchmark ${unnamed.indexOf(name) + 1}` : name;
  const planned = plan.runs.map((own, r): PlannedRun => {
    const labels = isInNames ? own.labels : { ...own.labels, benchmark: nameOf(benchmarkOf(own, study)) };
    return { id: folders[r], path: folders[r], files: [], labels };
  });

  const { origin, source, licence, description, monitors, by, protocolDigest, openedAt, claims } = plan.manifest;
  const lost = omissions(study).map(({ message }) => message);
  const notes =
    isAnonymous && lost.length > 0
      ? [`The study had ${counted(lost.length, "warning")} of runs or logs that were left out.`]
      : lost;
  const [own, chosen] = [protocolSettings(protocolOfPlan(plan)), settings].map(
    (each) => `${new URLSearchParams(settingsToText(each))}`,
  );
  const isShared = (run: Run): boolean => JSON.stringify(run.protocol) === JSON.stringify(plan.protocol);
  const protocol =
    isAnonymous && plan.protocol !== null ? (runs[named.findIndex(isShared)]?.protocol ?? null) : plan.protocol;
  const isIntact = protocol !== null && protocolDigest === digestOf(plan.protocol);
  const manifest: StudyManifest = {
    format: STUDY_FORMAT,
    ...(isAnonymous
      ? { name: "Anonymous study", description: LEFT_OUT_FOR_REVIEW }
      : { name: plan.name, source, licence, description }),
    origin,
    runs: planned.map(({ path, labels }) => ({ path, ...labels })),
    monitors,
    by: by === undefined || by === BY_SPLIT ? by : sliceColumn(by),
    protocolDigest: isIntact ? digestOf(protocol) : protocolDigest && (isAnonymous ? "hidden" : protocolDigest),
    openedAt,
    claims,
    exported: { settings: chosen === own ? undefined : chosen, notes },
  };
  return {
    settings,
    study: {
      plan: { name: manifest.name as string, manifest, proposed: false, runs: planned, leftOut: [], protocol },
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
  isAnonymous: boolean,
  choice?: VideoChoice,
): Promise<StudySnapshot> {
  const exported = studySnapshot(study, shared, isAnonymous);
  if (!choice) return exported;
  const open = study.plan.runs.flatMap(({ id }) => study.runs.get(id) ?? []);
  const videos = new Map<string, Carried>();
  for (const [r, folder] of [...exported.study.runs.keys()].entries())
    videos.set(folder, await carry(open[r], choice, isAnonymous));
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
