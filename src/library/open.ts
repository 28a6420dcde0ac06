import type { SourceFile } from "../formats/source-file";
import type { ReadingOptions } from "../load/files/read-all";
import { loadRun } from "../load/load";
import { RefusedRun } from "../run/refused";
import type { Run } from "../run/run";
import type { StudyManifest } from "../run/study-file";
import { StudyLoader } from "../study/loader";
import { monitorTemplates, numberedLabels } from "../study/proposal/keywords";
import { planSettings } from "../study/settings";
import { type Study, type StudyPlan, studyOfRun } from "../study/study";
import { prepareRun } from "../study/table";
import { type Changes, withChanges } from "./settings";

export interface Wishes {
  reading?: ReadingOptions;
  /** Take the files for a study wherever that gets further than one run does. */
  wantsStudy?: boolean;
  /** Only a study.json makes a study. Runs with protocols and claims of their own must not pass unchecked as one. */
  onlyIfSaved?: boolean;
  /** Takes the place of study.json. */
  labels?: StudyManifest;
  /** In place of the one in study.json. */
  by?: string;
  /** The settings that will be asked for, so that figures can be computed as the runs arrive. */
  changes?: Changes;
  /** Methods that were asked for. */
  named?: string[];
  /** May put another plan in the place of a proposed one. */
  revise?(study: Study, loader: StudyLoader): Promise<StudyPlan | null>;
  /** Gets labels that no study.json gave. */
  onProposal?(labels: StudyManifest): void;
}

async function planOrRun(loader: StudyLoader, load: () => Promise<Run>, wishes: Wishes): Promise<StudyPlan | Run> {
  const { labels, onlyIfSaved, wantsStudy } = wishes;
  if (labels) return loader.plan(labels);
  if (onlyIfSaved) return (await loader.saved()) ?? load();
  const found = await loader.planOrRun(load, wantsStudy);
  if ("problems" in found) throw new RefusedRun(found);
  return found;
}

/** A study's runs may all have been refused. */
export async function runOrStudyOf(files: SourceFile[], wishes: Wishes = {}): Promise<Run | Study> {
  const { reading, by, changes, revise, onProposal } = wishes;
  const loader = new StudyLoader(files, reading);
  const found = await planOrRun(loader, () => loadRun(files, { ...reading, by }), wishes);
  if ("episodes" in found) return found;
  const revised = found.proposed && revise ? await revise(await loader.load(found), loader) : null;
  const chosen = revised ? { ...revised, proposed: true } : found;
  const plan = by === undefined ? chosen : { ...chosen, manifest: { ...chosen.manifest, by } };
  if (plan.proposed) onProposal?.(plan.manifest);
  const settings = changes && withChanges(planSettings(plan), changes);
  return loader.load(plan, { onRun: settings && ((soFar, id) => prepareRun(soFar, id, settings)) });
}

/** One run is a study too. Its monitors mlp_s0 and mlp_s1 are repeats of one method, unless one was asked for. */
export async function studyOf(files: SourceFile[], wishes: Wishes): Promise<Study> {
  const found = await runOrStudyOf(files, { ...wishes, wantsStudy: true });
  if (!("episodes" in found)) return found;
  const { by, named = [], onProposal } = wishes;
  const [study, names] = [studyOfRun(found), found.monitors.map(({ name }) => name)];
  const isSingledOut = named.some((name) => names.includes(name) && numberedLabels(name).template !== name);
  const monitors = isSingledOut ? [] : monitorTemplates(names);
  const manifest = { ...study.plan.manifest, by, ...(monitors.length > 0 && { monitors }) };
  if (monitors.length > 0) onProposal?.(manifest);
  return { ...study, plan: { ...study.plan, manifest } };
}
