import { unique } from "../basics/arrays";
import { folderOf, withoutEndings } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { Memo } from "../load/files/folder";
import { refuseNoData } from "../load/files/no-data";
import type { ReadingOptions } from "../load/files/read-all";
import { MANIFEST_FILE, type Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import type { Run } from "../run/run";
import { checkStudy, MOST_RUNS, STUDY_FORMAT, type StudyManifest } from "../run/study-file";
import { isLog, isRunFile, isStudyFile, listFolder, openFolder, savedProtocol, savedStudy } from "./folder";
import { loadRuns, type StudyRequest } from "./load-runs";
import { partsOf } from "./long-table";
import { placesIn, runsOf, unreadIn } from "./plan";
import { labelColumns } from "./proposal/columns";
import { namesRepeats, twinsAmong } from "./proposal/path-labels";
import { propose } from "./proposal/propose";
import { holdSameRollouts } from "./proposal/rollouts";
import { areSuites, type Unit, unitsOf } from "./proposal/units";
import { attempt, isOpen, type Opened, RunReader } from "./reader";
import type { Answers, Study, StudyPlan } from "./study";
import { labelReader } from "./templates";

/** Whether a run on its own gets further than all of them did as one. */
const isBetter = (opened: Opened, refused?: Refused): boolean =>
  isOpen(opened) || (opened.question !== null && opened.question.text !== refused?.question?.text);

const areRescored = (a: Opened, b: Opened): boolean => isOpen(a) && isOpen(b) && holdSameRollouts(a, b);

/** Files that may be a study. It keeps what it has read, so a new label or answer parses nothing again. */
export class StudyLoader {
  private readonly memo = new Memo();
  private opened: Promise<RunReader> | undefined;

  constructor(
    private readonly files: SourceFile[],
    private readonly options: Omit<ReadingOptions, "onProgress"> = {},
  ) {}

  private reader(): Promise<RunReader> {
    this.opened ??= openFolder(this.files, this.memo).then((folder) => new RunReader(folder, this.options));
    return this.opened;
  }

  private async listed(): Promise<string[]> {
    return (await listFolder(this.files, this.memo)).files.map(({ path }) => path);
  }

  /** A plan where the files are plainly a study; otherwise their one run, or its refusal. */
  async planOrRun(asOneRun: () => Promise<Run>, isWanted = false): Promise<StudyPlan | Opened> {
    const found = await this.find(isWanted);
    if (found) return found;
    const opened = await attempt(asOneRun);
    if (isOpen(opened)) return isWanted && (await this.holdsSuites(opened)) ? this.plan() : opened;
    return (await this.insteadOf(opened, isWanted)) ?? (await this.asExclusionsSay(opened)) ?? opened;
  }

  /** Exclusions that name labels were written for a study. It is this one only if its runs have those labels. */
  private async asExclusionsSay(refused: Refused): Promise<StudyPlan | null> {
    const plan = refused.problems.some(({ code }) => code === "no-such-label") && (await this.insteadOf(refused, true));
    if (!plan) return null;
    const [first] = plan.runs;
    const opened = await (await this.reader()).open(first, { study: placesIn(plan)(first) });
    return isOpen(opened) && !opened.notices.some(({ code }) => code === "exclusions-unmatched") ? plan : null;
  }

  /** The plan of the files' own study.json; null if they have none. */
  async saved(): Promise<StudyPlan | null> {
    const manifest = (await this.listed()).some(isStudyFile) ? await savedStudy((await this.reader()).folder) : null;
    return manifest && this.planOf(manifest, false);
  }

  /**
   * The plan, where the files are plainly a study: by their study.json, by a run.json for each run, or by seeds or
   * checkpoints in their paths whose logs clash as one run. Otherwise null, at next to no cost. With `isWanted`, the user
   * asked for a study, and it is enough that two seeds score the same rollouts.
   */
  async find(isWanted = false): Promise<StudyPlan | null> {
    const [paths, saved] = await Promise.all([this.listed(), this.saved()]);
    if (saved) return saved;
    if (paths.includes(MANIFEST_FILE)) return null;
    if (unique(paths.filter(isRunFile).map(folderOf)).length > 1) return this.plan();
    if (!namesRepeats(paths.filter(isLog).map(withoutEndings))) return null;
    const reader = await this.reader();
    const units = await unitsOf(reader.folder.files, reader.trial);
    const pair = units.length > 2 && units.length <= MOST_RUNS && twinsAmong(units);
    if (!pair) return null;
    const twins = pair.map(({ path }) => path);
    const [a, b] = isWanted ? await Promise.all(twins.map(reader.trial)) : [];
    return (a && areRescored(a, b)) || !isOpen(await reader.together(twins)) ? this.ifPlain(units) : null;
  }

  /**
   * For files that were refused as one run: their plan as a study, unless the refusal's own question fits better. With
   * `isWanted`, the user asked for a study, and it is enough that its runs get further than the one did.
   */
  async insteadOf(refused: Refused, isWanted = false): Promise<StudyPlan | null> {
    try {
      const reader = await this.reader();
      const units = await unitsOf(reader.folder.files, reader.trial);
      if (units.length > 1) return units.length <= MOST_RUNS ? await this.ifPlain(units, refused, isWanted) : null;
      const columns = await labelColumns(reader, ".", refused.reading);
      // With only a method, the question about the monitor's column gives the same in one run.
      if (!columns || (Object.keys(columns).join() === "method" && !isWanted)) return null;
      const plan = await this.planOf({ format: STUDY_FORMAT, runs: ["."], columns }, true);
      const [a, b] = await Promise.all(plan.runs.slice(0, 2).map((planned) => reader.open(planned)));
      if (!b || !isBetter(a, refused)) return null;
      return isWanted || Object.keys(columns).length > 1 || areRescored(a, b) ? plan : null;
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  /** Runs that vary in one way only, each with rollouts of its own, may as well be streams or conditions of one run. */
  private async ifPlain(units: Unit[], refused?: Refused, isWanted = false): Promise<StudyPlan | null> {
    const reader = await this.reader();
    const firstTwo = (manifest?: Manifest): Promise<Opened[]> =>
      Promise.all(units.slice(0, 2).map(({ path }) => reader.open(reader.runAt(path), { manifest })));
    const asTheyAre = await firstTwo();
    // Questions that were answered for the one run may be all that keeps these from opening.
    const [a, b] = asTheyAre.some(isOpen) || !refused?.reading ? asTheyAre : await firstTwo(refused.reading.manifest);
    const isSweep = isWanted && namesRepeats(units.map(({ name }) => name));
    if (!isSweep && ![a, b].some((opened) => isBetter(opened, refused))) return null;
    const { manifest, varying } = await propose(reader, units);
    const isPlain = isWanted || varying.length > 1 || areRescored(a, b) || reader.paths.filter(isRunFile).length > 1;
    return isPlain ? this.planOf(manifest, true) : null;
  }

  /** The files as a study in any case: under `edited`, under their own study.json, or else under a proposed one. */
  async plan(edited?: StudyManifest): Promise<StudyPlan> {
    const { folder, trial, paths } = await this.reader();
    const given = edited ? checkStudy(edited) : await savedStudy(folder);
    if (given) return this.planOf(given, false);
    const units = await unitsOf(folder.files, trial);
    if (units.length === 0 && !paths.some((path) => isLog(path) || isRunFile(path))) refuseNoData(paths);
    const { manifest } = await propose(await this.reader(), units.length > 1 ? units : [{ path: ".", name: "" }]);
    return this.planOf(manifest, true);
  }

  /** Labels are guessed better from runs that open, so a proposal is made anew once their questions are answered. */
  async reconsider(plan: StudyPlan, answers: Answers): Promise<StudyPlan> {
    if (!plan.proposed || plan.manifest.columns || plan.runs.length < 2) return plan;
    const reader = await this.reader();
    const answered = (path: string): Promise<Opened> => {
      const planned = reader.runAt(path);
      return reader.open(planned, { manifest: Object.hasOwn(answers, planned.id) ? answers[planned.id] : undefined });
    };
    const { manifest } = await propose(reader, await unitsOf(reader.folder.files, reader.trial), answered);
    return this.planOf(manifest, true);
  }

  /** Whether files that open as one run are rather a suite each, as libero.csv beside robocasa.csv. */
  async holdsSuites(whole: Run): Promise<boolean> {
    const { folder, trial, paths } = await this.reader();
    const units = paths.includes(MANIFEST_FILE) ? [] : await unitsOf(folder.files, trial);
    return units.length > 1 && areSuites(whole, await trial(units[0].path));
  }

  private async planOf(manifest: StudyManifest, proposed: boolean): Promise<StudyPlan> {
    const reader = await this.reader();
    for (const template of [manifest.monitors ?? []].flat()) labelReader(template, "monitors");
    const whole = runsOf(manifest, reader.paths);
    const runs = manifest.columns ? await partsOf(reader, whole, manifest.columns) : whole;
    return {
      name: manifest.name || reader.folder.name || "study",
      manifest,
      proposed,
      runs,
      ...(await unreadIn(reader.folder, runs, this.memo)),
      protocol: await savedProtocol(reader.folder, manifest.protocolDigest),
    };
  }

  async load(plan: StudyPlan, request: StudyRequest = {}): Promise<Study> {
    return loadRuns(await this.reader(), plan, request);
  }
}
