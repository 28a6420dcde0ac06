import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Refusal } from "../formats/refusal";
import type { ReadingOptions } from "../load/files/read-all";
import { loadRun } from "../load/load";
import type { Settings } from "../metrics/settings";
import { RefusedRun } from "../run/refused";
import type { Run } from "../run/run";
import { STUDY_FILE } from "../run/study-file";
import { omissions } from "../study/heading";
import { StudyLoader } from "../study/loader";
import { monitorTemplates, numberedLabels } from "../study/proposal/keywords";
import { attempt } from "../study/reader";
import { planSettings, studySettings } from "../study/settings";
import { type Study, type StudyPlan, studyOfRun } from "../study/study";
import { prepareRun } from "../study/table";
import type { Call } from "./call";
import { readPaths, withReading } from "./read-paths";
import { withFlags } from "./settings";
import { oneLine, warn } from "./terminal";

/** A study.json on its own stands for its folder. */
export const studyPaths = (paths: string[]): string[] =>
  paths.length === 1 && basename(paths[0]) === STUDY_FILE && existsSync(paths[0]) ? [dirname(paths[0])] : paths;

/** The files as the page would open them: as a plan where they are plainly a study, and otherwise as one run. */
async function planOrRun(loader: StudyLoader, load: () => Promise<Run>, wantsStudy: boolean): Promise<StudyPlan | Run> {
  const found = await loader.find(wantsStudy);
  if (found) return found;
  const opened = await attempt(load);
  if ("episodes" in opened) return wantsStudy && (await loader.holdsSuites(opened)) ? loader.plan() : opened;
  const plan = await loader.insteadOf(opened, wantsStudy);
  if (plan) return plan;
  throw new RefusedRun(opened);
}

function tellProposal({ manifest: { format: _, ...labels } }: StudyPlan): void {
  const text = JSON.stringify(labels);
  const shown = text.length > 400 ? "" : ` ${text}`;
  warn(
    `The labels were proposed from the paths and names.${oneLine(shown)}\nTo save them as ${STUDY_FILE}, and correct them there: timertrap map --study FOLDER\n`,
  );
}

/** With no run open there is nothing to show. */
async function loadPlan(loader: StudyLoader, plan: StudyPlan, call?: Call): Promise<Study> {
  if (plan.proposed) tellProposal(plan);
  const settings = call && withFlags(planSettings(plan), call);
  const study = await loader.load(plan, { onRun: settings && ((soFar, id) => prepareRun(soFar, id, settings)) });
  const asks = [...study.refused.values()].some(({ question }) => question?.answers.length);
  const remedy = asks ? "To answer for all runs at once: timertrap map --study FOLDER" : "";
  const left = omissions(study).filter(({ code }) => code === "refused-run");
  if (study.runs.size === 0) {
    throw new Refusal([
      ...left.map(({ message }) => ({ message, remedy: "" })),
      { message: "No run of the study opens.", remedy },
    ]);
  }
  if (left.length > 0) warn([...left.map(({ message }) => oneLine(message)), remedy].join("\n"));
  return study;
}

interface Wishes {
  /** Take the files for a study wherever that gets further than one run does. */
  wantsStudy?: boolean;
  /** Only a study.json makes a study. Runs with protocols and claims of their own must not pass unchecked as one. */
  onlyIfSaved?: boolean;
  /** In place of the one in study.json. */
  by?: string;
  /** Its settings, so that figures can be computed as the runs arrive. */
  call?: Call;
  /** Methods that were asked for. */
  named?: string[];
  /** May put another plan in the place of a proposed one. */
  revise?(study: Study, loader: StudyLoader): Promise<StudyPlan | null>;
}

export async function loadRunOrStudy(
  paths: string[],
  { wantsStudy = false, onlyIfSaved, by, call, revise }: Wishes = {},
): Promise<Run | Study> {
  const files = await readPaths(studyPaths(paths));
  return withReading(files, async (options: ReadingOptions) => {
    const loader = new StudyLoader(files, options);
    const load = (): Promise<Run> => loadRun(files, { ...options, by });
    const found = onlyIfSaved ? ((await loader.saved()) ?? (await load())) : await planOrRun(loader, load, wantsStudy);
    if ("episodes" in found) return found;
    const revised = found.proposed && revise ? await revise(await loader.load(found), loader) : null;
    const plan = revised ? { ...revised, proposed: true } : found;
    return loadPlan(loader, by === undefined ? plan : { ...plan, manifest: { ...plan.manifest, by } }, call);
  });
}

/** One run is a study too. Its monitors mlp_s0 and mlp_s1 are repeats of one method, unless one was asked for. */
export async function loadStudy(paths: string[], wishes: Wishes): Promise<Study> {
  const found = await loadRunOrStudy(paths, { ...wishes, wantsStudy: true });
  if (!("episodes" in found)) return found;
  const { by, named = [] } = wishes;
  const [study, names] = [studyOfRun(found), found.monitors.map(({ name }) => name)];
  const isSingledOut = named.some((name) => names.includes(name) && numberedLabels(name).template !== name);
  const monitors = isSingledOut ? [] : monitorTemplates(names);
  const plan = { ...study.plan, manifest: { ...study.plan.manifest, by, ...(monitors.length > 0 && { monitors }) } };
  if (monitors.length > 0) tellProposal(plan);
  return { ...study, plan };
}

export const settingsOfStudy = (study: Study, call: Call): Settings => withFlags(studySettings(study), call);
