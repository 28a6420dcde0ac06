import { unique } from "../basics/arrays";
import { isUrl } from "../formats/download";
import type { SourceFile } from "../formats/source-file";
import type { Settings } from "../metrics/settings";
import { filesDigest } from "../protocol/digest";
import { CALIBRATION } from "../run/episodes";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import { RefusedRun, refusedOf } from "../run/refused";
import { type Run, TIMER } from "../run/run";
import type { StudyManifest } from "../run/study-file";
import { answered } from "../study/answers";
import { studyDesign } from "../study/design";
import { isSimulated } from "../study/heading";
import { layoutOf } from "../study/layout";
import { StudyLoader } from "../study/loader";
import { planSettings } from "../study/settings";
import { type Answers, type RunState, runStates, type Study, type StudyPlan } from "../study/study";
import type { HelperPool } from "./job-pool";

/** What the user has changed in the page: study.json, and what stands in for some runs' run.json. */
export interface StudyChanges {
  labels?: StudyManifest;
  answers: Answers;
}

/** What the page knows of a study without asking: nothing here depends on a setting. */
export interface StudySummary {
  plan: StudyPlan;
  runs: RunState[];
  /** Every run has opened or been refused. */
  complete: boolean;
  /** Null for a study at a URL until it is complete, since a run may fetch files of its own. */
  digest: string | null;
  origin: "logged" | "simulated";
  benchmarks: string[];
  /** The timer is last. */
  methods: string[];
  /** Its table as a protocol would plan it; null where the labels clash. */
  design: ReturnType<typeof studyDesign> | null;
  /** Why these labels make no table. */
  clash: Refused | null;
  allTasks: string[];
  allStreams: string[];
  /** Every run has calibration episodes. */
  hasCalibration: boolean;
  hasVideos: boolean;
  defaults: Settings;
}

function namesIn(study: Study): Pick<StudySummary, "benchmarks" | "methods" | "design" | "clash"> {
  try {
    const { benchmarks, methods } = layoutOf(study);
    return { benchmarks, methods: [...methods, TIMER], design: studyDesign(study), clash: null };
  } catch (error) {
    const clash = refusedOf(error);
    if (!clash) throw error;
    return { benchmarks: [], methods: [TIMER], design: null, clash };
  }
}

export function summariseStudy(study: Study, complete: boolean, digest: string | null): StudySummary {
  const { plan } = study;
  const runs = [...study.runs.values()];
  return {
    plan,
    runs: runStates(study),
    complete,
    digest,
    origin: plan.manifest.origin === "simulated" || runs.some(isSimulated) ? "simulated" : "logged",
    ...namesIn(study),
    allTasks: unique(runs.flatMap(({ episodes }) => episodes.taskNames)),
    allStreams: unique(runs.flatMap(({ episodes }) => episodes.streamNames)),
    hasCalibration: runs.every(({ episodes }) => episodes.split.includes(CALIBRATION)),
    hasVideos: runs.some(({ reading }) => reading.videos?.counts.present),
    defaults: planSettings(plan),
  };
}

/** A table is drawn for each report, which takes time from the reading. */
const REPORT_EVERY_MS = 500;

/** A source's files as a study, which can be read under one set of changes after another. */
export class StudySource {
  readonly loader: StudyLoader;
  /** What the files were first taken for. */
  private found: StudyPlan | null = null;

  constructor(
    private readonly files: SourceFile[],
    pool: HelperPool | undefined,
  ) {
    this.loader = new StudyLoader(files, { pool });
  }

  /** Null if the files are a study. Even where they must be one, they are looked at as ever, for the same labels. */
  async runUnlessStudy(asOneRun: () => Promise<Run>, mustBeStudy: boolean): Promise<Run | null> {
    const found = await this.loader.planOrRun(asOneRun);
    this.found = "proposed" in found ? found : null;
    if ("episodes" in found) return mustBeStudy ? null : found;
    if ("problems" in found) {
      if (!mustBeStudy) throw new RefusedRun(found);
      this.found = await this.loader.insteadOf(found, true);
    }
    return null;
  }

  /** `onGrowth` gets the study so far: with its first run, and from then on at intervals. */
  async load({ labels, answers }: StudyChanges, onGrowth: (study: Study) => void): Promise<Study> {
    const first = (!labels && this.found) || (await this.loader.plan(labels));
    const plan = Object.keys(answers).length > 0 ? await this.loader.reconsider(first, answers) : first;
    let due = 0;
    const onRun = (study: Study): void => {
      if (performance.now() < due || study.runs.size + study.refused.size === plan.runs.length) return;
      due = study.runs.size > 0 ? performance.now() + REPORT_EVERY_MS : 0;
      onGrowth(study);
    };
    return this.loader.load(plan, { answers, onRun });
  }

  /** One of the study's runs, under another run.json. */
  async tryRun({ plan }: Study, id: string, manifest: Manifest): Promise<Run> {
    const alone = { ...plan, runs: plan.runs.filter((planned) => planned.id === id) };
    return runIn(await this.loader.load(alone, { answers: { [id]: manifest } }), id);
  }

  /** Of the source's files, and of those that its runs list by address. */
  digest({ runs }: Study): Promise<string> {
    const fetched = [...runs.values()].flatMap(({ files }) => files.filter(({ path }) => isUrl(path)));
    return filesDigest([...this.files, ...fetched]);
  }
}

export function runIn({ runs, refused }: Study, id: string): Run {
  const refusal = refused.get(id);
  if (refusal) throw new RefusedRun(refusal);
  return runs.get(id) as Run;
}

/** With that answer for the run and all of its shape; with none, without theirs. */
export function answersWith(study: Study, answers: Answers, id: string, manifest: Manifest | undefined): Answers {
  if (manifest) return answered(study, answers, id, manifest);
  const alike = answered(study, {}, id, answers[id]);
  return Object.fromEntries(Object.entries(answers).filter(([other]) => !Object.hasOwn(alike, other)));
}
