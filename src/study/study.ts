import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import type { Run } from "../run/run";
import { type Labels, STUDY_FORMAT, type StudyManifest } from "../run/study-file";

// How the layer fits together:
//
//   loader = new StudyLoader(files, { pool })                  loader.ts
//   plan   = await loader.planOrRun(asOneRun)                  or one run, or its refusal, if the files are no study
//            or await loader.plan(edited?)                     a study in any case, or under an edited study.json
//   study  = await loader.load(plan, { answers, onRun })       `onRun` gets the study so far, as each run arrives
//            or studyOfRun(run)                                one run is a study of one benchmark
//   runStates(study)                                           which runs are open, waiting or refused
//   answered(study, answers, id, manifest)                     answers.ts: the same answer for all runs of its shape
//   withRun(plan, id, labels)                                  edits.ts: a corrected label
//   withAddedFiles(study, open, added, as)                     additions.ts: another monitor or run
//   studySettings(study), settingsForRun(run, settings)        settings.ts
//   studyTable(study, settings)                                table.ts, types in table-types.ts
//   compareMethods(study, settings, { first, second })         comparison.ts, types in comparison-types.ts
//   disagreements(study, settings, { first, second, … })       disagreements.ts
//   studyGrid(table, view), studyNotes(table, view)            grid.ts and notes.ts, which compute no figure
//   comparisonGrids(comparison), comparisonNotes(comparison)   comparison-grid.ts: the same for two methods
//   formatStudy(table, view, format), formatComparison(…)      export/study-tables.ts

/** Plain data. */
export interface PlannedRun {
  /** Its path inside the study, and after it what `where` says. No two runs share one. */
  id: string;
  /** Its folder or file, inside the study. */
  path: string;
  /** By their paths inside the study. Empty for a listed run that is not there, which is then refused. */
  files: string[];
  /** From its path, its entry or `where`. Monitors' names may add to them. */
  labels: Labels;
  /** For a part of a long table: the value of each column that holds a label. */
  where?: Record<string, string>;
}

/** Plain data. */
export interface StudyPlan {
  name: string;
  /** study.json as read, proposed or edited. Saved beside the runs, it gives this plan again. */
  manifest: StudyManifest;
  /** The labels were guessed, so the user should look at them. */
  proposed: boolean;
  runs: PlannedRun[];
  /** Logs that belong to no run. */
  leftOut: string[];
  /** Thresholds, exclusions and other files of ours that serve no run. */
  unused?: string[];
  /** The parsed protocol.json beside study.json; null if none is in force. */
  protocol: unknown;
}

/** By a run's id: what takes the place of its run.json. Plain data. */
export type Answers = Record<string, Manifest>;

/** A run that is in neither map has yet to arrive. */
export interface Study {
  plan: StudyPlan;
  runs: ReadonlyMap<string, Run>;
  refused: ReadonlyMap<string, Refused>;
}

/** Plain data. */
export interface RunState extends PlannedRun {
  state: "waiting" | "open" | "refused";
  refused: Refused | null;
  monitors: string[];
}

export function runStates({ plan, runs, refused }: Study): RunState[] {
  return plan.runs.map((planned) => ({
    ...planned,
    state: runs.has(planned.id) ? "open" : refused.has(planned.id) ? "refused" : "waiting",
    refused: refused.get(planned.id) ?? null,
    monitors: runs.get(planned.id)?.monitors.map(({ name }) => name) ?? [],
  }));
}

/** The id of the run in `studyOfRun`. */
const ONLY_RUN = ".";

/** Each monitor is a method, and the run is the only benchmark. */
export function studyOfRun(run: Run): Study {
  const planned = { id: ONLY_RUN, path: ONLY_RUN, files: run.files.map(({ path }) => path), labels: {} };
  const manifest: StudyManifest = { format: STUDY_FORMAT, runs: [ONLY_RUN] };
  return {
    plan: { name: run.name, manifest, proposed: false, runs: [planned], leftOut: [], protocol: null },
    runs: new Map([[ONLY_RUN, run]]),
    refused: new Map(),
  };
}

/** The run of a study that `studyOfRun` made. Its protocol and settings are then the study's. */
export function loneRunOf({ plan, runs }: Study): Run | undefined {
  return plan.protocol === null ? runs.get(ONLY_RUN) : undefined;
}
